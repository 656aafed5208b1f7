#include "app/export/handout.h"

#include "app/arrays/page_picture.h"
#include "app/export/code_setter.h"
#include "app/export/paper.h"
#include "app/export/print_style.h"
#include "app/steps/scene/finding_text.h"
#include "app/steps/scene/legend.h"
#include "app/steps/scene/scene_fonts.h"

#include <QPainter>

namespace strideview {
namespace {

constexpr double labelWidth = 126;
/// 7 mm
constexpr double writingLine = 31;

using namespace print_style;

std::vector<TextRun> prose(const QString& text, bool bold = false) {
    std::vector<TextRun> runs;
    for (const QString& part : splitAtCode(text)) {
        const bool code = runs.size() % 2 == 1;
        runs.push_back({part, code ? monoFont(14, bold) : sansFont(14, bold), ink().text});
    }
    return runs;
}

class Handout {
public:
    Handout(const ExportRequest& request, Storyboard board)
        : m_request(request), m_board(std::move(board)), m_paper(request), m_flow(m_paper.room()) {}

    QByteArray print(ExportResult& result, const Progress& progress) {
        addTitle();
        for (const Listing& listing : m_board.listings) {
            addHeading(listing.name == m_board.title ? "The program" : listing.name,
                       PageBreak::Allowed);
            m_code.addListing(listing);
        }
        addKey();
        for (std::size_t index = 0; index < m_board.shownSteps.size(); ++index) {
            progress.part(0, 0.1).report(index, m_board.shownSteps.size());
            addStep(m_board.shownSteps[index]);
        }
        result = m_board.result;
        if (m_code.leftOutAny()) {
            result.notes.emplace_back(
                "long source or output is shortened; an .html export has all of it");
        }
        return m_paper.print(m_flow, m_board.title, result, progress.part(0.1, 1));
    }

private:
    void addHeading(const QString& text, PageBreak pageBreak = PageBreak::Preferred) {
        m_flow.addSpace(20);
        m_flow.addText({{text, sansFont(16, true), ink().accent}}, pageBreak);
        m_flow.addSpace(5);
    }

    /// A prompt, and ruled lines after it.
    void addRoomToWrite(const QString& prompt, int lines) {
        for (int line = 0; line < lines; ++line) {
            m_flow.add(
                writingLine, PageBreak::Avoided,
                [text = line == 0 ? prompt : QString(), width = m_flow.width()](QPainter& painter) {
                    const QFont font = sansFont(13);
                    const double base = writingLine - 3;
                    painter.setFont(font);
                    painter.setPen(ink().quietText);
                    painter.drawText(QPointF(0, base), text);
                    painter.setPen(QPen(ink().cellBorder, 0.7));
                    painter.drawLine(
                        QLineF(text.isEmpty() ? 0 : textWidth(text, font) + 8, base, width, base));
                });
        }
    }

    void addTitle() {
        m_flow.addText({{m_board.title, sansFont(26, true), ink().text}}, PageBreak::Preferred);
        m_flow.addText({quiet((m_request.worksheet ? "Worksheet · " : "") + m_board.subtitle)},
                       PageBreak::Avoided);
        if (m_request.worksheet) {
            m_flow.addSpace(8);
            addRoomToWrite("Name", 1);
        }
        for (const QString& notice : m_board.notices) {
            m_flow.addSpace(5);
            m_flow.addText({quiet(notice)}, PageBreak::Allowed);
        }
    }

    void addKey() {
        addHeading("How to read the pictures");
        QString text =
            "The host (the CPU) has its memory on the left, and the device (the GPU) on "
            "the right. Each picture shows the allocations that matter to one call, just after "
            "it. An orange frame marks what the call acts on.";
        if (m_request.worksheet) {
            text += " Fill in the cells that have an orange corner, and say what the call does. A "
                    "picture under a question shows memory just before the call.";
        }
        m_flow.addText({{text, sansFont(14), ink().text}}, PageBreak::Avoided);
        m_flow.addSpace(4);
        const QRectF area(0, 0, m_flow.width(), legendHeight(m_request.plan.get(), m_flow.width()));
        m_flow.add(area.height(), PageBreak::Avoided, [this, area](QPainter& painter) {
            paintLegend(painter, area.translated(-10, 0), m_request.plan.get(), ink());
        });
    }

    void addStep(const ShownStep& shownStep) {
        if (!shownStep.fold.isEmpty()) {
            m_flow.addSpace(14);
            m_flow.beginCard(ink().bar, ink().border, PageBreak::Preferred);
            m_flow.addText({quiet("⋯  " + shownStep.fold)}, PageBreak::Avoided);
            m_flow.endCard();
        }
        m_code.addOutput(shownStep.output);
        const bool opens = shownStep.section != std::exchange(m_section, shownStep.section);
        if (opens) {
            addHeading(shownStep.section);
        } else {
            m_flow.addSpace(14);
        }
        addCall(shownStep, opens ? PageBreak::Avoided : PageBreak::Preferred);
        std::ranges::for_each(shownStep.remarks, [this](const Remark& one) { addQuestion(one); });
        m_paper.addPicture(m_flow, shownStep.state,
                           {m_request.worksheet, m_request.worksheet && shownStep.asks()},
                           shownStep.asks() ? PageBreak::Allowed : PageBreak::Avoided);
        if (!m_request.worksheet) {
            m_flow.addSpace(5);
            m_flow.addText({{shownStep.caption, sansFont(14), ink().text}}, PageBreak::Avoided);
        } else if (!shownStep.asks()) {
            addRoomToWrite(shownStep.faulty ? "What goes wrong here, and how would you mend it?"
                                            : "What does this step do?",
                           shownStep.faulty ? 3 : 1);
        }
        addArrays(shownStep.arrays);
        std::ranges::for_each(shownStep.findings, [this](const Finding& one) { addFinding(one); });
        std::ranges::for_each(shownStep.remarks, [this](const Remark& one) { addRemark(one); });
    }

