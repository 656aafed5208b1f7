#include "core/formats/text/octave_text.h"

#include "core/formats/chosen_array.h"
#include "core/formats/expansion.h"
#include "core/formats/text/octave_variables.h"
#include "core/formats/text/words.h"

#include <QIODevice>
#include <QRegularExpression>
#include <cmath>
#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

/// The values of one variable, in the order of the file.
class OctaveValues {
public:
    OctaveValues(QIODevice& file, const OctaveVariable& variable, const Progress& progress)
        : m_variable(variable), m_words(file, progress, variable.line) {}

    /// Writes one double, or two if the variable is complex.
    void readInto(std::byte* element) {
        const std::string_view word = nextWord();
        std::array<double, 2> parts{};
        const std::size_t comma = word.find(',');
        if (m_variable.complex && word.starts_with('(') && word.ends_with(')') &&
            comma != std::string_view::npos) {
            parts = {m_words.numberIn(word.substr(1, comma - 1)),
                     m_words.numberIn(word.substr(comma + 1, word.size() - comma - 2))};
        } else {
            parts[0] = m_words.numberIn(word);
        }
        std::memcpy(element, parts.data(), sizeof(double) * (m_variable.complex ? 2 : 1));
    }

    /// A row or a column, which the file counts from 1.
    std::size_t readPlace(std::size_t length) {
        const double place = m_words.numberIn(nextWord());
        if (std::isnan(place) || place < 1 || place > static_cast<double>(length)) {
            throw Error(m_words.quote() + " is outside the shape " + m_variable.entry.shapeText());
        }
        return static_cast<std::size_t>(place) - 1;
    }

    void skip(std::size_t count) {
        for (; count > 0; --count) {
            nextWord();
        }
    }

    void requireEnd() {
        if (!endsValues(m_words.next())) {
            throw Error(fmt::format("{} is one value too many: {}", m_words.quote(), promise()));
        }
    }

    [[noreturn]] void refuseAsShort() const {
        throw Error(
            fmt::format("the file is damaged or cut off: {}, and fewer values follow", promise()));
    }

private:
    static bool endsValues(std::string_view word) {
        return word.empty() || word[0] == '#' || word[0] == '%';
    }

    [[nodiscard]] std::string promise() const {
        return fmt::format("the header of '{}' says {}", printable(m_variable.entry.name),
                           m_variable.entry.shapeText());
    }

    std::string_view nextWord() {
        const std::string_view word = m_words.next();
        if (endsValues(word)) {
            refuseAsShort();
        }
        return word;
    }

    const OctaveVariable& m_variable;
    TextWords m_words;
};

LoadedMatrix readEveryValue(OctaveValues& values, const OctaveVariable& variable,
                            const ChosenArray& chosen, ElementType type) {
    const bool byColumn = variable.form == OctaveForm::ByColumn;
    const PartSpacing spacing = spacingOf(chosen.part(), byColumn);
    std::size_t done = 0;
    std::size_t next = spacing.first;
    const auto source = [&](std::span<std::byte> part) {
        for (std::size_t offset = 0; offset < part.size(); offset += elementBytes(type)) {
            values.skip(next - done);
            values.readInto(&part[offset]);
            done = next + 1;
            next += spacing.step;
        }
    };
    Assembly assembly = chosen.assembly(type);
    assembly.fill(byColumn ? assembly.columnMajor() : assembly.rowMajor(), source, {});
    values.skip(variable.numbers - done);
    values.requireEnd();
    return assembly.finish();
}

/// For the forms that leave most values out.
Matrix readAbridged(OctaveValues& values, const OctaveVariable& variable, const Shape& shape,
                    ElementType type) {
    Matrix matrix(shape, type);
    if (variable.form == OctaveForm::Range) {
        double steps = 0;
        for (double& cell : matrix.elements<double>()) {
            cell = variable.start + steps++ * variable.step;
            cell =
                variable.step > 0 ? std::min(cell, variable.limit) : std::max(cell, variable.limit);
        }
        return matrix;
    }
    const bool sparse = variable.form == OctaveForm::Sparse;
    const std::size_t count = sparse ? variable.entries : std::min(shape.rows, shape.columns);
    for (std::size_t entry = 0; entry < count; ++entry) {
        const std::size_t row = sparse ? values.readPlace(shape.rows) : entry;
        const std::size_t column = sparse ? values.readPlace(shape.columns) : entry;
        values.readInto(&matrix.bytes()[shape.elementAt({0, row, column}) * elementBytes(type)]);
    }
    if (count > 0) {
        values.requireEnd();
    }
    return matrix;
}

} // namespace

bool startsAsOctaveText(QIODevice& file) {
    // A table of some other program may have comments on its name and type too.
    static const QRegularExpression start(
        R"(\A\s*+(?:[#%](?! name: )[^\r\n]*+\s++)*+[#%] name: \w++\s++[#%] type: )"
        R"((?:[\w ]*(?:matrix|scalar|string|struct|cell|range|bool|handle|function|class))\h*+[\r\n])");
    return start.match(peekText(file)).hasMatch();
}

LoadedMatrix readOctaveText(QIODevice& file, const ReadOptions& options, const Progress& progress) {
    const auto fileBytes = static_cast<std::size_t>(file.size());
    const std::vector<OctaveVariable> variables = listOctaveVariables(file, progress.part(0, 0.3));
    std::vector<ArrayEntry> arrays;
    std::vector<std::size_t> numbers;
    for (const OctaveVariable& variable : variables) {
        arrays.push_back(variable.entry);
        numbers.push_back(variable.numbers);
    }
    demoteLighter(arrays, numbers);
    const ChosenArray chosen(std::move(arrays), options);
    const OctaveVariable& variable = variables[chosen.number()];
    const ElementType type = variable.complex ? ElementType::Complex128 : ElementType::Float64;
    OctaveValues values(file, variable, progress.part(0.3, 1));
    if (variable.form == OctaveForm::ByRow || variable.form == OctaveForm::ByColumn) {
        if (variable.numbers > fileBytes / 2) {
            values.refuseAsShort();
        }
        return chosen.withOrigin(readEveryValue(values, variable, chosen, type));
    }
    if (!options.index.empty()) {
        throw Error("--index cannot take a part of a range, or of a sparse or diagonal matrix");
    }
    requireExpansion(chosen.shape(), type, fileBytes);
    return chosen.withOrigin({readAbridged(values, variable, chosen.shape(), type), {}});
}

} // namespace strideview
