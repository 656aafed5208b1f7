#include "core/formats/npy_header.h"
#include "core/formats/scipy_sparse.h"
#include "tests/fuzz/fuzzing.h"

#include <fmt/core.h>

// The zip layer is libzip's, and its checksums would stop nearly every input. So the input is a
// byte for the format, then four lists with 0xff between them: the shape, the data, and the two of
// indices. A list's first byte picks its type, and the rest are its elements.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace strideview;
    test::readOrRefuse(data, size, [&](QIODevice& file) {
        const char* format = std::array{"csr", "csc", "coo", "dia"}.at(file.read(1).data()[0] & 3);
        const QList<QByteArray> lists = file.readAll().split('\xff');
        const auto open = [&](const std::string& name) {
            const QByteArray list = lists.value(name == "shape"                     ? 0
                                                : name == "data"                    ? 1
                                                : name == "indptr" || name == "row" ? 2
                                                                                    : 3);
            const auto pick = static_cast<unsigned char>(list.data()[0]);
            const ElementType type = allElementTypes.at(pick % allElementTypes.size());
            const QByteArray elements =
                name == "format" ? QByteArray(format)
                                 : list.mid(1).chopped(list.mid(1).size() %
                                                       static_cast<qsizetype>(elementBytes(type)));
            const std::size_t count =
                static_cast<std::size_t>(elements.size()) / elementBytes(type);
            const std::size_t rows = size / 2 % 3 + 1;
            const std::string header =
                fmt::format("{{'descr':'{}{}','fortran_order':False,'shape':({})}}",
                            pick < 128 ? '<' : '>', npyCodeOf(type),
                            name == "coords" ? fmt::format("{},{}", rows, count / rows)
                                             : fmt::format("{},", count));
            auto member = std::make_unique<QBuffer>();
            member->setData(QByteArray::fromStdString(fmt::format("{}\1{}{:c}{}{}", npyMagic, '\0',
                                                                  static_cast<char>(header.size()),
                                                                  '\0', header)) +
                            elements);
            member->open(QIODevice::ReadOnly);
            return member;
        };
        readSciPySparse(open, size, size % 2 != 0);
    });
    return 0;
}
