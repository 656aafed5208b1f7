#pragma once

#include "core/trace/step.h"

#include <QFrame>

class QLabel;
class QListWidget;

namespace strideview {

class Playhead;
class ThreadPicker;

/// At a program's launch: one thread's loads and stores in order or, once a cell is selected, the
/// threads that touch it. It follows a thread only while it is open.
class LaunchPanel : public QFrame {
    Q_OBJECT

public:
    explicit LaunchPanel(Playhead& playhead, QWidget* parent = nullptr);

    /// It opens on the thread of the finding on show, or else on the first.
    void setOpen(bool open);
    /// Picks the next access in the list, or with -1 the one before.
    void pickNeighbour(int direction);

signals:
    void lineWanted(const strideview::SourcePlace& place);

private:
    void refresh();
    void fillList(const Launch& launch, std::vector<std::size_t> accesses, bool ofCell);
    void pickRow(int row);

    Playhead& m_playhead;
    QWidget* m_controls;
    ThreadPicker* m_picker;
    QListWidget* m_list;
    QLabel* m_summary;
    QLabel* m_coverage;
    /// The list's rows, as places in Launch::accesses.
    std::vector<std::size_t> m_listed;
    bool m_listsCell = false;
};

} // namespace strideview
