// The part of LiveSession that looks at what is on the device.

#include "app/jobs/live_session.h"
#include "app/jobs/own_kernel/own_run.h"

#include <fmt/core.h>

namespace strideview {
namespace {

bool isWhole(ElementType type) {
    return kindOf(type) != 'f' && kindOf(type) != 'c';
}

/// Empty if the two have the same cells. A vector is a matrix of one row here.
std::string differenceInRows(const Placement& a, std::string_view nameOfA, const Placement& b,
                             std::string_view nameOfB) {
    if (a.shape.slices != b.shape.slices || a.shape.rows != b.shape.rows ||
        a.shape.columns != b.shape.columns) {
        return fmt::format("the shapes differ: the {} is {}, and the {} is {}", nameOfA,
                           a.shape.text(), nameOfB, b.shape.text());
    }
    for (std::size_t row = 0; a.rowStarts != b.rowStarts && row < a.shape.rows; ++row) {
        if (a.rowLength(row) != b.rowLength(row)) {
            return fmt::format("the shapes differ: row {} has a length of {} in the {}, and of {} "
                               "in the {}",
                               row, a.rowLength(row), nameOfA, b.rowLength(row), nameOfB);
        }
    }
    return {};
}

CellWindow readWindow(const DeviceMatrix& matrix, CellIndex first, std::size_t rows,
                      std::size_t columns) {
    const Placement& placement = matrix.placement();
    CellWindow window{first, Matrix(Shape::matrix(rows, columns), placement.type)};
    const std::size_t rowBytes = columns * elementBytes(placement.type);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t length = placement.rowLength(first.row + row);
        window.rowLengths.push_back(std::min(columns, length - std::min(length, first.column)));
        matrix.read({first.slice, first.row + row, first.column}, columns,
                    &window.values.bytes()[row * rowBytes]);
    }
    return window;
}

CellWindow subtract(const CellWindow& a, const CellWindow& b, ElementType type) {
    CellWindow window{a.first, Matrix(a.values.shape(), type), a.rowLengths};
    const std::span<double> parts = window.values.elements<double>();
    const std::size_t columns = a.values.shape().columns;
    for (std::size_t cell = 0; cell < a.values.shape().elements(); ++cell) {
        const CellValue value =
            differenceOf(valueAt(a.values.type(), a.values.bytes().data(), cell),
                         valueAt(b.values.type(), b.values.bytes().data(), cell));
        if (isComplex(type)) {
            parts[2 * cell] = value.real;
            parts[2 * cell + 1] = value.imaginary;
        } else {
            parts[cell] = value.real;
        }
        if (isWhole(a.values.type()) && isWhole(b.values.type())) {
            window.wholeNumbers.push_back(a.at(cell / columns, cell % columns).number().real -
                                          b.at(cell / columns, cell % columns).number().real);
        }
    }
    return window;
}

} // namespace

Element CellWindow::at(std::size_t row, std::size_t column) const {
    const std::size_t cell = row * values.shape().columns + column;
    return {values.type(), &values.bytes()[cell * elementBytes(values.type())]};
}

std::string CellWindow::exactText(std::size_t row, std::size_t column) const {
    return wholeNumbers.empty()
               ? at(row, column).exactText()
               : fmt::format("{:.0f}", wholeNumbers[row * values.shape().columns + column]);
}

std::string LiveSession::obstacleTo(Subject subject) const {
    if (subject == Subject::Input || subject == Subject::Result) {
        return {};
    }
    if (subject == Subject::Reference || !m_referenceObstacle.empty()) {
        return m_hostReference ? m_referenceObstacle : "no second file is open";
    }
    std::string obstacle =
        differenceInRows(latest().placement(), launches() > 0 ? "result" : "input",
                         baseline().placement(), m_reference ? "reference" : "input");
    if (!obstacle.empty() && m_run && launches() == 0 &&
        differenceInRows(resultPlacement(m_kernel, input().placement()), {}, baseline().placement(),
                         {})
            .empty()) {
        obstacle += fmt::format(", which is the shape that {} will give", nameOf(m_kernel));
    }
    return obstacle;
}

