#include "app/arrays/comparison.h"

#include "app/arrays/array_reader.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/matrix/element.h"

#include <QRegularExpression>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t mostWrongListed = 4000;

std::atomic<std::size_t> comparisonsMade = 0;

/// Returns the `nth` cell that an array really has, which short rows make differ from `nth`.
std::size_t nthCellOf(const WholeArray& array, std::size_t nth) {
    const Shape& shape = array.shape();
    if (array.figure().cells == shape.elements()) {
        return nth;
    }
    std::size_t row = 0;
    for (; row + 1 < shape.totalRows() && nth >= array.figure().columnsOf(row); ++row) {
        nth -= array.figure().columnsOf(row);
    }
    return row * shape.columns + nth;
}

Moment lastMomentOf(const Trace& trace) {
    return {trace.stepCount() - 1};
}

Element elementOf(const Matrix& matrix, std::size_t nth) {
    return {matrix.type(), &matrix.bytes()[nth * elementBytes(matrix.type())]};
}

/// Gives the values of a reference one after the other.
class ExpectedValues {
public:
    ExpectedValues(const Plan& plan, const Expectation& expected)
        : m_matrix(expected.matrix.get()), m_array(WholeArray::of(plan, expected.array)) {
        if (m_array) {
            m_reader.emplace(*m_array, lastMomentOf(plan.trace()), tooLarge);
        }
    }

    [[nodiscard]] std::size_t count() const {
        return m_array               ? m_array->figure().cells
               : m_matrix != nullptr ? m_matrix->elementCount()
                                     : 0;
    }

    CellSample next() {
        if (!m_array) {
            return m_next < count() ? sampleOf(elementOf(*m_matrix, m_next++).shade())
                                    : CellSample();
        }
        while (m_next < m_array->shape().elements()) {
            if (const BytePlace place = m_array->placeOf(m_next++); place.block != noBlock) {
                return m_reader->valueAt(place);
            }
        }
        return {};
    }

private:
    const Matrix* m_matrix;
    std::optional<WholeArray> m_array;
    std::optional<ArrayReader> m_reader;
    std::size_t m_next = 0;
};

bool hasNumber(const CellSample& sample) {
    return sample.state == CellState::Number || sample.state == CellState::NotFinite;
}

bool agrees(double value, double expected, double tolerance) {
    if (!std::isfinite(value) || !std::isfinite(expected)) {
        return value == expected || (std::isnan(value) && std::isnan(expected));
    }
    return std::abs(value - expected) <= tolerance * std::max(1.0, std::abs(expected));
}

bool wasCopied(const WholeArray& array) {
    const Plan& plan = array.plan();
    return std::ranges::any_of(plan.trace().copiedBetween(), [&](const auto& pair) {
        return plan.figureOf(pair.first) == &array.figure() ||
               plan.figureOf(pair.second) == &array.figure();
    });
}

bool namedLikeReference(const WholeArray& array) {
    static const QRegularExpression words("ref|cpu|gold|expect|want|check|correct|truth|verif|seq",
                                          QRegularExpression::CaseInsensitiveOption);
    return array.name().contains(words);
}

} // namespace

Comparison::Comparison(std::shared_ptr<const Plan> plan, BlockId array, Moment moment,
                       Expectation expected, double tolerance, const Progress& progress)
    : m_plan(std::move(plan)),
      m_array(WholeArray::of(*m_plan, array).value()),
      m_moment(moment),
      m_expected(std::move(expected)),
      m_tolerance(tolerance),
      m_serialNumber(++comparisonsMade) {
    compare(progress);
}

void Comparison::compare(const Progress& progress) {
    ExpectedValues reference(*m_plan, m_expected);
    if (reference.count() != m_array.figure().cells) {
        throw Error(fmt::format("{} has {} and {} has {}, so they cannot be compared",
                                m_expected.name.toStdString(), counted(reference.count(), "cell"),
                                m_array.name().toStdString(), grouped(m_array.figure().cells)));
    }
    ArrayReader reader(m_array, m_moment, tooLarge);
    m_wrong.resize(m_array.shape().elements());
    for (std::size_t cell = 0; cell < m_wrong.size(); ++cell) {
        if (cell % 0x4000 == 0) {
            progress.report(cell, m_wrong.size());
        }
        const BytePlace place = m_array.placeOf(cell);
        if (place.block == noBlock) {
            continue;
        }
        const CellSample own = reader.valueAt(place);
        const CellSample expected = reference.next();
        if (!hasNumber(expected) || (!hasNumber(own) && own.state != CellState::NeverWritten)) {
            ++m_unknownCount;
        } else if (!hasNumber(own) || !agrees(own.value, expected.value, m_tolerance)) {
            m_wrong[cell] = true;
            if (++m_wrongCount <= mostWrongListed) {
                appendCells(m_firstWrong, {cell});
            }
        }
    }
}

