#include "app/program/results/output_view.h"

#include "app/jobs/transcript.h"
#include "app/style/theme.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace strideview {
namespace {

constexpr int lineHeight = 17;
constexpr int margin = 12;

/// As a terminal would space it. `column` moves on.
QString printable(QStringView text, qsizetype& column) {
    QString shown;
    for (const QChar character : text) {
        const qsizetype next = columnAfter(character, column);
        const QChar sign = character == u'\t' ? u' '
                           : character.category() == QChar::Other_Control
                               ? QChar(QChar::ReplacementCharacter)
                               : character;
        shown.resize(shown.size() + next - column, sign);
        column = next;
    }
    return shown;
}

} // namespace

OutputView::OutputView(QWidget* parent) : QAbstractScrollArea(parent) {
    setObjectName("output");
    setAccessibleName("The program's output");
    setFrameShape(NoFrame);
    setFont(monoFont(13));
    horizontalScrollBar()->setSingleStep(24);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(addAction("Copy"), &QAction::triggered, this, &OutputView::copy);
}

void OutputView::setTranscript(std::shared_ptr<const Transcript> transcript) {
    m_transcript = std::move(transcript);
    m_selection.reset();
    setStep(0);
}

void OutputView::setStep(std::size_t step) {
    m_step = step;
    follow();
}

QString OutputView::stepText() const {
    const qsizetype begin = m_transcript->printedBefore(m_step);
    return m_transcript->text().sliced(begin, m_transcript->printedBefore(m_step + 1) - begin);
}

QString OutputView::hint() const {
    if (!m_transcript) {
        return "What the program prints will be shown here.";
    }
    if (m_transcript->text().isEmpty()) {
        return "The program printed nothing.";
    }
    const qsizetype printed = m_transcript->printedBefore(m_step + 1);
    QStringList parts;
    if (printed > m_transcript->printedBefore(m_step)) {
        parts << "Tinted text is new at this step.";
    }
    if (printed < m_transcript->text().size()) {
        parts << "Faint text is printed later.";
    }
    return parts.isEmpty() ? "All of it was printed before this step." : parts.join(u' ');
}

void OutputView::follow() {
    const Transcript none;
    const Transcript& transcript = m_transcript ? *m_transcript : none;
    const int rows = std::max(viewport()->height() / lineHeight, 1);
    const double width = QFontMetricsF(font()).horizontalAdvance(u'0') *
                         static_cast<double>(transcript.widestLine());
    horizontalScrollBar()->setRange(0, qCeil(width) + 2 * margin - viewport()->width());
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setRange(0, transcript.lineCount() - rows);
    verticalScrollBar()->setPageStep(rows);
    // One line of what comes next stays in sight.
    verticalScrollBar()->setValue(transcript.lineAt(transcript.printedBefore(m_step + 1) - 1) + 1 -
                                  std::max(rows - 1, 1));
    viewport()->update();
}

void OutputView::resizeEvent(QResizeEvent* /*event*/) {
    follow();
}

void OutputView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    const int lines = m_transcript ? m_transcript->lineCount() : 0;
    for (int line = verticalScrollBar()->value(), top = 0;
         line < lines && top < viewport()->height(); ++line, top += lineHeight) {
        paintLine(painter, line, top);
    }
}

void OutputView::paintLine(QPainter& painter, int line, int top) const {
    const Theme& theme = Theme::current();
    if (m_selection && std::min(m_selection->first, m_selection->second) <= line &&
        line <= std::max(m_selection->first, m_selection->second)) {
        painter.fillRect(0, top, viewport()->width(), lineHeight, theme.accentTint);
    }
    const QFontMetricsF metrics(font());
    double left = margin - horizontalScrollBar()->value();
    qsizetype column = 0;
    for (const Transcript::Piece& piece : m_transcript->piecesOf(line)) {
        const qsizetype begin = std::max(piece.begin, m_transcript->startOf(line));
        const qsizetype end = std::min(piece.end, m_transcript->startOf(line + 1));
        const QString text =
            printable(QStringView(m_transcript->text()).sliced(begin, end - begin), column);
        const QRectF box(left, top, metrics.horizontalAdvance(text), lineHeight);
        const QColor full = piece.error ? theme.danger : theme.text;
        const QColor colour = piece.step > m_step ? theme.faded(full, 0.45) : full;
        if (piece.step == m_step) {
            painter.fillRect(box, theme.faded(theme.movedTint, 0.7));
        }
        if (piece.error) {
            painter.fillRect(2, top, 3, lineHeight, colour);
        }
        painter.setPen(colour);
        painter.drawText(QPointF(left, top + 1 + metrics.ascent()), text);
        left = box.right();
    }
}

int OutputView::lineAt(QPoint point) const {
    return std::clamp(verticalScrollBar()->value() + point.y() / lineHeight, 0,
                      m_transcript->lineCount());
}

void OutputView::mousePressEvent(QMouseEvent* event) {
    if (m_transcript && event->button() == Qt::LeftButton) {
        m_selection.reset();
        viewport()->update();
    }
}

void OutputView::mouseMoveEvent(QMouseEvent* event) {
    if (m_transcript && event->buttons().testFlag(Qt::LeftButton)) {
        const int line = lineAt(event->pos());
        m_selection = {m_selection ? m_selection->first : line, line};
        viewport()->update();
    }
}

void OutputView::keyPressEvent(QKeyEvent* event) {
    if (event == QKeySequence::Copy) {
        copy();
    } else {
        event->ignore(); // the window steps with the same keys, wherever the focus is
    }
}

void OutputView::copy() const {
    if (!m_transcript) {
        return;
    }
    const auto [from, to] = m_selection.value_or(std::pair(0, m_transcript->lineCount()));
    const qsizetype begin = m_transcript->startOf(std::min(from, to));
    QGuiApplication::clipboard()->setText(
        m_transcript->text().sliced(begin, m_transcript->startOf(std::max(from, to) + 1) - begin));
}

} // namespace strideview
