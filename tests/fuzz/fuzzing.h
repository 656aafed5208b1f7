#pragma once

#include "core/base/error.h"
#include "core/formats/array_part.h"
#include "core/formats/read_options.h"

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

/// The same for a format with named arrays. If `read` asks which, it is called for the last part of
/// each of the first few.
template <class Read>
void readEveryArray(const std::uint8_t* data, std::size_t size, const Read& read) {
    std::vector<ArrayEntry> arrays;
    readOrRefuse(data, size, [&](QIODevice& file) {
        try {
            read(file, ReadOptions{});
        } catch (const ArrayChoiceNeeded& question) {
            arrays = question.arrays;
        }
    });
    arrays.resize(std::min<std::size_t>(arrays.size(), 8));
    for (const ArrayEntry& array : arrays) {
        ReadOptions options{.variable = array.name, .sliceAxis = size % 3};
        for (const std::size_t axis : axesToChoose(array)) {
            options.index.push_back(array.axes[axis] - 1);
        }
        readOrRefuse(data, size, [&](QIODevice& file) { read(file, options); });
    }
}

} // namespace strideview::test
