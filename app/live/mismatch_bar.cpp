#include "app/live/mismatch_bar.h"

#include "app/jobs/own_kernel/mismatches.h"
#include "app/look/widgets.h"

#include <QBoxLayout>
#include <QStyle>

namespace strideview {

MismatchBar::MismatchBar(QWidget* parent)
    : QFrame(parent), m_sign(makeLabel()), m_summary(makeLabel()) {
    setProperty("role", "card");
    m_summary->setObjectName("mismatchSummary");
    m_summary->setWordWrap(true);
    m_summary->setMinimumWidth(1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->setSpacing(4);
    row->addWidget(m_sign);
    row->addWidget(m_summary, 1);
    m_open = addButton("Reference…", "openReference", "Open a file that has the right result");
    m_worst = addButton("Worst", "worstCell", "Go to the cell that differs the most (W)");
    m_next = addButton("Next", "nextCell", "Go to the next cell that differs (N)");
    m_why =
        addButton("Why?", "whyCell",
                  "The thread, the line and the operands behind the selected cell, or else behind "
                  "the worst one (Y)");
    m_why->setProperty("role", "primary");
    connect(m_open, &QToolButton::clicked, this, &MismatchBar::referenceWanted);
    connect(m_worst, &QToolButton::clicked, this, [this] { emit jumpWanted(Jump::Worst); });
    connect(m_next, &QToolButton::clicked, this, [this] { emit jumpWanted(Jump::Next); });
    connect(m_why, &QToolButton::clicked, this, &MismatchBar::whyWanted);
}

QToolButton* MismatchBar::addButton(const QString& text, const char* name,
                                    const QString& description) {
    QToolButton* button = makeButton(text, name, description);
    button->setProperty("role", "outlined");
    button->setStyleSheet("padding: 3px 8px;");
    layout()->addWidget(button);
    return button;
}

void MismatchBar::follow(const Readings& readings, bool hasReference, bool inColour,
                         bool selected) {
    const bool compared = hasReference && readings.mismatches;
    const bool wrong = compared && readings.mismatches->count > 0;
    std::string text = hasReference
                           ? readings.obstacleToComparing
                           : "click a cell to ask why it has its value, or open a reference";
    if (compared) {
        text = summaryOf(mismatchesOf(*readings.mismatches, readings.shapeCompared,
                                      readings.cellsCompared),
                         {inColour ? "channel" : "slice", "row", "column"}) +
               (wrong ? "" : " the reference");
    }
    // A new run has no readings for a moment, in which the bar must not flicker.
    if (!text.empty()) {
        m_summary->setText(asSentence(qtText(text)) + ".");
        m_sign->setText(wrong ? "✗ " : compared ? "✓ " : "");
        m_sign->setProperty("role", wrong ? "wrong" : "right");
        style()->polish(m_sign);
        m_open->setVisible(!hasReference);
        m_worst->setVisible(wrong);
        m_next->setVisible(wrong);
    }
    m_why->setEnabled(selected || wrong);
}

} // namespace strideview
