#include "core/formats/safetensors.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readEveryArray(data, size, [](QIODevice& file, const ReadOptions& options) {
        readSafetensors(file, options);
    });
    return 0;
}
