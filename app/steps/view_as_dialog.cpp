#include "app/steps/view_as_dialog.h"

#include "app/look/widgets.h"
#include "app/steps/kept_views.h"
#include "app/steps/scene/names.h"
#include "core/base/text.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace strideview {
namespace {

// The type box lists the recorded type, the scalars, and then pointers.
constexpr int firstScalarRow = 1;
constexpr int pointerRow = firstScalarRow + static_cast<int>(allElementTypes.size());

} // namespace

ViewChoices withChoice(const Plan& plan, BlockId block, const std::optional<ViewAs>& view) {
    ViewChoices choices = plan.choices();
    for (const BlockId member : viewedTogether(plan, block)) {
        if (view) {
            choices[member] = *view;
        } else {
            choices.erase(member);
        }
    }
    return choices;
}

ViewAsDialog::ViewAsDialog(std::shared_ptr<const Plan> plan, BlockId block, QWidget* parent)
    : QDialog(parent),
      m_plan(std::move(plan)),
      m_block(named(new QComboBox, "viewAsBlock", "The allocation to read another way")),
      m_type(named(new QComboBox, "viewAsType", "The type of its elements")),
      m_columns(named(new QSpinBox, "viewAsColumns", "How many elements make a row")),
      m_outcome(makeLabel({}, "quiet")) {
    setObjectName("viewAsDialog");
    setWindowTitle("View as");
    setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [this](BlockId offered) {
        const auto id = static_cast<uint>(offered);
        if (m_plan->canViewAs(offered) && m_block->findData(id) < 0) {
            m_block->addItem(titleOf(*m_plan, offered) + (m_plan->trace().block(offered).onDevice()
                                                              ? "  (device)"
                                                              : "  (host)"),
                             id);
        }
    };
    for (const Band& band : m_plan->bands()) {
        for (const Figure* figure : band.figures()) {
            std::ranges::for_each(std::array{figure->firstMember, figure->table, figure->hostTable},
                                  offer);
        }
    }
    offer(block);
    m_block->setCurrentIndex(std::max(m_block->findData(static_cast<uint>(block)), 0));
    m_type->addItem("as recorded");
    for (const ElementType scalar : allElementTypes) {
        m_type->addItem(qtText(cudaNameOf(scalar)));
    }
    m_type->addItem("void*");
    m_columns->setRange(0, std::numeric_limits<int>::max());
    m_columns->setFocusPolicy(Qt::StrongFocus);
    m_outcome->setObjectName("viewAsOutcome");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_apply = buttons->addButton("View", QDialogButtonBox::AcceptRole);
    m_apply->setObjectName("viewAsApply");
    m_recorded = buttons->addButton("Back to the recorded view", QDialogButtonBox::ResetRole);
    m_recorded->setObjectName("viewAsRecorded");
    auto* form = new QFormLayout(this);
    form->addRow("&Allocation", m_block);
    form->addRow("&Elements", m_type);
    form->addRow("&Columns", m_columns);
    form->addRow(QString(), m_outcome);
    form->addRow(buttons);
    m_apply->setDefault(true);

    connect(m_block, &QComboBox::currentIndexChanged, this, &ViewAsDialog::showBlock);
    connect(m_type, &QComboBox::currentIndexChanged, this, &ViewAsDialog::check);
    connect(m_columns, &QSpinBox::valueChanged, this, &ViewAsDialog::check);
    connect(m_apply, &QPushButton::clicked, this, [this] { finish(view()); });
    connect(m_recorded, &QPushButton::clicked, this, [this] { finish(std::nullopt); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showBlock();
}

BlockId ViewAsDialog::block() const {
    return static_cast<BlockId>(m_block->currentData().toUInt());
}

ViewAs ViewAsDialog::view() const {
    const int row = m_type->currentIndex();
    ViewAs wanted{.pointers = row == pointerRow,
                  .columns = static_cast<std::size_t>(m_columns->value())};
    if (row >= firstScalarRow && row < pointerRow) {
        wanted.scalar = allElementTypes.at(static_cast<std::size_t>(row - firstScalarRow));
    }
    return wanted;
}

void ViewAsDialog::showBlock() {
    const auto choice = m_plan->choices().find(block());
    const bool made = choice != m_plan->choices().end();
    static const ViewAs recorded;
    const ViewAs& now = made ? choice->second : recorded;
    const BlockForm& form = m_plan->formOf(block());
    const bool ofRows = form.shape.rank > 1 && form.pitchBytes == 0;
    m_type->setCurrentIndex(now.pointers ? pointerRow
                            : now.scalar ? firstScalarRow + static_cast<int>(*now.scalar)
                                         : 0);
    m_columns->setSpecialValueText(form.pitchBytes != 0 ? "the recorded width" : "one row");
    m_columns->setValue(static_cast<int>(std::min<std::size_t>(
        ofRows ? form.shape.columns : now.columns, std::numeric_limits<int>::max())));
    m_recorded->setEnabled(made);
    check();
}

void ViewAsDialog::check() {
    const Trace& trace = m_plan->trace();
    const Block& viewed = trace.block(block());
    const ViewAs wanted = view();
    const std::size_t recorded = viewed.type ? trace.type(*viewed.type).bytes : 1;
    const std::size_t bytes = wanted.pointers ? sizeof(Address)
                              : wanted.scalar ? elementBytes(*wanted.scalar)
                                              : recorded;
    const std::size_t pitch = m_plan->formOf(block()).pitchBytes;
    const std::size_t most = (pitch != 0 ? pitch : viewed.allocation.bytes) / bytes;
    m_outcome->setText(qtText(std::string(pitch != 0 ? "Its pitch" : "It") + " has room for " +
                              counted(most, "element") + " of " + byteSize(bytes) + "."));
    m_apply->setEnabled(most > 0 && wanted.columns <= most);
}

void ViewAsDialog::finish(const std::optional<ViewAs>& view) {
    emit chosen(withChoice(*m_plan, block(), view), block());
    accept();
}

} // namespace strideview
