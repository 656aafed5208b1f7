#include "app/steps/finding_card.h"

#include "app/look/glyph_button.h"
#include "app/look/widgets.h"
#include "app/steps/playhead.h"
#include "app/steps/scene/finding_text.h"
#include "core/trace/narration.h"

#include <QGridLayout>
#include <QPainter>

namespace strideview {
namespace {

class Title : public ElidedLabel {
public:
    explicit Title(const Playhead& playhead) : ElidedLabel("title"), m_playhead(playhead) {
        setMinimumHeight(24);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (const Finding* finding = m_playhead.frame().finding(m_playhead.step())) {
            QPainter painter(this);
            paintFindingTitle(painter, rect(), *finding, Theme::current());
        }
    }

private:
    const Playhead& m_playhead;
};

/// A launch that was refused, or recorded on a real GPU, has none to follow.
bool hasThreads(const Step& step) {
    return step.launch && !step.launch->accesses.empty();
}

} // namespace

FindingCard::FindingCard(Playhead& playhead, QWidget* parent)
    : QFrame(parent),
      m_playhead(playhead),
      m_title(new Title(playhead)),
      m_kind(makeLabel({}, "quiet")),
      m_pager(new QWidget),
      m_page(makeLabel({}, "quiet")),
      m_previous(named(new GlyphButton(Glyph::Previous), "previousFinding",
                       "The finding before, in this step")),
      m_next(named(new GlyphButton(Glyph::Next), "nextFinding", "The next finding of this step")),
      m_threads(makeButton("Threads", "findingThreads", "Follow the thread at fault (T)")),
      m_result(makeLabel({}, "quiet")) {
    setObjectName("findingCard");
    m_title->setObjectName("findingTitle");
    m_kind->setObjectName("findingKind");
    m_previous->setFixedSize(26, 26);
    m_next->setFixedSize(26, 26);
    m_threads->setCheckable(true);
    m_threads->setProperty("role", "outlined");
    auto* pager = new QHBoxLayout(m_pager);
    pager->setContentsMargins(0, 0, 0, 0);
    pager->setSpacing(0);
    pager->addWidget(m_previous);
    pager->addWidget(m_page);
    pager->addWidget(m_next);
    auto* top = new QHBoxLayout;
    top->setSpacing(10);
    top->addWidget(m_title, 1);
    top->addWidget(m_kind);
    top->addWidget(m_pager);
    top->addWidget(m_threads);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 6, 12, 8);
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->addLayout(top, 0, 0, 1, 3);
    m_call = {makeLabel({}, "heading"), makeLabel({}, "code")};
    m_call.text->setObjectName("findingCall");
    m_call.text->setWordWrap(true);
    m_call.text->setMinimumWidth(1);
    grid->addWidget(m_call.heading, 1, 0, Qt::AlignTop);
    grid->addWidget(m_call.text, 1, 1);
    grid->addWidget(m_result, 1, 2, Qt::AlignTop);
    constexpr std::array names{"findingWhat", "findingWhy", "findingOnGpu", "findingFix"};
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index] = {makeLabel({}, "heading"), makeLabel()};
        row.text->setObjectName(names[index]);
        row.text->setWordWrap(true);
        row.text->setMinimumWidth(1); // a long word must not widen the window
        grid->addWidget(row.heading, static_cast<int>(index) + 2, 0, Qt::AlignTop);
        grid->addWidget(row.text, static_cast<int>(index) + 2, 1, 1, 2);
    }
    hide();

    connect(m_previous, &QToolButton::clicked, this,
            [&playhead] { playhead.showFinding(playhead.finding().value_or(0) - 1); });
    connect(m_next, &QToolButton::clicked, this,
            [&playhead] { playhead.showFinding(playhead.finding().value_or(0) + 1); });
    connect(m_threads, &QToolButton::toggled, this, [this] {
        tell();
        emit threadsToggled();
    });
    connect(&playhead, &Playhead::findingChanged, this, &FindingCard::tell);
    // The threads take the place of the why and the fix, which a new run's finding must show.
    connect(&playhead, &Playhead::planChanged, this, [this] {
        const QSignalBlocker quiet(m_threads);
        m_threads->setChecked(false);
    });
}

bool FindingCard::threadsWanted() const {
    return m_threads->isChecked() && hasThreads(m_playhead.step());
}

void FindingCard::toggleThreads() {
    if (m_playhead.finding() && hasThreads(m_playhead.step())) {
        m_threads->toggle();
    }
}

void FindingCard::tell() {
    const Step& step = m_playhead.step();
    const Finding* finding = m_playhead.frame().finding(step);
    if (finding == nullptr) {
        return;
    }
    const std::size_t nth = m_playhead.frame().nthFinding;
    m_title->setText(findingTitle(*finding));
    m_kind->setText(findingKind(*finding));
    m_pager->setVisible(step.findings.size() > 1);
    m_page->setText(QString("%1 of %2").arg(nth + 1).arg(step.findings.size()));
    m_previous->setEnabled(nth > 0);
    m_next->setEnabled(nth + 1 < step.findings.size());
    m_threads->setVisible(hasThreads(step));

    const Narration narration =
        narrate(m_playhead.plan()->trace(), step, {}, m_playhead.position().step);
    m_call.heading->setText(callHeading(step));
    m_call.text->setText(qtText(narration.call));
    m_result->setText(qtText(narration.result).section(" · ", 0, 0));
    const auto rows = findingRows(*finding);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const bool shown = !rows[index].text.isEmpty() && (index == 0 || !threadsWanted());
        m_rows[index].heading->setText(rows[index].heading);
        m_rows[index].text->setText(rows[index].text);
        m_rows[index].heading->setVisible(shown);
        m_rows[index].text->setVisible(shown);
    }
    update();
}

void FindingCard::paintEvent(QPaintEvent* /*event*/) {
    if (const Finding* finding = m_playhead.frame().finding(m_playhead.step())) {
        QPainter painter(this);
        paintFindingFrame(painter, QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), *finding,
                          Theme::current());
    }
}

} // namespace strideview
