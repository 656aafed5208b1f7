// Octave's text files and ASCII grids. Their folder of seeds leads the fuzzer to both.

#include "core/formats/text/text_file.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readEveryArray(
        data, size, [](QIODevice& file, const ReadOptions& options) { readText(file, options); });
    return 0;
}
