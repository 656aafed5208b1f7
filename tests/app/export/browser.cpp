#include "tests/app/export/browser.h"

#include "core/base/error.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QUrl>

namespace strideview::test {

bool Browser::installed() {
    return !QStandardPaths::findExecutable("chromium").isEmpty();
}

Browser::Browser() {
    // It reads commands from descriptor 3 and answers on 4. Its sandbox does not start as root.
    m_process.start("sh", {"-c", R"(exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1)", "sh",
                           "--headless", "--remote-debugging-pipe", "--no-sandbox", "--disable-gpu",
                           "--disable-dev-shm-usage", "--no-first-run", "--disable-extensions",
                           "--disable-background-networking", "--disable-component-update",
                           "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server",
                           "--user-data-dir=" + m_profile.path(), "about:blank"});
    const QJsonValue target =
        call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})
                    .value("sessionId")
                    .toString();
    for (const char* domain : {"Page", "Runtime", "Log", "Network"}) {
        call(QString(domain) + ".enable");
    }
    resize(1280, 720);
}

Browser::~Browser() {
    m_process.closeWriteChannel(); // on which it quits
    m_process.waitForFinished();
}

QJsonObject Browser::receive() {
    while (!m_unread.contains('\0')) {
        if (!m_process.waitForReadyRead(120'000)) {
            throw Error("Chromium does not answer: " + m_process.errorString().toStdString());
        }
        m_unread += m_process.readAllStandardOutput();
    }
    const QByteArray text = m_unread.left(m_unread.indexOf('\0'));
    m_unread.remove(0, text.size() + 1);
    const QJsonDocument message = QJsonDocument::fromJson(text);
    const QString event = message["method"].toString();
    m_loaded = m_loaded || event == "Page.loadEventFired";
    if (event == "Runtime.exceptionThrown" || event == "Log.entryAdded" ||
        (event == "Network.requestWillBeSent" && message["params"]["type"] != "Document")) {
        m_complaints << text;
    }
    return message.object();
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters) {
    QJsonObject message{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty()) {
        message["sessionId"] = m_session;
    }
    m_process.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\0');
    do {
        message = receive();
    } while (message.value("id") != m_calls);
    if (message.contains("error") ||
        message.value("result").toObject().contains("exceptionDetails")) {
        throw Error(QJsonDocument(message).toJson().toStdString());
    }
    return message.value("result").toObject();
}

void Browser::open(const QString& path, const QString& hash) {
    // By way of a blank page, since a new hash alone would load nothing.
    for (const QString& url : QStringList{"about:blank#" + QString::number(m_calls),
                                          QUrl::fromLocalFile(path).toString() + hash}) {
        m_loaded = false;
        m_complaints.clear();
        const bool loads = call("Page.navigate", {{"url", url}}).contains("loaderId");
        while (loads && !m_loaded) {
            receive();
        }
    }
}

QJsonValue Browser::evaluate(const QString& script) {
    return call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}})
        .value("result")
        .toObject()
        .value("value");
}

QString Browser::text(const QString& selector) {
    return evaluate(QString("document.querySelector('%1').textContent").arg(selector)).toString();
}

void Browser::press(const QString& key) {
    const QStringList byCode{"PageUp",    "PageDown", "End",        "Home",
                             "ArrowLeft", "ArrowUp",  "ArrowRight", "ArrowDown"};
    constexpr int firstCode = 33;
    for (const char* type : {"rawKeyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             {{"type", type},
              {"key", key},
              {"code", key},
              {"windowsVirtualKeyCode", firstCode + byCode.indexOf(key)}});
    }
}

void Browser::click(const QString& selector, double across) {
    const QJsonValue box = evaluate(
        QString("document.querySelector('%1').getBoundingClientRect().toJSON()").arg(selector));
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        call("Input.dispatchMouseEvent",
             {{"type", type},
              {"button", "left"},
              {"clickCount", 1},
              {"x", box["x"].toDouble() + across * box["width"].toDouble()},
              {"y", box["y"].toDouble() + box["height"].toDouble() / 2}});
    }
}

void Browser::resize(int width, int height) {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

} // namespace strideview::test
