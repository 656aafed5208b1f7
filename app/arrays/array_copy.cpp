#include "app/arrays/array_copy.h"

#include "app/arrays/array_reader.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/own_kernel/kernel_input.h"

#include <cmath>
#include <fmt/core.h>

namespace strideview {

ArrayCopy copyOf(const WholeArray& array, Moment moment, Rendering rendering,
                 const Progress& progress) {
    const std::string name = array.name().toStdString();
    if (!array.liveAt(moment.step)) {
        throw Error(name + " does not exist at this step");
    }
    const std::vector<Part>& parts = array.element().parts;
    const bool alike = std::ranges::all_of(
        parts, [&](const Part& part) { return part.scalar == parts.front().scalar; });
    const ElementType type = alike ? parts.front().scalar : ElementType::Float64;
    const std::optional<Element> notANumber = Element::from({NAN}, type);
    const Element blank = notANumber.value_or(*Element::from({}, type));
    Matrix matrix(array.shape(), type);
    ArrayReader reader(array, moment, matrix.elementCount());
    std::size_t missing = 0;
    auto next = matrix.bytes().begin();
    for (std::size_t cell = 0; cell < matrix.elementCount(); ++cell) {
        if (cell % 65'536 == 0) {
            progress.report(cell, matrix.elementCount());
        }
        const BytePlace place = array.placeOf(cell);
        std::optional<Element> value =
            place.block == noBlock ? std::nullopt : reader.elementAt(place);
        missing += value ? 0 : 1;
        value = !value ? blank : alike ? value : Element::from(value->number(), type);
        next = std::ranges::copy(value->bytes(), next).out;
    }
    const std::size_t channels = channelsOf(rendering);
    const bool colour = channels > 1 && array.shape().slices == 1;
    ArrayCopy copy{{QString("%1 after step %2").arg(array.name()).arg(moment.step + 1),
                    std::make_shared<const Matrix>(colour ? separated(matrix, channels, channels)
                                                          : std::move(matrix)),
                    colour}};
    if (missing > 0) {
        copy.notes.push_back(
            fmt::format("{} has {} that were never written, not recorded or no numbers, and "
                        "they are {} here",
                        name, counted(missing, "cell"), blank.exactText()));
    }
    return copy;
}

} // namespace strideview
