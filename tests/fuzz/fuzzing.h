#pragma once

#include "core/base/error.h"

#include <QBuffer>
#include <cstdint>
#include <cstdlib>

/// Each fuzzer defines this; libFuzzer chose the name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace strideview::test {

/// Calls `read` with the bytes as an open file. An Error with a message is a right answer; any
/// other exception ends the program, which libFuzzer reports.
template <class Read>
void readOrRefuse(const std::uint8_t* data, std::size_t size, const Read& read) {
    QBuffer file;
    file.setData(reinterpret_cast<const char*>(data), static_cast<int>(size));
    file.open(QIODevice::ReadOnly);
    try {
        read(file);
    } catch (const Error& error) {
        if (*error.what() == '\0') {
            std::abort();
        }
    }
}

} // namespace strideview::test
