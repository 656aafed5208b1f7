#include "app/steps/launch/launch_panel.h"

#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "app/steps/launch/launch_wording.h"
#include "app/steps/launch/thread_picker.h"
#include "app/steps/playhead.h"
#include "app/style/theme.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>

namespace strideview {
namespace {

constexpr int chipHeight = 24;

class ChipDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override {
        return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 22, chipHeight};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Theme& theme = Theme::current();
        const bool picked = option.state.testFlag(QStyle::State_Selected);
        const QRectF chip = QRectF(option.rect).adjusted(0.5, 0.5, -5.5, -0.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? theme.text : theme.border);
        painter->setBrush(picked ? theme.accent : theme.window);
        painter->drawRoundedRect(chip, 6, 6);
        painter->setPen(picked ? theme.onAccent : theme.text);
        painter->setFont(option.font);
        painter->drawText(chip, Qt::AlignCenter, index.data().toString());
        painter->restore();
    }
};

QListWidget* makeChipList() {
    auto* list = new QListWidget;
    list->setObjectName("accessList");
    list->setAccessibleName("Loads and stores, in order");
    list->setFocusPolicy(Qt::TabFocus);
    list->setFlow(QListView::LeftToRight);
    list->setFrameShape(QFrame::NoFrame);
    list->setFixedHeight(chipHeight);
    list->setFont(monoFont(12));
    list->viewport()->setAutoFillBackground(false);
    list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setItemDelegate(new ChipDelegate(list));
    return list;
}

/// An access records its line but not its file. The file is taken from a finding inside the kernel
/// if there is one, and otherwise from the launch.
std::string kernelFile(const Step& step) {
    const auto inKernel = std::ranges::find_if(
        step.findings, [](const Finding& finding) { return !finding.threads.empty(); });
    return inKernel != step.findings.end() ? inKernel->place.file
                                           : step.place.value_or(SourcePlace()).file;
}

std::uint64_t firstThread(const Step& step, const FrameState& frame) {
    const Finding* finding = frame.finding(step);
    return finding != nullptr && !finding->threads.empty() ? finding->threads.front() : 0;
}

} // namespace

LaunchPanel::LaunchPanel(Playhead& playhead, QWidget* parent)
    : QFrame(parent),
      m_playhead(playhead),
      m_controls(new QWidget),
      m_picker(new ThreadPicker),
      m_list(makeChipList()),
      m_summary(new ElidedLabel("")),
      m_coverage(makeLabel({}, "quiet")) {
    setObjectName("launchPanel");
    setProperty("role", "card");
    m_summary->setObjectName("accessSummary");
    m_coverage->setObjectName("coverage");
    m_coverage->setWordWrap(true);
    auto* previous =
        named(new GlyphButton(Glyph::Previous), "previousAccess", "The access before ([)");
    auto* next = named(new GlyphButton(Glyph::Next), "nextAccess", "The next access (])");
    previous->setFixedSize(26, 26);
    next->setFixedSize(26, 26);

    auto* top = new QHBoxLayout;
    auto* heading = new ElidedLabel("heading");
    heading->setText("Follow a thread");
    top->addWidget(heading);
    top->addWidget(m_picker);
    top->addStretch();
    top->addWidget(previous);
    top->addWidget(next);
    auto* controls = new QVBoxLayout(m_controls);
    controls->setContentsMargins(0, 0, 0, 0);
    controls->setSpacing(3);
    controls->addLayout(top);
    controls->addWidget(m_list);
    controls->addWidget(m_summary);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 4, 10, 5);
    layout->setSpacing(1);
    layout->addWidget(m_controls);
    layout->addWidget(m_coverage);
    hide();

    connect(previous, &QToolButton::clicked, this, [this] { pickNeighbour(-1); });
    connect(next, &QToolButton::clicked, this, [this] { pickNeighbour(1); });
    connect(m_picker, &ThreadPicker::picked, this, [this] {
        if (const auto& launch = m_playhead.step().launch) {
            m_playhead.followThread(threadNumberOf(*launch, m_picker->index()));
        }
    });
    connect(m_list, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { pickRow(index.row()); });
    connect(m_list, &QListWidget::activated, this,
            [this](const QModelIndex& index) { pickRow(index.row()); });
    connect(&playhead, &Playhead::selectionChanged, this, &LaunchPanel::refresh);
}

void LaunchPanel::setOpen(bool open) {
    if (!open && isHidden()) {
        return;
    }
    setVisible(open);
    m_listed.clear();
    m_list->clear();
    const Step& step = m_playhead.step();
    const bool follows = open && step.launch && !step.launch->accesses.empty();
    m_controls->setVisible(follows);
    if (open) {
        m_coverage->setText(coverageText(m_playhead.plan()->trace(), step));
    }
    if (follows != m_playhead.frame().thread.has_value()) {
        m_playhead.followThread(follows ? std::optional(firstThread(step, m_playhead.frame()))
                                        : std::nullopt);
    }
    refresh();
}

void LaunchPanel::refresh() {
    const FrameState& frame = m_playhead.frame();
    const std::optional<Launch>& launch = m_playhead.step().launch;
    if (!launch || !frame.thread) {
        return;
    }
    const Plan& plan = *m_playhead.plan();
    m_picker->showThread(*launch, *frame.thread);
    if (const auto& place = frame.selection; place && frame.followsSelection && !frame.access) {
        const std::size_t bytes = plan.formOf(place->block).partAt(place->offset).bytes;
        fillList(*launch, accessesTo(*launch, place->block, place->offset, bytes), true);
        m_summary->setText(cellSummary(plan, *launch, *place, m_listed));
    } else {
        fillList(*launch, accessesBy(*launch, *frame.thread), false);
        m_summary->setText(frame.access ? accessSummary(plan, *launch, *frame.access)
                                        : threadSummary(*launch, *frame.thread, m_listed.size()));
    }
    const auto picked = std::ranges::find(m_listed, frame.access.value_or(tooLarge));
    m_list->setCurrentRow(picked == m_listed.end() ? -1
                                                   : static_cast<int>(picked - m_listed.begin()));
    if (picked != m_listed.end()) {
        m_list->scrollToItem(m_list->currentItem(), QAbstractItemView::PositionAtCenter);
    }
}

void LaunchPanel::fillList(const Launch& launch, std::vector<std::size_t> accesses, bool ofCell) {
    if (accesses == m_listed && ofCell == m_listsCell) {
        return;
    }
    m_listed = std::move(accesses);
    m_listsCell = ofCell;
    QStringList texts;
    for (const std::size_t index : m_listed) {
        const Access& access = launch.accesses[index];
        texts << kindText(access.kind) + (ofCell ? " by " + threadText(launch, access.thread)
                                                 : " " + placeText(*m_playhead.plan(), access));
    }
    m_list->clear();
    m_list->addItems(texts);
}

void LaunchPanel::pickNeighbour(int direction) {
    const int row = m_list->currentRow();
    pickRow(row < 0 && direction < 0 ? m_list->count() - 1 : row + direction);
}

void LaunchPanel::pickRow(int row) {
    const Step& step = m_playhead.step();
    if (row < 0 || row >= std::ssize(m_listed) || !step.launch) {
        return;
    }
    const std::size_t index = m_listed[static_cast<std::size_t>(row)];
    m_playhead.pickAccess(index);
    if (const std::uint32_t line = step.launch->accesses[index].line; line != 0) {
        emit lineWanted({kernelFile(step), line});
    }
}

} // namespace strideview
