#pragma once

#include "app/jobs/background_job.h"
#include "app/live/frames/frame_batch.h"
#include "core/formats/read_options.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace strideview {

class MatrixOpener;
class NumberField;

/// The side panel's controls for comparing: a second file, the tolerance, and the mismatches.
class CompareOptions : public QWidget {
    Q_OBJECT

public:
    /// Edits `viewing`, which must outlive it.
    explicit CompareOptions(Viewing& viewing, QWidget* parent = nullptr);

    void chooseFile();
    void open(const QString& path, const ReadOptions& reading = {});
    /// Loads the second file.
    [[nodiscard]] BackgroundJob& job() { return m_loading; }
    void follow(const Readings& readings);

signals:
    void changed();
    void referenceChanged();
    /// The path is empty when the reference has been closed.
    void fileChanged(const QString& path, const strideview::ReadOptions& reading);
    void jumpWanted(strideview::Jump jump);
    void complained(const QString& message);
    void noted(const QString& note);

private:
    QWidget* makeDetails();
    void setReference(std::shared_ptr<const Matrix> matrix, const QString& name);
    void readTolerance();

    Viewing& m_viewing;
    BackgroundJob m_loading;
    MatrixOpener* m_opener;
    QString m_folder;
    QToolButton* m_choose;
    QLabel* m_name;
    QToolButton* m_close;
    NumberField* m_absolute;
    NumberField* m_relative;
    QLabel* m_count;
    QList<QToolButton*> m_jumps;
    QWidget* m_details;
};

} // namespace strideview