const DeviceMatrix& LiveSession::matrixOf(Subject subject) const {
    if (subject == Subject::Input) {
        return input();
    }
    return subject == Subject::Reference && m_reference ? *m_reference : latest();
}

ElementType LiveSession::typeOf(Subject subject) const {
    const ElementType type = matrixOf(subject).placement().type;
    if (subject != Subject::Difference) {
        return type;
    }
    return isComplex(type) || isComplex(baseline().placement().type) ? ElementType::Complex128
                                                                     : ElementType::Float64;
}

bool LiveSession::isColour(Subject subject) const {
    const bool ofOwnResult = m_own && launches() > 0 && subject != Subject::Input;
    const std::size_t slices = matrixOf(subject).placement().shape.slices;
    return (ofOwnResult ? m_own->plan().colourResult : m_colour) && (slices == 3 || slices == 4) &&
           !isComplex(typeOf(subject)) && wholeField(subject).has_value();
}

bool LiveSession::holds(Subject subject, CellIndex cell) const {
    const Placement& placement = matrixOf(subject).placement();
    return cell.slice < placement.shape.slices && cell.row < placement.shape.rows &&
           cell.column < placement.rowLength(cell.row) && obstacleTo(subject).empty();
}

CellField LiveSession::field(Subject subject, std::size_t slice, ComplexPart part) const {
    const auto operand = [slice](const DeviceMatrix& matrix) {
        return Operand{matrix.sliceView(slice), matrix.placement().type};
    };
    return {operand(matrixOf(subject)),
            subject == Subject::Difference ? operand(baseline()) : Operand{}, part};
}

std::optional<CellField> LiveSession::wholeField(Subject subject) const {
    const auto operand = [](const DeviceMatrix& matrix) {
        return Operand{matrix.view(), matrix.placement().type};
    };
    const CellField whole{operand(matrixOf(subject)),
                          subject == Subject::Difference ? operand(baseline()) : Operand{}};
    const bool inTexture = whole.matrix.view.addressing == Addressing::TextureTable ||
                           whole.subtrahend.view.addressing == Addressing::TextureTable;
    return inTexture ? std::nullopt : std::optional(whole);
}

PaintJob LiveSession::paintJob(const Viewport& viewport, Subject subject) const {
    const CellField slice = viewport.inColour ? wholeField(subject).value()
                                              : field(subject, viewport.slice, viewport.part);
    PaintJob job{slice.matrix, viewport};
    job.viewport.slice = 0;
    job.viewport.subtrahend = slice.subtrahend;
    return job;
}

void LiveSession::paint(const Viewport& viewport, Subject subject, void* hostPixels) {
    const std::size_t bytes = sizeof(Rgba) * static_cast<std::size_t>(viewport.width) *
                              static_cast<std::size_t>(viewport.height);
    if (m_pixelBytes < bytes) {
        m_pixels = m_runtime.allocate(Allocator::Linear,
                                      {"d_pixels", ElementType::UInt8, Shape::vector(bytes)});
        m_pixelBytes = bytes;
    }
    const PaintJob job = paintJob(viewport, subject);
    m_runtime.finishLaunch({"paint"},
                           m_backend.launcher->paint(job.matrix.type, job.matrix.view, job.viewport,
                                                     static_cast<Rgba*>(m_pixels.pointer())));
    m_runtime.copy(hostPixels, m_pixels.pointer(), bytes, CopyKind::DeviceToHost);
}

CellWindow LiveSession::read(CellIndex first, std::size_t rows, std::size_t columns,
                             Subject subject) const {
    CellWindow window = readWindow(matrixOf(subject), first, rows, columns);
    if (subject != Subject::Difference) {
        return window;
    }
    return subtract(window, readWindow(baseline(), first, rows, columns), typeOf(subject));
}

} // namespace strideview
