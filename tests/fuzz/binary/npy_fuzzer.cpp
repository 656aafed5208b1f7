#include "core/formats/npy.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readOrRefuse(data, size, [&](QIODevice& file) {
        readNpy(file, {.sliceAxis = size % 3,
                       .index = std::vector<std::size_t>(size / 3 % 3, 1),
                       .bfloat16 = true});
    });
    return 0;
}
