#pragma once

#include "app/jobs/background_job.h"
#include "app/live/frames/frame_batch.h"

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

    void open(const QString& path);
    /// Loads the second file.
    [[nodiscard]] BackgroundJob& job() { return m_loading; }
    void follow(const Readings& readings);

signals:
    void changed();
    void referenceChanged();
    void jumpWanted(strideview::Jump jump);
    void complained(const QString& message);
    void noted(const QString& note);

private:
    QWidget* makeDetails();
    void chooseFile();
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
