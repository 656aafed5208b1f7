#include "core/formats/raw.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    constexpr std::size_t formatBytes = 12;
    if (size < formatBytes) {
        return 0;
    }
    // Two bytes make a number: small, shifted far up, or just under the largest.
    const auto number = [&](std::size_t index) {
        const std::size_t value = data[2 * index];
        const unsigned shift = data[2 * index + 1];
        return shift < 64 ? value << shift : shift < 80 ? tooLarge - value : value;
    };
    const RawFormat format{.type = allElementTypes.at(data[10] % allElementTypes.size()),
                           .width = number(0),
                           .height = number(1),
                           .pitchBytes = number(2),
                           .offsetBytes = number(3),
                           .slices = number(4),
                           .bigEndian = data[11] % 2 != 0};
    test::readOrRefuse(data + formatBytes, size - formatBytes,
                       [&](QIODevice& file) { readRaw(file, format, data[11] % 3); });
    return 0;
}
