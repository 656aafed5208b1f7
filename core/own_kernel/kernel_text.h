#pragma once

#include "core/trace/step.h"

#include <QStringList>
#include <map>

// What only the text of a kernel's file can tell. Parameters come from the compiler; these are
// hints for the guesses, and for what the compiler has to be asked.

namespace strideview {

/// A `__global__` function that the text defines.
struct WrittenKernel {
    QString name;
    /// Each as it is written, such as "typename T" or "int tile = 16".
    QStringList templateParameters{};
};

class KernelText {
public:
    explicit KernelText(const std::vector<SourceFile>& sources);

    /// All files in a row, with spaces in place of their comments and strings.
    [[nodiscard]] const QString& code() const { return m_code; }
    [[nodiscard]] std::vector<WrittenKernel> kernels() const;
    /// Namespaces and template arguments in the name are ignored. It is empty if the text defines
    /// no such function.
    [[nodiscard]] QString bodyOf(const std::string& name) const;
    /// The macros and constants that stand for a whole number.
    [[nodiscard]] std::map<QString, std::size_t> constants() const;
    [[nodiscard]] bool definesMacro(const QString& name) const;

private:
    QString m_code;
};

/// "filters::blur<float>" gives "blur".
QString plainNameOf(const std::string& name);

/// Whether the body seems to store into the array, with an assignment or an atomic.
bool storesInto(const QString& body, const std::string& array);
/// Whether the body multiplies by `factor` within a subscript of the array, as it does with the
/// length of a row.
bool multipliesBy(const QString& body, const std::string& array, const std::string& factor);
/// The element type that the body casts raw memory to, or fetches from a texture, in C++. It is
/// empty unless there is exactly one.
std::string elementCastIn(const QString& body);

} // namespace strideview