    void addArrays(const std::shared_ptr<const PageExport>& arrays) {
        if (!arrays) {
            return;
        }
        const QSizeF size = PagePicture::sizeOfBody(*arrays, m_flow.width());
        const double scale = std::min(1.0, 0.9 * m_paper.room().height() / size.height());
        m_flow.addSpace(8);
        m_flow.add(size.height() * scale, PageBreak::Allowed,
                   [arrays, size, scale](QPainter& painter) {
                       painter.scale(scale, scale);
                       PagePicture::paintBody(painter, *arrays, size.width(), ink());
                   });
    }

    void addCall(const ShownStep& shownStep, PageBreak pageBreak) {
        m_flow.add(6, pageBreak, [width = m_flow.width()](QPainter& painter) {
            painter.setPen(QPen(ink().border, 1));
            painter.drawLine(QLineF(0, 0, width, 0));
        });
        const TextRun name{shownStep.name(), sansFont(14, true), ink().accent};
        const double indent = std::max(78.0, textWidth(name.text, name.font) + 12);
        m_flow.addText(
            {{m_code.shortened(shownStep.call), monoFont(13, true), ink().text},
             quiet(shownStep.result.isEmpty()
                       ? QString()
                       : "   " + QString("→ " + shownStep.result).replace(u' ', QChar::Nbsp))},
            PageBreak::Avoided, indent, name);
        if (shownStep.line != 0) {
            const Listing& listing = m_board.listings[shownStep.listing];
            if (shownStep.listing > 0) {
                m_flow.addText({quiet("in " + listing.name)}, PageBreak::Avoided, indent);
            }
            m_code.addCall(listing, shownStep.line, indent);
        }
    }

    void addQuestion(const Remark& remark) {
        if (remark.question.isEmpty()) {
            return;
        }
        m_flow.addSpace(6);
        m_flow.beginCard(ink().window, ink().accent, PageBreak::Avoided);
        m_flow.addText(prose(remark.question, true), PageBreak::Avoided, 66,
                       label("Predict", ink().accent));
        for (qsizetype index = 0; index < remark.choices.size(); ++index) {
            std::vector<TextRun> runs = prose(remark.choices[index]);
            runs.insert(runs.begin(),
                        label((m_request.worksheet ? "☐  " : "") + choiceLetter(index) + "   "));
            m_flow.addSpace(2);
            m_flow.addText(runs, PageBreak::Avoided, 66);
        }
        if (m_request.worksheet) {
            addRoomToWrite(remark.choices.isEmpty() ? "Answer" : "Why?",
                           remark.choices.isEmpty() ? 2 : 1);
        }
        m_flow.endCard();
    }

    void addRemark(const Remark& remark) {
        if (remark.text.isEmpty() && !remark.answer) {
            return;
        }
        m_flow.addSpace(6);
        m_flow.beginCard(ink().faded(ink().accentTint, 0.7), ink().accentTint, PageBreak::Allowed);
        if (remark.answer) {
            m_flow.addText(
                prose(choiceLetter(*remark.answer) + ": " + remark.choices[*remark.answer], true),
                PageBreak::Avoided, 66, label("Answer", ink().accent));
        }
        if (!remark.text.isEmpty()) {
            m_flow.addText(prose(remark.text), PageBreak::Avoided);
        }
        m_flow.endCard();
    }

    void addFinding(const Finding& finding) {
        const bool error = finding.severity == Severity::Error;
        const QColor& colour = error ? ink().danger : ink().text;
        m_flow.addSpace(6);
        m_flow.beginCard(error ? ink().dangerTint : ink().bar, error ? ink().danger : ink().moved,
                         PageBreak::Allowed);
        m_flow.addText({{printable(findingTitle(finding)), sansFont(14, true), colour},
                        quiet("   " + printable(findingKind(finding)))},
                       PageBreak::Avoided, labelWidth, label(error ? "Error" : "Warning", colour));
        for (const auto& [heading, text] : findingRows(finding)) {
            if (!text.isEmpty()) {
                m_flow.addSpace(3);
                m_flow.addText({{printable(text), sansFont(14), ink().text}}, PageBreak::Avoided,
                               labelWidth, label(heading));
            }
        }
        m_flow.endCard();
    }

    const ExportRequest& m_request;
    Storyboard m_board;
    Paper m_paper;
    PageFlow m_flow;
    CodeSetter m_code{m_flow};
    QString m_section;
};

} // namespace

QByteArray handoutOf(const ExportRequest& request, ExportResult& result, const Progress& progress) {
    return Handout(request, storyboardOf(request, progress.part(0, 0.05)))
        .print(result, progress.part(0.05, 1));
}

} // namespace strideview
