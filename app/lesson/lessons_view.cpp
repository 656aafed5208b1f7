#include "app/lesson/lessons_view.h"

#include "app/export/export.h"
#include "app/lesson/gallery.h"
#include "app/lesson/lesson_bar.h"
#include "app/lesson/lesson_player.h"
#include "app/lesson/script/program_text.h"
#include "app/steps/scene/picture.h"
#include "app/steps/steps_canvas.h"

#include <QKeyEvent>
#include <QStackedLayout>

namespace strideview {

LessonsView::LessonsView(QWidget* parent)
    : View(parent),
      m_pages(new QStackedLayout(this)),
      m_gallery(new Gallery),
      m_player(new LessonPlayer(job())),
      m_blank(new QWidget) {
    m_blank->setObjectName("blank");
    m_blank->setStyleSheet("background: black;");
    m_blank->setFocusPolicy(Qt::ClickFocus);
    m_pages->addWidget(m_gallery);
    m_pages->addWidget(m_player);
    m_pages->addWidget(m_blank);
    setFocusProxy(m_gallery);

    const LessonBar& bar = m_player->bar();
    connect(m_gallery, &Gallery::picked, this, &LessonsView::showLesson);
    connect(&bar, &LessonBar::galleryWanted, this, &LessonsView::showGallery);
    connect(&bar, &LessonBar::presentToggled, this, [this] { setPresenting(!m_presenting); });
    connect(&bar, &LessonBar::editWanted, this, [this] {
        const LessonSession& session = m_player->session();
        emit programWanted(
            withSizes(session.stage().source, session.sizesOf(session.stageIndex())));
    });
    connect(&m_player->playhead(), &Playhead::planChanged, this, &View::statusChanged);
}

BackgroundJob& LessonsView::galleryJob() const {
    return m_gallery->job();
}

void LessonsView::showPage(QWidget* page) {
    m_pages->setCurrentWidget(page);
    setFocusProxy(page);
    setFocus();
    emit statusChanged();
}

void LessonsView::showLesson(std::shared_ptr<const Lesson> lesson) {
    m_player->open(std::move(lesson));
    showPage(m_player);
}

void LessonsView::showGallery() {
    setPresenting(false);
    m_player->open(nullptr);
    showPage(m_gallery);
}

void LessonsView::setPresenting(bool presenting) {
    if (presenting != m_presenting && m_player->session().lesson()) {
        m_presenting = presenting;
        showPage(m_player);
        m_player->setPresenting(presenting);
        emit presentingChanged(presenting);
    }
}

void LessonsView::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) {
        setPresenting(false);
    }
}

QString LessonsView::title() const {
    const auto& lesson = m_player->session().lesson();
    return lesson ? lesson->title : "Lessons";
}

QString LessonsView::status() const {
    return m_player->playhead().plan() ? "This program has just run on the simulated GPU" : "";
}

bool LessonsView::handleKey(const QKeyEvent& event) {
    const int key = event.key();
    if (!m_player->session().lesson() || key == Qt::Key_Shift) {
        return false;
    }
    // A clicker's two other buttons send F5 and Escape in turn, and B or a full stop.
    if (key == Qt::Key_F5 || (key == Qt::Key_Escape && m_presenting)) {
        setPresenting(!m_presenting);
    } else if (m_pages->currentWidget() == m_blank) {
        showPage(m_player);
    } else if (m_presenting && (key == Qt::Key_B || key == Qt::Key_Period)) {
        showPage(m_blank);
    } else {
        return m_player->handleKey(event);
    }
    return true;
}

ExportRequest LessonsView::exportRequest() const {
    const Playhead& playhead = m_player->playhead();
    ExportRequest request{playhead.plan(), playhead.settledFrame(), Theme::current(),
                          m_player->canvas().paddingToScale()};
    if (!request.plan) {
        return request;
    }
    const LessonSession& session = m_player->session();
    request.title =
        title() + (session.lesson()->stages.size() > 1 ? " · " + session.stage().title : "");
    for (const ResolvedSlide& slide : session.run()->slides) {
        const PosedQuestion question = slide.question.value_or(PosedQuestion());
        request.remarks.push_back(
            {slide.position.step, (QStringList{slide.say} + slide.points).join(' ').trimmed(),
             question.ask, question.choices,
             question.choices.isEmpty() ? std::nullopt
                                        : std::optional(static_cast<int>(question.rightChoice)),
             slide.position.row, slide.selection, slide.thread, slide.warpAccesses});
    }
    return request;
}

std::function<QImage()> LessonsView::pictureMaker() {
    const ExportRequest request = exportRequest();
    if (!request.plan) {
        return {};
    }
    return [request] {
        return drawPicture(*request.plan, request.state, request.paddingToScale, request.theme);
    };
}

} // namespace strideview
