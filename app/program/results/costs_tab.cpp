#include "app/program/results/costs_tab.h"

#include "app/export/svg_canvas.h"
#include "app/look/dialogs.h"
#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "app/program/results/costs_change.h"
#include "app/program/results/costs_views.h"
#include "app/steps/costs/costs_picture.h"
#include "app/steps/costs/table_drawing.h"
#include "app/steps/costs/warp_drawing.h"
#include "app/steps/playhead.h"
#include "app/steps/scene/picture.h"
#include "core/base/text.h"
#include "core/formats/output_file.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScrollBar>
#include <QStatusBar>

namespace strideview {
namespace {

void saveCostsPicture(const CostsPicture& picture, const Theme& theme, const QString& path,
                      bool svg) {
    if (!svg) {
        savePng(picture.image(theme), path);
        return;
    }
    OutputFile file(path);
    const QByteArray bytes =
        "<?xml version='1.0' encoding='UTF-8'?>\n" +
        drawSvg(picture.size(), [&](QPainter& painter) { picture.paint(painter, theme); })
            .element("The costs of a launch")
            .toUtf8();
    file.write(std::as_bytes(std::span(bytes.constData(), bytes.size())));
    file.commit();
}

} // namespace

CostsTab::CostsTab(Playhead& playhead, QWidget* parent)
    : QWidget(parent),
      m_playhead(playhead),
      m_title(new ElidedLabel("code")),
      m_stepLabel(makeLabel({}, "quiet")),
      m_previous(named(new GlyphButton(Glyph::Previous), "previousLaunch", "The launch before")),
      m_next(named(new GlyphButton(Glyph::Next), "nextLaunch", "The next launch")),
      m_export(makeButton("Export ▾", "exportCosts", "Save the table and a warp as a picture")),
      m_rows(new CostsRowsView(m_table)),
      m_warp(new CostsDrawingView("costsWarp")),
      m_summary(new CostsDrawingView("costsSummary")) {
    setContentsMargins(6, 2, 2, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(makeHeader());
    layout->addWidget(m_rows, 1);
    layout->addWidget(m_warp);
    layout->addWidget(m_summary);
    layout->addStretch();
    connect(m_rows, &CostsRowsView::pickWanted, this, &CostsTab::pick);
    connect(&playhead, &Playhead::planChanged, this, &CostsTab::takePlan);
    connect(&playhead, &Playhead::moved, this, &CostsTab::follow);
    connect(&m_exporting, &BackgroundJob::failed, this, &CostsTab::failed);
}

QLayout* CostsTab::makeHeader() {
    m_title->setObjectName("costsLaunch");
    m_stepLabel->setObjectName("costsStep");
    m_export->setPopupMode(QToolButton::InstantPopup);
    m_export->setProperty("role", "compact");
    m_export->setMenu(new QMenu(m_export));
    for (const QString format : {"PNG", "SVG"}) {
        QAction* action = m_export->menu()->addAction("Costs as " + format + "…");
        action->setObjectName("costsAs" + format);
        connect(action, &QAction::triggered, this,
                [this, format] { exportAs(format + " image", format.toLower()); });
    }
    connect(m_previous, &QToolButton::clicked, this, [this] { goToLaunch(-1); });
    connect(m_next, &QToolButton::clicked, this, [this] { goToLaunch(1); });
    auto* row = new QHBoxLayout;
    row->setContentsMargins(9, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(m_title, 1);
    row->addSpacing(8);
    row->addWidget(m_stepLabel);
    row->addSpacing(4);
    for (QToolButton* button : {m_previous, m_next}) {
        button->setFixedSize(24, 26);
        row->addWidget(button);
    }
    row->addWidget(m_export);
    return row;
}

void CostsTab::forgetRuns() {
    m_plan = m_lastRun = m_beforeEdit = nullptr;
    m_read = false;
    follow();
}

void CostsTab::takePlan() {
    const std::shared_ptr<const Plan>& plan = m_playhead.plan();
    if (!plan || plan->trace().header().sources.empty()) {
        return;
    }
    // "View as" makes a new plan of the same run.
    if (m_plan && &m_plan->trace() != &plan->trace()) {
        m_lastRun = m_plan;
        if (m_plan->trace().header().sources != plan->trace().header().sources) {
            m_beforeEdit = m_plan;
        }
    }
    m_plan = plan;
    m_read = false;
    follow();
}

void CostsTab::showEvent(QShowEvent* /*event*/) {
    follow();
}

void CostsTab::follow() {
    if (!isVisible()) {
        return;
    }
    const bool pictured = m_plan && m_plan == m_playhead.plan();
    const std::optional<std::size_t> step =
        pictured ? nearestLaunch(m_plan->trace(), m_playhead.position().step) : std::nullopt;
    if (!std::exchange(m_read, true) || step != m_step) {
        readLaunch(step);
    }
    showHeader();
}

void CostsTab::readLaunch(std::optional<std::size_t> step) {
    const std::optional<CostsRow> picked =
        m_picked ? std::optional(m_table.rows[*m_picked]) : std::nullopt;
    Step call = step ? m_plan->trace().step(*step) : Step();
    m_step = step;
    m_call = qtText(call.function);
    m_launch = std::move(call.launch).value_or(Launch());
    m_table = step ? costsTableOf(m_plan->trace(), m_launch) : CostsTable();
    if (!step) {
        m_table.verdict = m_plan ? "This run has launched no kernel, so there is nothing to count."
                                 : "Run the program to see what each access of its kernels costs.";
    }
    m_comparison = comparison();
    // The same access stays picked, so that its warp can be watched from launch to launch.
    const auto same = std::ranges::find_if(m_table.rows, [&](const CostsRow& row) {
        return picked && row.line == picked->line && row.access == picked->access;
    });
    showPick(same == m_table.rows.end()
                 ? std::nullopt
                 : std::optional(static_cast<std::size_t>(same - m_table.rows.begin())));
}

QString CostsTab::comparison() const {
    const auto since = [this](const std::shared_ptr<const Plan>& earlier) {
        return earlier && m_step ? costsChangeSince(earlier->trace(), m_plan->trace(), *m_step)
                                 : std::nullopt;
    };
    // The same source may have run with other arguments or input.
    if (const auto change = m_lastRun != m_beforeEdit ? since(m_lastRun) : std::nullopt;
        change && change->differs) {
        return "In the last run: " + change->text + u'.';
    }
    const std::optional<CostsChange> change = since(m_beforeEdit);
    return change ? "Before your last edit: " + change->text + u'.' : QString();
}

void CostsTab::showHeader() {
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_title, m_stepLabel, m_previous, m_next}) {
        part->setVisible(m_step.has_value());
    }
    m_export->setVisible(!m_table.rows.empty());
    if (m_step) {
        const std::vector<std::size_t>& launches = m_plan->trace().launchSteps();
        m_title->setText(m_call);
        m_stepLabel->setText((m_step == m_playhead.position().step ? "step " : "nearest: step ") +
                             qtText(grouped(*m_step + 1)));
        m_previous->setEnabled(launches.front() < m_playhead.position().step);
        m_next->setEnabled(launches.back() > m_playhead.position().step);
    }
}

void CostsTab::showPick(std::optional<std::size_t> row) {
    m_picked = row;
    m_rows->refresh(row); // first, as a resize would go by the row that was picked in another table
    m_rows->setVisible(!m_table.rows.empty());
    m_rows->setMaximumHeight(
        CostsRowsView::heightFor(std::min<std::size_t>(m_table.rows.size(), 1000)));
    CostsDrawingView::Draw warp;
    if (row && m_launch.costs) {
        warp = [this, access = m_launch.costs->accesses[*row]](double width) {
            return drawWarp(m_launch, access, width);
        };
    }
    m_warp->setDraw(warp);
    // The warp takes the place of the totals and the verdict, so that the source keeps some room.
    m_summary->setDraw([this](double width) {
        return m_picked ? drawCostsCaveats(m_table, width, m_comparison)
                        : drawCostsSummary(m_table, width, m_comparison);
    });
    emit heightWanted();
}

void CostsTab::pick(std::optional<std::size_t> row) {
    // The rows are squeezed until the tab has grown, which must not scroll them under the pointer.
    const int scrolled = m_rows->verticalScrollBar()->value();
    showPick(row);
    layout()->activate();
    m_rows->verticalScrollBar()->setValue(scrolled);
    m_rows->refresh(row);
    if (row && m_launch.costs) {
        emit lineWanted(m_launch.costs->accesses[*row].place);
    }
}

int CostsTab::wantedHeight() const {
    const int header = m_export->sizeHint().height() + 8;
    const std::size_t rows = std::clamp<std::size_t>(m_table.rows.size(), 4, m_picked ? 4 : 7);
    return m_table.rows.empty()
               ? 0
               : header + CostsRowsView::heightFor(rows) + m_warp->height() + m_summary->height();
}

void CostsTab::goToLaunch(int direction) {
    const std::vector<std::size_t>& launches = m_plan->trace().launchSteps();
    const std::size_t step = m_playhead.position().step;
    const auto launch = direction > 0 ? std::ranges::upper_bound(launches, step)
                                      : std::prev(std::ranges::lower_bound(launches, step));
    m_playhead.seek({*launch});
}

void CostsTab::exportAs(const QString& kind, const QString& suffix) {
    if (!m_step) {
        return;
    }
    // A run that ends while the dialog is open must not change what is saved.
    const auto picture = std::make_shared<const CostsPicture>(
        m_plan->trace(), *m_step, CostsPictureOptions{m_picked, m_comparison});
    const QString path = askWhereToSave(this, "Export the costs", kind, suffix);
    if (path.isEmpty()) {
        return;
    }
    const bool svg = path.endsWith(".svg", Qt::CaseInsensitive) ||
                     (suffix == "svg" && !path.endsWith(".png", Qt::CaseInsensitive));
    const auto save = [picture, path, svg, theme = Theme::current()](const Progress&) {
        saveCostsPicture(*picture, theme, path, svg);
        return "  Saved " + path;
    };
    m_exporting.start("Saving the costs", save, [this](const QString& message) {
        if (auto* bar = window()->findChild<QStatusBar*>()) {
            bar->showMessage(message, 5000);
        }
    });
}

} // namespace strideview
