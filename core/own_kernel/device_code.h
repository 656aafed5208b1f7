#pragma once

#include "core/own_kernel/signature.h"

#include <QHash>
#include <QStringList>

namespace strideview {

/// The functions of a file's device code, as a compiler has written them out without optimising.
class DeviceCode {
public:
    enum class Language : std::uint8_t { LlvmIr, Ptx };

    DeviceCode(const QString& text, Language language);

    /// Only PTX tells kernels from other functions.
    [[nodiscard]] bool isKernel(const std::string& symbol) const;
    /// `name` is that of a Signature.
    [[nodiscard]] KernelTraits traitsOf(const std::string& name) const;

private:
    /// The bodies of a function and of all that it calls, directly or not.
    [[nodiscard]] QString reachableFrom(const std::string& name) const;

    Language m_language;
    QHash<QString, QString> m_bodies;
    QStringList m_kernels;
    /// The arrays that are declared `extern __shared__`.
    QStringList m_dynamicShared;
};

} // namespace strideview
