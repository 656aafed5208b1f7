#include "app/program/file/draft_offer.h"

#include <QToolButton>

namespace strideview {

DraftOffer::DraftOffer(QWidget* parent) : NoticeBar("draftOffer", parent) {
    connect(addButton("Recover", "recoverDraft", "Open the program with those edits"),
            &QToolButton::clicked, this, &DraftOffer::recoveryWanted);
    connect(addButton("Discard", "discardDraft", "Delete those edits"), &QToolButton::clicked, this,
            [this] { take()->remove(); });
    connect(addButton("Later", "keepDraft", "Ask again at the next start"), &QToolButton::clicked,
            this, &QWidget::hide);
    offerNext();
}

std::unique_ptr<DraftFile> DraftOffer::take() {
    std::unique_ptr<DraftFile> taken = std::move(m_offered);
    offerNext();
    return taken;
}

void DraftOffer::offerNext() {
    m_offered = DraftFile::abandoned();
    if (!m_offered) {
        setText({});
        return;
    }
    const QString& path = m_offered->draft().path;
    setText("Strideview ended with unsaved edits to " + (path.isEmpty() ? "a new program" : path) +
            ".");
}

} // namespace strideview
