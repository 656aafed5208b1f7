#include "core/formats/image/image_file.h"
#include "core/formats/image/images.h"
#include "tests/fuzz/fuzzing.h"

#include <QtEndian>
#include <zlib.h>

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    // The chunks' checksums would stop nearly every input, so they are put right first.
    std::vector<std::uint8_t> bytes(data, data + size);
    for (std::size_t start = 8; start + 12 <= size;) {
        const std::size_t length = qFromBigEndian<quint32>(&bytes[start]);
        if (start + 12 + length <= size) {
            qToBigEndian(static_cast<quint32>(crc32_z(0, &bytes[start + 4], length + 4)),
                         &bytes[start + 8 + length]);
        }
        start += 12 + length;
    }
    test::readOrRefuse(bytes.data(), size,
                       [&](QIODevice& file) { readPages(*openPngFrames(file, {}), size, {}); });
    return 0;
}
