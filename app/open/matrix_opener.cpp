#include "app/open/matrix_opener.h"

#include "app/jobs/load_job.h"

#include <QFileInfo>
#include <QWidget>

namespace strideview {

MatrixOpener::MatrixOpener(BackgroundJob& job, QWidget* window) : QObject(window), m_job(job) {}

void MatrixOpener::addCommands(QMenu& /*menu*/) {}

QString MatrixOpener::patterns() {
    return "*.csv *.tsv *.txt *.npy";
}

void MatrixOpener::open(const QString& path, std::optional<ElementType> type,
                        const ReadOptions& options) {
    const QString name = QFileInfo(path).fileName();
    const auto load = [path, type, options](const Progress& progress) {
        return loadMatrix(path, type, progress, options);
    };
    m_job.start("Loading " + name, load, [this, path, name](LoadedMatrix loaded) {
        emit opened(
            {{name, std::make_shared<const Matrix>(std::move(loaded.matrix))}, path, loaded.notes});
    });
}

} // namespace strideview
