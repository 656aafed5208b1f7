#pragma once

#include "app/look/view.h"

class QStackedLayout;

namespace strideview {

class Gallery;
class LessonPlayer;
struct ExportRequest;
struct Lesson;

/// The gallery, or the lesson that was picked from it. It has no use for a matrix or a side bar.
class LessonsView : public View {
    Q_OBJECT

public:
    explicit LessonsView(QWidget* parent = nullptr);

    void showLesson(std::shared_ptr<const Lesson> lesson);
    void showGallery();
    /// Only while a lesson is open.
    void setPresenting(bool presenting);

    [[nodiscard]] LessonPlayer& player() const { return *m_player; }
    [[nodiscard]] BackgroundJob& galleryJob() const;
    [[nodiscard]] QString title() const;
    /// The stage on show, with its narration. Without a plan if there is none.
    [[nodiscard]] ExportRequest exportRequest() const;

    [[nodiscard]] QWidget* sidePanel() const override { return nullptr; }
    [[nodiscard]] QString status() const override;
    bool handleKey(const QKeyEvent& event) override;
    [[nodiscard]] std::function<QImage()> pictureMaker() override;

signals:
    void presentingChanged(bool presenting);
    /// The user wants this source in the editor.
    void programWanted(const QString& source);

protected:
    void rebuild() override {}
    void hideEvent(QHideEvent* event) override;

private:
    void showPage(QWidget* page);

    QStackedLayout* m_pages;
    Gallery* m_gallery;
    LessonPlayer* m_player;
    /// Black, for when the room is to look at the lecturer.
    QWidget* m_blank;
    bool m_presenting = false;
};

} // namespace strideview
