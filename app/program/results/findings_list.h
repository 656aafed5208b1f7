#pragma once

#include "app/program/results/run_report.h"

#include <QListWidget>

namespace strideview {

/// The entries of a RunReport, one to a row.
class FindingsList : public QListWidget {
    Q_OBJECT

public:
    explicit FindingsList(QWidget* parent = nullptr);

    void setReport(const RunReport& report);
    /// Does not count as a pick.
    void select(std::optional<std::size_t> entry);

signals:
    void picked(std::size_t entry);
    /// The user wants to edit the line of the entry that was picked.
    void editWanted();

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace strideview
