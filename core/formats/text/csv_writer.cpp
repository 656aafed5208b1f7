#include "core/formats/text/csv_writer.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"
#include "core/matrix/scalars.h"

#include <array>
#include <charconv>

namespace strideview {
namespace {

template <class T>
std::string_view appendDigits(std::string& text, T value) {
    std::array<char, 32> digits{};
    const std::size_t start = text.size();
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
    return std::string_view(text).substr(start);
}

void append(std::string& text, std::integral auto value) {
    appendDigits(text, value);
}

/// Text is read as float64, so a narrower value gets the digits of the float64 that equals it.
void append(std::string& text, double value) {
    if (std::isnan(value)) {
        text += "nan";
    } else if (appendDigits(text, value).find_first_of(".en") == std::string_view::npos) {
        text += ".0"; // or a first row of 0,1,2 above fractions would look like a header
    }
}

template <class T>
void appendElement(std::string& text, T value) {
    append(text, realPart(value));
    if constexpr (isComplexScalar<T>) {
        text += std::signbit(value.imaginary) ? '-' : '+';
        append(text, std::abs(value.imaginary));
        text += 'j';
    }
}

} // namespace

void writeCsv(const Matrix& matrix, OutputFile& file, const Progress& progress) {
    if (matrix.shape().slices > 1) {
        throw Error("a CSV file holds one matrix, and this is a stack of " +
                    counted(matrix.shape().slices, "slice") +
                    "; save one slice, or save the stack as .npy");
    }
    visitElementType(matrix.type(), [&]<class T>(T) {
        const std::span<const T> values = matrix.elements<T>();
        std::string text;
        const auto flush = [&](std::size_t done) {
            file.write(std::as_bytes(std::span(text)));
            text.clear();
            progress.report(done, values.size());
        };
        for (std::size_t row = 0; row < matrix.shape().rows; ++row) {
            const std::size_t end = matrix.rowStart(row + 1);
            for (std::size_t index = matrix.rowStart(row); index < end; ++index) {
                appendElement(text, values[index]);
                text += index + 1 < end ? ',' : '\n';
                if (text.size() >= std::size_t{1} << 20) {
                    flush(index);
                }
            }
            if (matrix.rowLength(row) == 0) {
                text += "[]\n"; // an empty line would be skipped
            }
        }
        flush(values.size());
    });
}

} // namespace strideview
