#include "core/formats/text/matrix_market.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readOrRefuse(data, size, [](QIODevice& file) { readMatrixMarket(file); });
    return 0;
}
