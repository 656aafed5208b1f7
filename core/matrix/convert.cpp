#include "core/matrix/convert.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/element.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace strideview {
namespace {

bool same(long double a, long double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

} // namespace

Conversion convert(const Matrix& source, ElementType type, const Progress& progress) {
    const Shape& shape = source.shape();
    const std::size_t count = source.elementCount();
    const std::size_t sourceBytes = elementBytes(source.type());
    Conversion result{source.blankOf(type), {}};
    auto out = result.matrix.bytes().begin();
    std::size_t inexact = 0;
    std::string example;
    for (std::size_t index = 0; index < count; ++index) {
        if (index % 65536 == 0) {
            progress.report(index, count);
        }
        const Element before(source.type(), &source.bytes()[index * sourceBytes]);
        const Number wanted = before.number();
        const std::optional<Element> after = Element::from(wanted, type);
        if (!after) {
            throw Error(fmt::format("the value {} at {} does not fit in {}", before.exactText(),
                                    shape.subscripts(source.cellAt(index)), nameOf(type)));
        }
        const Number got = after->number();
        if (!same(wanted.real, got.real) || !same(wanted.imaginary, got.imaginary)) {
            if (inexact++ == 0) {
                example = fmt::format("{} at {}", before.exactText(),
                                      shape.subscripts(source.cellAt(index)));
            }
        }
        out = std::ranges::copy(after->bytes(), out).out;
    }
    if (inexact > 0) {
        const bool dropsParts = isComplex(source.type()) && !isComplex(type);
        result.loss = fmt::format("{} loses {} of {}, the first being {}", nameOf(type),
                                  dropsParts ? "the imaginary part or digits" : "digits",
                                  counted(inexact, "value"), example);
    }
    return result;
}

} // namespace strideview
