#include "app/live/look_options.h"

#include "app/live/colour_bar.h"
#include "app/live/live_pane.h"
#include "app/live/number_field.h"
#include "app/look/widgets.h"

#include <QCheckBox>
#include <QGridLayout>

namespace strideview {

LookOptions::LookOptions(Viewing& viewing, QWidget* parent)
    : QWidget(parent),
      m_viewing(viewing),
      m_heading(makeLabel("Colours", "heading")),
      m_map(named(new QComboBox, "colourMap", "The colour map")),
      m_logarithmic(named(new QCheckBox("Log"), "logScale",
                          "A logarithmic scale, mirrored at zero if the range reaches it")),
      m_part(makeChoice(std::array{ComplexPart::Magnitude, ComplexPart::Phase, ComplexPart::Real,
                                   ComplexPart::Imaginary},
                        "part", "Which part of complex values is shown")),
      m_automatic(named(new QCheckBox("Auto"), "autoRange",
                        "Take the range from the finite values of this slice")),
      m_low(new NumberField("rangeLow", "The low end of the colour range")),
      m_high(new NumberField("rangeHigh", "The high end of the colour range")),
      m_inColour(named(new QCheckBox("In colour"), "inColour",
                       "Show the slices together as red, green and blue, and not one at a time")),
      m_padding(named(new QCheckBox("Padding"), "livePadding",
                      "Show the padding after each row of a pitched layout, to scale")),
      m_charts(named(new QCheckBox("Charts"), "charts", "Show the histogram and the row profile")) {
    m_map->addItems({"viridis", "grey", "diverging"});
    m_automatic->setChecked(true);
    m_charts->setChecked(viewing.charts);
    m_part->hide();
    m_inColour->setChecked(viewing.inColour);
    m_inColour->hide();
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(4);
    grid->addWidget(m_heading, 0, 0, 1, 3);
    grid->addWidget(m_part, 1, 0, 1, 2);
    grid->addWidget(m_inColour, 1, 0, 1, 2);
    grid->addWidget(m_map, 2, 0, 1, 2);
    grid->addWidget(m_logarithmic, 2, 2);
    grid->addWidget(m_low, 3, 0);
    grid->addWidget(m_high, 3, 1);
    grid->addWidget(m_automatic, 3, 2);
    grid->addWidget(m_charts, 4, 0);
    grid->addWidget(m_padding, 4, 1, 1, 2);
    connectControls();
}

void LookOptions::connectControls() {
    const auto onClick = [this](QCheckBox* box, auto apply) {
        connect(box, &QCheckBox::clicked, this, [this, apply](bool checked) {
            apply(checked);
            emit changed();
        });
    };
    onClick(m_logarithmic, [this](bool checked) { look().logarithmic = checked; });
    onClick(m_inColour, [this](bool checked) { m_viewing.inColour = checked; });
    onClick(m_padding, [this](bool checked) { m_viewing.padding = checked; });
    onClick(m_charts, [this](bool checked) { m_viewing.charts = checked; });
    onClick(m_automatic, [this](bool checked) {
        look().ends = checked ? std::nullopt : std::optional(std::pair(m_scale.low, m_scale.high));
        emit complained({});
    });
    connect(m_map, &QComboBox::currentIndexChanged, this, [this](int index) {
        look().map = static_cast<ColourMap>(index);
        emit changed();
    });
    connect(m_part, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_viewing.part = static_cast<ComplexPart>(index);
        emit changed();
    });
    for (const NumberField* field : {m_low, m_high}) {
        connect(field, &NumberField::entered, this, &LookOptions::readEnds);
    }
}

Colouring& LookOptions::look() const {
    return m_viewing.looks.at(static_cast<std::size_t>(m_family));
}

void LookOptions::readEnds() {
    // Manual at once, so that an end which waits for the other is not written over.
    look().ends = std::pair(m_scale.low, m_scale.high);
    if (!m_low->number() || !m_high->number()) {
        emit complained((m_low->number() ? m_high : m_low)->complaint());
    } else if (*m_low->number() >= *m_high->number()) {
        emit complained("the low end of the colour range must be under the high end");
    } else {
        look().ends = std::pair(*m_low->number(), *m_high->number());
        emit complained({});
    }
    emit changed();
}

void LookOptions::follow(const LiveFrame& frame, bool anyComplex) {
    const bool otherFamily = std::exchange(m_family, frame.family) != frame.family;
    m_scale = frame.viewport.scale();
    constexpr std::array headings{"Colours", "Colours of the spectrum",
                                  "Colours of the difference"};
    m_heading->setText(headings.at(static_cast<std::size_t>(m_family)));
    const QSignalBlocker quiet(this);
    m_map->setCurrentIndex(static_cast<int>(look().map));
    m_logarithmic->setChecked(look().logarithmic);
    m_logarithmic->setEnabled(!isComplex(frame.type) || m_viewing.part != ComplexPart::Phase);
    m_automatic->setChecked(!look().ends);
    m_part->setVisible(anyComplex);
    m_inColour->setVisible(frame.hasChannels && !anyComplex);
    m_map->setEnabled(!frame.viewport.inColour || frame.subject == Subject::Difference);
    m_charts->setChecked(m_viewing.charts);
    if (otherFamily || !look().ends) {
        const QStringList ends = tickLabels(m_scale, 2);
        m_low->suggest(m_scale.low, ends.front().isEmpty() ? ends.back() : ends.front());
        m_high->suggest(m_scale.high, ends.back());
    }
}

} // namespace strideview
