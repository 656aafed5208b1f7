#pragma once

#include "app/lesson/lesson_session.h"
#include "app/lesson/type_scale.h"
#include "app/steps/playhead.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QStackedWidget;

namespace strideview {

class CodePane;
class ComparePage;
class LessonBar;
class NarrationCard;
class NoticeBar;
class StepsCanvas;

/// An open lesson: it keeps the picture, the code and the narration at the session's slide.
class LessonPlayer : public QWidget {
    Q_OBJECT

public:
    explicit LessonPlayer(BackgroundJob& job);

    /// Null closes it.
    void open(std::shared_ptr<const Lesson> lesson);
    void setPresenting(bool presenting);
    bool handleKey(const QKeyEvent& event);

    [[nodiscard]] LessonSession& session() { return m_session; }
    [[nodiscard]] Playhead& playhead() { return m_playhead; }
    [[nodiscard]] StepsCanvas& canvas() const { return *m_canvas; }
    [[nodiscard]] LessonBar& bar() const { return *m_bar; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void assemble();
    void connectParts();
    [[nodiscard]] bool onSlide() const;
    /// Puts the playhead on the slide, or before it while a question is open.
    void cue(bool animated);
    void takeRun();
    void toggleCompare();
    void refresh();
    void showPoints(const QStringList& points);
    bool handlePictureKey(const QKeyEvent& event);

    LessonSession m_session;
    Playhead m_playhead;
    LessonBar* m_bar;
    NoticeBar* m_notice;
    QStackedWidget* m_pages;
    QBoxLayout* m_stepLayout = nullptr;
    CodePane* m_code;
    StepsCanvas* m_canvas;
    QWidget* m_transport;
    ComparePage* m_compare;
    QLabel* m_points;
    NarrationCard* m_card;
    /// The one that the playhead is in.
    std::shared_ptr<const StageRun> m_shown;
    TypeScale m_scale;
    bool m_comparing = false;
    /// The playhead is being moved for a slide, not by the user.
    bool m_cueing = false;
};

} // namespace strideview
