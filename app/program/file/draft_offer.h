#pragma once

#include "app/look/notice_bar.h"
#include "app/program/file/draft_file.h"

namespace strideview {

/// Offers the edits that a window left unsaved when it died, one draft after another.
class DraftOffer : public NoticeBar {
    Q_OBJECT

public:
    explicit DraftOffer(QWidget* parent = nullptr);

    /// Hands over the draft on offer, and offers the next.
    std::unique_ptr<DraftFile> take();

signals:
    void recoveryWanted();

private:
    void offerNext();

    std::unique_ptr<DraftFile> m_offered;
};

} // namespace strideview
