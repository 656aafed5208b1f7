#pragma once

#include "app/look/notice_bar.h"
#include "core/program/program.h"

#include <QFileSystemWatcher>

namespace strideview {

/// Stands above the picture while that is older than the source, another file, the options, the
/// arguments or the input.
class StaleNotice : public NoticeBar {
    Q_OBJECT

public:
    explicit StaleNotice(QWidget* parent = nullptr);

    /// What the picture was made from. With no request there is nothing to grow stale.
    void setPictured(std::optional<ProgramRequest> request, std::vector<SourceFile> sources);
    /// What a run would be given now.
    void setCurrent(ProgramRequest request);
    /// The latest run gave no picture.
    void setFailed(const ProgramRequest& request, Outcome outcome);

signals:
    void runWanted(bool onGpu);

private:
    void compareHeaders();
    void refresh();

    std::optional<ProgramRequest> m_pictured;
    std::vector<SourceFile> m_sources;
    ProgramRequest m_current;
    /// The text of the latest run, if that did not compile.
    std::optional<QString> m_rejected;
    QString m_changedHeader;
    QFileSystemWatcher m_headers;
};

} // namespace strideview
