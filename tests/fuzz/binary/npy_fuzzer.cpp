#include "core/formats/npy.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readOrRefuse(data, size, [&](QIODevice& file) { readNpyArray(file, size % 3); });
    return 0;
}
