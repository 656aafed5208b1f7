#pragma once

#include <QSaveFile>
#include <span>

namespace strideview {

/// A file that is replaced whole at commit(), or not at all. A failure throws an Error that names
/// the file and the cause.
class OutputFile {
public:
    explicit OutputFile(const QString& path);

    void write(std::span<const std::byte> bytes);
    void commit();

private:
    [[noreturn]] void fail(const QString& cause) const;

    QSaveFile m_file;
};

} // namespace strideview
