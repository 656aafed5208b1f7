#pragma once

#include "app/jobs/background_job.h"
#include "app/jobs/source.h"
#include "core/formats/read_options.h"

#include <optional>

class QAction;
class QMenu;

namespace strideview {

struct ArrayEntry;
struct LoadedMatrix;

struct OpenedMatrix {
    Source source;
    /// Empty if it came from no file.
    QString path;
    std::vector<std::string> notes;
    /// With the user's answers.
    ReadOptions reading{};
    /// The slices are the red, green, blue and perhaps alpha channels of one picture.
    bool colour = false;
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
    struct Request;

    [[nodiscard]] QWidget* window() const;
    void start(const Request& request);
    void finish(const Request& request, LoadedMatrix loaded);
    void askForArray(const Request& request, const std::vector<ArrayEntry>& arrays);
    void askForRawFormat(const Request& request);
    void offerRagged(const Request& request, const QString& problem);
    void paste();
    void chooseFolder();
    void chooseDump();

    BackgroundJob& m_job;
    QAction* m_reopen;
    /// Asks again what the latest file left open.
    std::function<void()> m_askAgain;
    /// Dumps tend to come in series, so the dialog starts from the one before.
    RawFormat m_rawFormat;
    QString m_folder;
};

} // namespace strideview
