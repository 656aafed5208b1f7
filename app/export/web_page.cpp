// Fills resources/export/page.html. Users' text goes in as JSON, which page.js sets as text only;
// the pictures are markup, in which SvgDrawing has escaped it.

#include "app/export/web_page.h"

#include "app/arrays/page_picture.h"
#include "app/export/storyboard.h"
#include "app/export/svg_canvas.h"
#include "app/steps/scene/excerpt.h"
#include "app/steps/scene/finding_text.h"
#include "app/steps/scene/legend.h"
#include "app/steps/scene/scene_builder.h"
#include "app/steps/scene/scene_painter.h"
#include "core/base/error.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>

// Resources in a static library are linked only if something names them, outside any namespace.
static void linkWebPageResources() {
    Q_INIT_RESOURCE(web_page);
}

namespace strideview {
namespace {

qint64 whole(std::size_t number) {
    return static_cast<qint64>(number);
}

QString resource(const QString& name) {
    linkWebPageResources();
    QFile file(":/export/" + name);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error("this build lacks its resource " + name.toStdString());
    }
    return QString::fromUtf8(file.readAll());
}

/// Most of a picture is as it was a step before, so each mark is stored once.
class Pictures {
public:
    Pictures(const ExportRequest& request, const Geometry& geometry)
        : m_request(request), m_geometry(geometry) {}

    /// `focus` has the top and bottom of the one or two bands to scroll to, and `marks` has pairs
    /// of a first number and a count.
    QJsonObject add(const FrameState& state, HiddenParts hidden) {
        const Plan& plan = *m_request.plan;
        const Step step = plan.trace().step(state.position.step);
        const MemoryView view{plan, m_geometry, state, excerptAround(plan, m_geometry, step, state),
                              hidden};
        // Every part of a long picture is drawn at its own place, so that parts share their marks.
        const QRectF area(0, view.excerpt.spans.front().top, m_geometry.size().width(),
                          view.excerpt.height());
        const SvgDrawing drawing = drawSvg(area.size(), [&](QPainter& painter) {
            paintMemory(painter, area, view, m_request.theme);
        });
        QJsonArray focus;
        const std::vector<std::size_t> wanted = bandsOfInterest(plan, step, state);
        for (const std::size_t index :
             std::span(wanted).first(std::min<std::size_t>(wanted.size(), 2))) {
            const BandFrame& band = m_geometry.bands()[index];
            focus << band.top - area.top() << band.bottom - area.top() + panelHeaderHeight;
        }
        return {{"top", area.top()},
                {"height", area.height()},
                {"partial", !view.excerpt.whole},
                {"focus", focus},
                {"marks", runsOf(drawing.marks)}};
    }

    /// Returns an <svg> element.
    [[nodiscard]] QString arrays(const PageExport& shown) const {
        const double width = std::max(m_geometry.size().width(), 760.0);
        return drawSvg(PagePicture::sizeOfBody(shown, width),
                       [&](QPainter& painter) {
                           PagePicture::paintBody(painter, shown, width, m_request.theme);
                       })
            .element("The whole arrays")
            // Its clips must not be taken for those of the picture of memory.
            .replace("id='clip", "id='arrays")
            .replace("='url(#clip", "='url(#arrays");
    }

    [[nodiscard]] QJsonArray marks() const { return QJsonArray::fromStringList(m_marks); }

private:
    QJsonArray runsOf(const QStringList& marks) {
        std::vector<std::pair<qsizetype, qsizetype>> runs;
        for (const QString& mark : marks) {
            const qsizetype number = m_numbers.value(mark, m_marks.size());
            if (number == m_marks.size()) {
                m_numbers.insert(mark, number);
                m_marks << mark;
            }
            if (runs.empty() || runs.back().first + runs.back().second != number) {
                runs.emplace_back(number, 0);
            }
            ++runs.back().second;
        }
        QJsonArray pairs;
        for (const auto& [first, count] : runs) {
            pairs << first << count;
        }
        return pairs;
    }

