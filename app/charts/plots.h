#pragma once

#include "app/style/theme.h"

#include <QString>
#include <optional>
#include <vector>

// What a BarChart or a LineChart shows, as plain data. Tips are rich text, and all else is plain.

namespace strideview {

enum class Fill : std::uint8_t { Solid, Pale, Hatched };

/// The bars, or the parts of bars, that look alike.
struct BarKind {
    QString name;
    QColor Theme::* colour = &Theme::accent;
    Fill fill = Fill::Solid;
};

struct Whisker {
    double low = 0;
    double high = 0;
};

struct Bar {
    /// One for each kind in a stacked plot, and otherwise one.
    std::vector<double> parts;
    QString text;
    QString tip{};
    std::optional<Whisker> whisker{};
    /// Beside the text, if not empty; filled in for a winner.
    QString badge{};
    bool winner = false;
};

struct BarRow {
    QString name;
    /// One in a stacked plot, and otherwise one for each kind.
    std::vector<std::optional<Bar>> bars{};
};

struct BarPlot {
    std::vector<BarKind> kinds;
    bool stacked = false;
    std::vector<BarRow> rows{};
    /// Where the dashed line stands, and what it is.
    std::optional<double> limit{};
    QString limitText{};
};

struct LinePoint {
    double x = 1;
    double y = 1;
    std::optional<Whisker> whisker{};
};

struct PlotLine {
    QString name;
    /// Picks the colour, the dashes and the marker; less than markerCount.
    std::size_t style = 0;
    std::vector<LinePoint> points{};
};

/// A place on the horizontal axis.
struct PlotColumn {
    double x = 1;
    QString label;
    QString tip{};
    /// The styles of the lines that are best here; several in a tie.
    std::vector<std::size_t> winners{};
};

/// Both axes are logarithmic, so values that are not positive are left out.
struct LinePlot {
    std::vector<PlotColumn> columns{};
    std::vector<PlotLine> lines{};
    std::vector<LinePoint> limit{};
    QString limitText{};
    /// Words a value of the vertical axis.
    QString (*label)(double) = nullptr;
};

} // namespace strideview