std::optional<std::size_t> Comparison::wrongBeside(std::optional<std::size_t> cell,
                                                   int direction) const {
    if (m_wrongCount == 0) {
        return std::nullopt;
    }
    const std::size_t last = m_wrong.size() - 1;
    std::size_t at = std::min(cell.value_or(direction < 0 ? 0 : last), last);
    do {
        at = direction < 0 ? (at == 0 ? last : at - 1) : (at == last ? 0 : at + 1);
    } while (!m_wrong[at]);
    return at;
}

QString Comparison::expectedText(std::size_t cell) const {
    const Figure& figure = m_array.figure();
    std::size_t nth = cell;
    if (figure.cells != figure.grid.elements()) {
        nth = cell % figure.grid.columns;
        for (std::size_t row = 0; row < cell / figure.grid.columns; ++row) {
            nth += figure.columnsOf(row);
        }
    }
    if (const std::optional<WholeArray> other = WholeArray::of(*m_plan, m_expected.array)) {
        const BytePlace place = other->placeOf(nthCellOf(*other, nth));
        return place.block == noBlock
                   ? QString()
                   : ArrayReader(*other, lastMomentOf(m_plan->trace()), 1).exactText(place);
    }
    return nth < m_expected.matrix->elementCount()
               ? QString::fromStdString(elementOf(*m_expected.matrix, nth).exactText())
               : QString();
}

QString Comparison::summary() const {
    const std::size_t compared = m_array.figure().cells - m_unknownCount;
    const std::string cells = counted(compared, "cell") + " of " + m_array.name().toStdString();
    const std::string other = m_expected.name.toStdString();
    std::string text = compared == 0 ? fmt::format("No cell could be compared with {}", other)
                       : m_wrongCount == 0
                           ? fmt::format("{} {} {}", compared == 1 ? cells : "All " + cells,
                                         compared == 1 ? "matches" : "match", other)
                           : fmt::format("{} of {} {} from {}", grouped(m_wrongCount), cells,
                                         m_wrongCount == 1 ? "differs" : "differ", other);
    if (m_unknownCount > 0) {
        text += fmt::format("; no value is recorded for {}", grouped(m_unknownCount));
    }
    return QString::fromStdString(text);
}

bool isLikelyReference(const WholeArray& array, const WholeArray& candidate) {
    if (candidate.firstBlock().onDevice() || array.figure().matrix) {
        return false;
    }
    const bool ownCopy = array.plan().bandOf(array.id()) == array.plan().bandOf(candidate.id());
    return !ownCopy && (namedLikeReference(candidate) || !wasCopied(candidate));
}

std::vector<WholeArray> referencesFor(const WholeArray& array) {
    constexpr std::size_t mostOffered = 16;
    std::vector<std::pair<int, WholeArray>> ranked;
    for (const WholeArray& other : wholeArraysOf(array.plan())) {
        if (other.id() != array.id() && other.figure().cells == array.figure().cells &&
            ranked.size() < 16 * mostOffered) {
            ranked.emplace_back((isLikelyReference(array, other) ? 4 : 0) +
                                    (namedLikeReference(other) ? 2 : 0) +
                                    (other.element().name == array.element().name ? 1 : 0),
                                other);
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<WholeArray> references;
    for (const auto& [rank, other] :
         std::span(ranked).first(std::min(ranked.size(), mostOffered))) {
        references.push_back(other);
    }
    return references;
}

double usualTolerance(const WholeArray& array) {
    const ElementType scalar = array.element().parts.front().scalar;
    return array.holdsIntegers()             ? 0
           : scalar == ElementType::BFloat16 ? 5e-2
           : scalar == ElementType::Float16  ? 1e-2
           : scalar == ElementType::Float64  ? 1e-9
                                             : 1e-4;
}

} // namespace strideview
