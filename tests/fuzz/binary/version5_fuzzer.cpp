#include "core/formats/mat/version5.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readOrRefuse(data, size, [&](QIODevice& file) {
        // The text at the start of the header is free, so it picks the variable.
        const QByteArray choice = file.read(3).leftJustified(3);
        const std::size_t elements = choice[1] & 31;
        Version5Frames(file, {}).verify(
            choice[0] & 7, std::vector<std::size_t>(choice[0] >> 3 & 3, choice[0] >> 5 & 3),
            elements > 0 ? std::optional(elements) : std::nullopt, choice[2] % 2 != 0, {});
    });
    return 0;
}
