#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace strideview::test {

/// Headless Chromium without a network, driven through its debugging pipe. Failures throw an Error.
class Browser {
public:
    static bool installed();

    Browser();
    ~Browser();

    /// Returns once the file has loaded.
    void open(const QString& path, const QString& hash = {});
    QJsonValue evaluate(const QString& script);
    /// What the first element that matches shows.
    QString text(const QString& selector);
    /// By its name in KeyboardEvent.key.
    void press(const QString& key);
    /// `across` runs from 0 at the element's left to 1 at its right.
    void click(const QString& selector, double across = 0.5);
    void resize(int width, int height);

    /// Since the last open(): uncaught exceptions, console errors, and requests for other files.
    [[nodiscard]] const QStringList& complaints() const { return m_complaints; }

private:
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    QJsonObject receive();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_unread;
    QString m_session;
    int m_calls = 0;
    bool m_loaded = false;
    QStringList m_complaints;
};

} // namespace strideview::test
