#include "core/formats/image/image_file.h"
#include "core/formats/image/images.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readOrRefuse(data, size, [&](QIODevice& file) {
        readPages(*openPnm(file), size, {.sliceAxis = size % 3});
    });
    return 0;
}
