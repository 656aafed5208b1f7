#include "app/window/source_panel.h"

#include "app/look/widgets.h"

#include <QGridLayout>
#include <QSpinBox>

namespace strideview {
namespace {

QSpinBox* makeCount(const char* name, const char* description, int most) {
    auto* box = named(new QSpinBox, name, description);
    box->setRange(1, most);
    box->setFocusPolicy(Qt::StrongFocus);
    return box;
}

std::size_t countIn(const QSpinBox* box) {
    return static_cast<std::size_t>(box->value());
}

} // namespace

SourcePanel::SourcePanel(QWidget* parent)
    : QWidget(parent),
      m_pattern(makeChoice(allPatterns, "pattern", "The sample's values")),
      m_type(makeChoice(allElementTypes, "elementType", "The sample's element type")),
      m_slices(makeCount("slices", "Slices of the sample", 4096)),
      m_rows(makeCount("rows", "Rows of the sample", 16384)),
      m_columns(makeCount("columns", "Columns of the sample", 16384)),
      m_fileName(new ElidedLabel("")),
      m_sampleControls(makeSampleControls()),
      m_fileControls(makeFileControls()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_sampleControls);
    layout->addWidget(m_fileControls);
    setSample({});
    setFile({});
}

QWidget* SourcePanel::makeSampleControls() {
    auto* controls = new QWidget;
    auto* choices = new QHBoxLayout;
    choices->setSpacing(6);
    choices->addWidget(makeLabel("Sample", "heading"));
    for (QComboBox* box : {m_pattern, m_type}) {
        box->setMinimumWidth(60);
        box->setMaxVisibleItems(box->count());
        choices->addWidget(box, 1);
        connect(box, &QComboBox::currentIndexChanged, this, &SourcePanel::sampleEdited);
    }
    auto* grid = new QGridLayout(controls);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(2);
    grid->addLayout(choices, 0, 0, 1, 3);
    int column = 0;
    for (QSpinBox* box : {m_slices, m_rows, m_columns}) {
        grid->addWidget(makeLabel(box->objectName(), "quiet"), 1, column);
        grid->addWidget(box, 2, column++);
        connect(box, &QSpinBox::valueChanged, this, &SourcePanel::sampleEdited);
    }
    return controls;
}

QWidget* SourcePanel::makeFileControls() {
    auto* controls = new QWidget;
    auto* back = makeButton("Close", "closeFile", "Close the file and go back to the sample");
    back->setProperty("role", "outlined");
    connect(back, &QToolButton::clicked, this, &SourcePanel::sampleWanted);
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(makeLabel("File", "heading"));
    row->addWidget(m_fileName, 1);
    row->addWidget(back);
    return controls;
}

SampleSpec SourcePanel::sample() const {
    Shape shape = Shape::stack(countIn(m_slices), countIn(m_rows), countIn(m_columns));
    shape.rank = shape.slices > 1 ? 3 : 2;
    return {allPatterns.at(static_cast<std::size_t>(m_pattern->currentIndex())), shape,
            allElementTypes.at(static_cast<std::size_t>(m_type->currentIndex()))};
}

void SourcePanel::setSample(const SampleSpec& sample) {
    const QSignalBlocker quiet(this);
    m_pattern->setCurrentText(qtText(nameOf(sample.pattern)));
    m_type->setCurrentText(qtText(nameOf(sample.type)));
    m_slices->setValue(static_cast<int>(sample.shape.slices));
    m_rows->setValue(static_cast<int>(sample.shape.rows));
    m_columns->setValue(static_cast<int>(sample.shape.columns));
}

void SourcePanel::setFile(const QString& name) {
    m_fileName->setText(name);
    m_sampleControls->setVisible(name.isEmpty());
    m_fileControls->setVisible(!name.isEmpty());
}

} // namespace strideview
