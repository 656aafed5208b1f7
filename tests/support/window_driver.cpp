#include "tests/support/window_driver.h"

#include "app/live/live_view.h"
#include "app/steps/steps_canvas.h"
#include "app/steps/steps_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QTest>

namespace strideview::test {
namespace {

/// Only against a hang: no test depends on how long anything takes.
constexpr int patience = 120'000;

void replyTo(QDialog& dialog, const QString& reply) {
    if (qobject_cast<QFileDialog*>(&dialog) != nullptr) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(reply);
        dialog.accept();
        return;
    }
    for (QAbstractButton* button : dialog.findChildren<QAbstractButton*>()) {
        if (button->text().remove(u'&') == reply) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    qFatal("the dialog has no button called \"%s\"", qPrintable(reply));
}

} // namespace

WindowDriver::WindowDriver(const WindowOptions& options) : m_window(options) {
    m_window.resize(1280, 720);
    m_window.show();
    m_window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&m_window, patience));
    settle();
}

Playhead& WindowDriver::playhead() {
    return m_window.steps().playhead();
}

LiveController& WindowDriver::live() {
    return m_window.live().controller();
}

QString WindowDriver::text(const char* label) {
    return find<QLabel>(label)->text();
}

void WindowDriver::settle() {
    QCoreApplication::processEvents();
    QVERIFY(QTest::qWaitFor([this] { return !m_window.busy() && live().idle(); }, patience));
}

void WindowDriver::finishAnimation() {
    QVERIFY(QTest::qWaitFor(
        [this] {
            return playhead().frame().progress == 1 &&
                   playhead().frame().position == playhead().position();
        },
        patience));
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers, int times) {
    for (int time = 0; time < times; ++time) {
        QTest::keyClick(m_window.windowHandle(), key, modifiers);
    }
    settle();
}

void WindowDriver::click(const char* widget) {
    QWidget* target = find(widget);
    QVERIFY2(target->isVisible(), widget);
    QTest::mouseClick(m_window.windowHandle(), Qt::LeftButton, {},
                      target->mapTo(&m_window, QPoint(8, target->height() / 2)));
    settle();
}

void WindowDriver::type(const char* spinBox, const QString& number) {
    click(spinBox);
    press(Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), number);
    press(Qt::Key_Return);
}

void WindowDriver::choose(const char* comboBox, const QString& entry) {
    auto* box = find<QComboBox>(comboBox);
    const int distance = box->findText(entry) - box->currentIndex();
    for (int move = 0; move < std::abs(distance); ++move) {
        QTest::keyClick(box, distance > 0 ? Qt::Key_Down : Qt::Key_Up);
    }
    QCOMPARE(box->currentText(), entry);
    settle();
}

void WindowDriver::open(const std::string& path) {
    m_window.loader().openFile(QString::fromStdString(path));
    settle();
}

void WindowDriver::typeText(const QString& text) {
    for (const QChar character : text) {
        if (character == u'\n') {
            QTest::keyClick(m_window.windowHandle(), Qt::Key_Return);
        } else {
            QTest::keyClick(m_window.windowHandle(), character.toLatin1());
        }
    }
    settle();
}

QStringList WindowDriver::answering(QStringList replies, const std::function<void()>& action) {
    QStringList questions;
    QTimer user;
    QObject::connect(&user, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            if (const auto* box = qobject_cast<QMessageBox*>(dialog)) {
                questions << box->text();
            }
            replyTo(*dialog, replies.isEmpty() ? QString() : replies.takeFirst());
        }
    });
    user.start(20);
    action();
    if (!replies.isEmpty()) {
        QTest::qFail("a dialog did not open", __FILE__, __LINE__);
    }
    if (m_window.isVisible()) {
        m_window.activateWindow();
        if (QTest::qWaitForWindowActive(&m_window, patience)) {
            settle();
        }
    }
    return questions;
}

Scene WindowDriver::scene() {
    return m_window.steps().canvas().scene();
}

QPoint WindowDriver::cellPoint(const QString& text, int nth) {
    for (const SceneCell& cell : scene().cells) {
        if (cell.text.startsWith(text) && nth-- == 0) {
            return m_window.steps().canvas().sceneToWidget().map(cell.rect.center()).toPoint();
        }
    }
    qFatal("no cell shows %s", qPrintable(text));
}

} // namespace strideview::test
