#pragma once

#include "app/live/frames/viewing.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace strideview {

class NumberField;
struct LiveFrame;

/// The side panel's controls for the colours of the active picture, and for what else is drawn.
class LookOptions : public QWidget {
    Q_OBJECT

public:
    /// Edits `viewing`, which must outlive it.
    explicit LookOptions(Viewing& viewing, QWidget* parent = nullptr);

    /// Shows the look of a frame's family, and its range if that is automatic.
    void follow(const LiveFrame& frame, bool anyComplex);

signals:
    void changed();
    void complained(const QString& message);

private:
    [[nodiscard]] Colouring& look() const;
    void connectControls();
    void readEnds();

    Viewing& m_viewing;
    ColourFamily m_family = ColourFamily::Values;
    Scale m_scale;
    QLabel* m_heading;
    QComboBox* m_map;
    QCheckBox* m_logarithmic;
    QComboBox* m_part;
    QCheckBox* m_automatic;
    NumberField* m_low;
    NumberField* m_high;
    QCheckBox* m_inColour;
    QCheckBox* m_padding;
    QCheckBox* m_charts;
};

} // namespace strideview
