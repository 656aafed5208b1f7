#include "core/formats/text/text_table.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    for (const bool ragged : {false, true}) {
        test::readOrRefuse(data, size, [ragged](QIODevice& file) {
            if (readTextTable(file, {}, ragged).matrix.isRagged() && !ragged) {
                std::abort();
            }
        });
    }
    return 0;
}