    const ExportRequest& m_request;
    const Geometry& m_geometry;
    QStringList m_marks;
    QHash<QString, qsizetype> m_numbers;
};

QJsonArray proseOf(const QString& text) {
    return text.isEmpty() ? QJsonArray() : QJsonArray::fromStringList(splitAtCode(text));
}

QJsonObject jsonOf(const Finding& finding) {
    QJsonArray rows;
    for (const auto& [heading, text] : findingRows(finding)) {
        if (!text.isEmpty()) {
            rows.append(QJsonArray{heading, printable(text)});
        }
    }
    return {{"error", finding.severity == Severity::Error},
            {"title", printable(findingTitle(finding))},
            {"kind", printable(findingKind(finding))},
            {"file", printable(finding.place.file)},
            {"line", whole(finding.place.line)},
            {"rows", rows}};
}

QJsonObject jsonOf(const Remark& remark) {
    QJsonArray choices;
    for (const QString& choice : remark.choices) {
        choices.append(proseOf(choice));
    }
    return {{"text", proseOf(remark.text)},
            {"question", proseOf(remark.question)},
            {"choices", choices},
            {"answer", remark.answer.value_or(-1)}};
}

/// Each line is its text, then the start, length and kind of each token.
QJsonObject jsonOf(const Listing& listing) {
    QJsonArray lines;
    for (const auto& [text, tokens] : listing.lines) {
        QJsonArray line{text};
        for (const Token& token : tokens) {
            line << token.start << token.length << static_cast<int>(token.kind);
        }
        lines.append(line);
    }
    return {{"name", listing.name}, {"lines", lines}};
}

template <class Item>
QJsonArray jsonOf(const std::vector<Item>& items) {
    QJsonArray all;
    for (const Item& item : items) {
        all.append(jsonOf(item));
    }
    return all;
}

QJsonObject jsonOf(const ShownStep& shownStep, Pictures& pictures, bool worksheet) {
    QJsonObject json{{"step", whole(shownStep.state.position.step + 1)},
                     {"name", shownStep.name()},
                     {"fold", shownStep.fold},
                     {"section", shownStep.section},
                     {"call", shownStep.call},
                     {"result", shownStep.result},
                     {"caption", shownStep.caption},
                     {"source", whole(shownStep.listing)},
                     {"line", whole(shownStep.line)},
                     {"output", shownStep.output},
                     {"findings", jsonOf(shownStep.findings)},
                     {"remarks", jsonOf(shownStep.remarks)}};
    if (shownStep.asks()) {
        json["before"] = pictures.add(shownStep.state, {worksheet, true});
    }
    if (shownStep.arrays) {
        json["arrays"] = pictures.arrays(*shownStep.arrays);
    }
    json["picture"] = pictures.add(shownStep.state, {worksheet, false});
    return json;
}

QString legendOf(const ExportRequest& request) {
    QString items;
    for (const LegendEntry& entry : legendEntries(request.plan.get(), request.theme)) {
        const SvgDrawing sample = drawSvg(legendSwatch + QSizeF(8, 4), [&](QPainter& painter) {
            entry.paint(painter, {{4, 2}, legendSwatch});
        });
        items += QString("<li><span aria-hidden='true'>%1</span>%2</li>")
                     .arg(sample.element(), entry.text.toHtmlEscaped());
    }
    return items;
}

/// The panels' names alone, which stay while a long picture scrolls under them.
QString headerOf(const ExportRequest& request, const Geometry& geometry) {
    const QSizeF size(geometry.size().width(), panelHeaderHeight);
    return drawSvg(size,
                   [&](QPainter& painter) {
                       paintPanels(painter, {0, 0, size.width(), 2 * size.height()},
                                   geometry.divide(),
                                   QString::fromStdString(request.plan->trace().header().device),
                                   request.theme);
                   })
        .element();
}

QString styleOf(const Theme& theme, double pictureWidth) {
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"window", theme.window},      {"bar", theme.bar},
        {"border", theme.border},      {"text", theme.text},
        {"quiet", theme.quietText},    {"accent", theme.accent},
        {"on-accent", theme.onAccent}, {"accent-tint", theme.accentTint},
        {"danger", theme.danger},      {"danger-tint", theme.dangerTint},
        {"warning", theme.moved},      {"success", theme.success}};
    QString style = QString(":root { color-scheme: %1; --picture: %2px;")
                        .arg(theme.window.lightness() < 128 ? "dark" : "light")
                        .arg(pictureWidth);
    for (const auto& [name, colour] : colours) {
        style += QString(" --%1: %2;").arg(name, colour.name());
    }
    style += " }\n";
    for (int kind = 0; kind <= static_cast<int>(TokenKind::Comment); ++kind) {
        style += QString(".token%1 { color: %2; }\n")
                     .arg(kind)
                     .arg(tokenColour(static_cast<TokenKind>(kind), theme).name());
    }
    return style + resource("page.css");
}

} // namespace

QByteArray webPageOf(const ExportRequest& request, ExportResult& result, const Progress& progress) {
    const Storyboard board = storyboardOf(request, progress.part(0, 0.05));
    // What a laptop has beside the source.
    const Geometry geometry = geometryWithin(request, 1020);
    Pictures pictures(request, geometry);
    QJsonArray shownSteps;
    for (const ShownStep& shownStep : board.shownSteps) {
        progress.part(0.05, 1).report(shownSteps.size(), board.shownSteps.size());
        shownSteps.append(jsonOf(shownStep, pictures, request.worksheet));
    }
    const QJsonObject data{{"steps", whole(request.plan->trace().stepCount())},
                           {"start", whole(request.state.position.step + 1)},
                           {"width", geometry.size().width()},
                           {"notices", QJsonArray::fromStringList(board.notices)},
                           {"sources", jsonOf(board.listings)},
                           {"tableaux", shownSteps},
                           {"marks", pictures.marks()}};
    // Without a '<', nothing in the JSON can end its script element.
    const QString json = QString::fromUtf8(QJsonDocument(data).toJson(QJsonDocument::Compact))
                             .replace(u'<', "\\u003c");
    const QString script = resource("page.js");
    const QString scriptHash =
        QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    result = board.result;
    result.size = geometry.size().toSize();
    // One call, so that no text is searched for placeholders.
    return resource("page.html")
        .arg(board.title.toHtmlEscaped(),
             ((request.worksheet ? "Worksheet · " : "") + board.subtitle).toHtmlEscaped(),
             scriptHash, styleOf(request.theme, geometry.size().width()),
             headerOf(request, geometry), SvgDrawing::rootStyle(), legendOf(request), json, script)
        .toUtf8();
}

} // namespace strideview
