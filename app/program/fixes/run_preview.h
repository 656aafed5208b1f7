#pragma once

#include "app/style/theme.h"
#include "core/trace/trace.h"

#include <QImage>
#include <QWidget>

class QPlainTextEdit;

namespace strideview {

/// What one run looks like in brief. It can be made on any thread.
struct RunGlimpse {
    /// Memory at one step.
    QImage picture{};
    /// All that the program has printed.
    QString output{};
};

RunGlimpse glimpseOf(const std::shared_ptr<const Trace>& trace, std::size_t step,
                     const Theme& theme);

/// Shows a RunGlimpse under a heading: the picture as large as fits, and the output below it.
class RunPreview : public QWidget {
public:
    /// The output's widget gets the name.
    RunPreview(const QString& heading, const char* objectName, QWidget* parent = nullptr);

    void setGlimpse(RunGlimpse glimpse);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_picture;
    QWidget* m_pictureArea;
    QPlainTextEdit* m_output;
};

} // namespace strideview
