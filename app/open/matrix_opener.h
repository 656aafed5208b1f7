#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/source.h"
#include "core/formats/read_options.h"

#include <optional>

class QMenu;

namespace strideview {

struct OpenedMatrix {
    Source source;
    /// Empty if it came from no file.
    QString path;
    std::vector<std::string> notes;
};

/// Loads a matrix in the background, and asks the user what its file leaves open.
class MatrixOpener : public QObject {
    Q_OBJECT

public:
    /// Failures are those of `job`.
    MatrixOpener(BackgroundJob& job, QWidget* window);

    void open(const QString& path, std::optional<ElementType> type = {},
              const ReadOptions& options = {});

    /// Adds the ways to a matrix that the Open button does not offer.
    void addCommands(QMenu& menu);

    /// For a file dialog: "*.csv *.npy"
    static QString patterns();

signals:
    void opened(const strideview::OpenedMatrix& matrix);

private:
    BackgroundJob& m_job;
};

} // namespace strideview
