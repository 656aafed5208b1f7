#include "app/program/stale_notice.h"

#include "app/jobs/stored_source.h"
#include "app/look/widgets.h"
#include "core/base/error.h"

#include <QDir>
#include <QLocale>
#include <QTimer>

namespace strideview {
namespace {

bool holds(const QString& path, const std::string& text) {
    try {
        return editorText(loadSource(path).text) == editorText(qtText(text));
    } catch (const Error&) {
        return false;
    }
}

} // namespace

StaleNotice::StaleNotice(QWidget* parent) : NoticeBar("staleNotice", parent) {
    connect(addButton("Run again", "runAgain", "Run on the same device as for this picture"),
            &QToolButton::clicked, this, [this] { emit runWanted(m_pictured->onGpu); });
    // Editors save in several steps, between which the file is empty or missing.
    connect(&m_headers, &QFileSystemWatcher::fileChanged, this, [this] {
        m_rejected.reset();
        QTimer::singleShot(200, this, &StaleNotice::compareHeaders);
    });
}

void StaleNotice::setPictured(std::optional<ProgramRequest> request,
                              std::vector<SourceFile> sources) {
    m_pictured = std::move(request);
    m_sources = std::move(sources);
    m_rejected.reset();
    compareHeaders();
}

void StaleNotice::setCurrent(ProgramRequest request) {
    const bool othersEdited = request.edited != m_current.edited;
    m_current = std::move(request);
    if (othersEdited) {
        m_rejected.reset();
    }
    othersEdited ? compareHeaders() : refresh();
}

void StaleNotice::setFailed(const ProgramRequest& request, Outcome outcome) {
    m_rejected = outcome == Outcome::NotCompiled ? std::optional(request.text) : std::nullopt;
    compareHeaders();
}

void StaleNotice::compareHeaders() {
    if (!m_headers.files().isEmpty()) {
        m_headers.removePaths(m_headers.files());
    }
    m_changedHeader.clear();
    for (std::size_t index = 1; m_pictured && index < m_sources.size(); ++index) {
        const QString name = qtText(m_sources[index].name);
        const QString path = QFileInfo(m_pictured->path).dir().filePath(name);
        m_headers.addPath(path);
        const auto edited =
            std::ranges::find(m_current.edited, m_sources[index].name, &SourceFile::name);
        if (edited != m_current.edited.end()
                ? qtText(edited->text) != editorText(qtText(m_sources[index].text))
                : !holds(path, m_sources[index].text)) {
            m_changedHeader = name;
        }
    }
    refresh();
}

void StaleNotice::refresh() {
    if (!m_pictured) {
        setText({});
        return;
    }
    QStringList changed{m_current.text != m_pictured->text ? "the source" : "", m_changedHeader,
                        m_current.project != m_pictured->project ? "the options" : "",
                        m_current.arguments != m_pictured->arguments ? "the arguments" : "",
                        m_current.input != m_pictured->input ? "the input" : ""};
    changed.removeAll("");
    if (m_rejected == m_current.text) {
        setText("This picture is from an earlier run: the source as it is now gave none.");
    } else if (!changed.isEmpty()) {
        setText("This picture is out of date: " +
                QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(changed) +
                " changed after it was made.");
    } else {
        setText({});
    }
}

} // namespace strideview
