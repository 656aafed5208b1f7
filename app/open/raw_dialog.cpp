#include "app/open/raw_dialog.h"

#include "app/look/widgets.h"
#include "core/base/text.h"
#include "core/formats/raw.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace strideview {
namespace {

QDoubleSpinBox* makeNumber(const char* name, const char* description, std::size_t value,
                           double least, const char* wordsForLeast = "") {
    auto* box = named(new QDoubleSpinBox, name, description);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setDecimals(0);
    box->setRange(least, 1e15);
    box->setSpecialValueText(wordsForLeast);
    box->setValue(static_cast<double>(value));
    return box;
}

std::size_t valueOf(const QDoubleSpinBox* box) {
    return static_cast<std::size_t>(box->value());
}

std::string describe(const RawExtent& extent, const RawFormat& format) {
    const std::size_t padding = extent.pitchBytes - format.width * elementBytes(format.type);
    return describe(extent.shape, format.type) +
           (padding > 0 ? ", with " + counted(padding, "byte") + " of padding after each row"
                        : "") +
           (extent.unusedBytes > 0 ? ". Left out at the end: " + counted(extent.unusedBytes, "byte")
                                   : ". Nothing is left over");
}

} // namespace

RawDialog::RawDialog(const QString& fileName, std::size_t fileBytes, const RawFormat& start,
                     QWidget* parent)
    : QDialog(parent),
      m_fileBytes(fileBytes),
      m_type(makeChoice(allElementTypes, "rawType", "The type of the elements")),
      m_width(makeNumber("rawWidth", "Elements in a row", start.width, 1)),
      m_height(makeNumber("rawHeight", "Rows in a slice", start.height, 0, "as many as fit")),
      m_slices(makeNumber("rawSlices", "Slices, one after the other", start.slices, 1)),
      m_pitch(makeNumber("rawPitch", "Bytes from the start of one row to the next",
                         start.pitchBytes, 0, "packed rows")),
      m_offset(makeNumber("rawOffset", "Bytes before the first row", start.offsetBytes, 0)),
      m_bigEndian(named(new QCheckBox("&Big-endian"), "rawBigEndian", "The high byte comes first")),
      m_outcome(makeLabel({}, "quiet")) {
    setObjectName("rawDialog");
    setWindowTitle("Raw dump");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(440);
    auto* title = new ElidedLabel("title");
    title->setText(fileName + qtText(" · " + counted(fileBytes, "byte")));
    m_type->setCurrentIndex(static_cast<int>(start.type));
    m_bigEndian->setChecked(start.bigEndian);
    m_outcome->setObjectName("rawOutcome");
    m_outcome->setWordWrap(true);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(3 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = buttons->button(QDialogButtonBox::Open);
    m_open->setObjectName("rawOpen");
    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 14, 16, 14);
    form->setSpacing(10);
    form->addRow(title);
    form->addRow("&Type", m_type);
    form->addRow("&Width in elements", m_width);
    form->addRow("&Height in rows", m_height);
    form->addRow("&Slices", m_slices);
    form->addRow("&Pitch in bytes", m_pitch);
    form->addRow("O&ffset in bytes", m_offset);
    form->addRow(QString(), m_bigEndian);
    form->addRow(m_outcome);
    form->addRow(buttons);
    const std::array<QWidget*, 8> order{m_type,  m_width,  m_height,    m_slices,
                                        m_pitch, m_offset, m_bigEndian, m_open};
    for (std::size_t next = 1; next < order.size(); ++next) {
        setTabOrder(order.at(next - 1), order.at(next));
    }

    connect(m_type, &QComboBox::currentIndexChanged, this, &RawDialog::check);
    for (const QDoubleSpinBox* box : {m_width, m_height, m_slices, m_pitch, m_offset}) {
        connect(box, &QDoubleSpinBox::valueChanged, this, &RawDialog::check);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    check();
}

RawFormat RawDialog::format() const {
    return {.type = allElementTypes.at(static_cast<std::size_t>(m_type->currentIndex())),
            .width = valueOf(m_width),
            .height = valueOf(m_height),
            .pitchBytes = valueOf(m_pitch),
            .offsetBytes = valueOf(m_offset),
            .slices = valueOf(m_slices),
            .bigEndian = m_bigEndian->isChecked()};
}

void RawDialog::check() {
    try {
        m_outcome->setText(qtText(describe(rawExtentOf(format(), m_fileBytes), format()) + "."));
        m_open->setEnabled(true);
    } catch (const Error& error) {
        m_outcome->setText("✖  " + asSentence(error.what()) + ".");
        m_open->setEnabled(false);
    }
}

} // namespace strideview
