#pragma once

#include <QFrame>
#include <array>

class QLabel;
class QToolButton;

namespace strideview {

class Playhead;

/// The finding on show, with the call that raised it. It takes the caption card's place.
class FindingCard : public QFrame {
    Q_OBJECT

public:
    explicit FindingCard(Playhead& playhead, QWidget* parent = nullptr);

    /// Whether the user has traded the explanation for the launch's threads.
    [[nodiscard]] bool threadsWanted() const;
    void toggleThreads();

signals:
    void threadsToggled();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        QLabel* heading;
        QLabel* text;
    };

    void tell();

    Playhead& m_playhead;
    QLabel* m_title;
    QLabel* m_kind;
    QWidget* m_pager;
    QLabel* m_page;
    QToolButton* m_previous;
    QToolButton* m_next;
    QToolButton* m_threads;
    Row m_call{};
    QLabel* m_result;
    std::array<Row, 4> m_rows{};
};

} // namespace strideview
