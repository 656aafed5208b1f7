#pragma once

#include "app/steps/scene/scene.h"
#include "app/window/main_window.h"

namespace strideview {
class LiveController;
class Playhead;
} // namespace strideview

namespace strideview::test {

/// The real window, worked with key and mouse events. Each action waits for the jobs it starts.
class WindowDriver {
public:
    explicit WindowDriver(const WindowOptions& options = {});

    MainWindow& window() { return m_window; }
    Playhead& playhead();
    LiveController& live();

    template <class Widget = QWidget>
    Widget* find(const char* name) {
        const QList<Widget*> all = m_window.findChildren<Widget*>(name);
        if (all.isEmpty()) {
            qFatal("the window has no widget called %s", name);
        }
        // Views have controls in common.
        const auto visible = std::ranges::find_if(all, &Widget::isVisible);
        return visible != all.end() ? *visible : all.front();
    }
    QString text(const char* label);

    void settle();
    void finishAnimation();
    /// To whichever widget has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}, int times = 1);
    void click(const char* widget);
    void type(const char* spinBox, const QString& number);
    void choose(const char* comboBox, const QString& entry);
    void open(const std::string& path);
    /// To whichever widget has the focus. A line feed is the Return key.
    void typeText(const QString& text);

    /// Does `action`, and replies to the dialogs that it opens, in order: with a button's text to a
    /// question, with a path to a file dialog. Returns the questions.
    QStringList answering(QStringList replies, const std::function<void()>& action);

    Scene scene();
    /// Where the `nth` cell with this text is on the Steps canvas.
    QPoint cellPoint(const QString& text, int nth = 0);

private:
    MainWindow m_window;
};

} // namespace strideview::test
