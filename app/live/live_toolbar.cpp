#include "app/live/live_toolbar.h"

#include "app/look/dialogs.h"
#include "app/look/widgets.h"
#include "core/base/error.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr int sideBySide = allSubjects.size();

int idOf(Subject subject) {
    return static_cast<int>(subject);
}

} // namespace

LiveToolbar::LiveToolbar(QWidget* parent)
    : QWidget(parent),
      m_choices(new QButtonGroup(this)),
      m_goTo(named(new QLineEdit, "goTo", "Go to a cell, counting from 0 (G)")),
      m_save(makeButton("Save result ▾", "saveResult",
                        "Save the result as .npy, CSV or PNG (Ctrl+S)")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    addChoice(idOf(Subject::Input), "Input", "showInput", "The matrix as it was opened (1)");
    addChoice(idOf(Subject::Result), "Result", "showResult", "What the kernel has made of it (2)");
    addChoice(idOf(Subject::Difference), "Difference", "showDifference",
              "The result less the reference or, without one, less the input (3)");
    addChoice(sideBySide, "Side by side", "showAll", "Three pictures that zoom and pan as one (4)");
    addChoice(idOf(Subject::Reference), "Reference", "showReference",
              "The second file, which the result is held against (5)");
    row->insertWidget(2, m_choices->button(idOf(Subject::Reference)));
    setSingle(Subject::Result);

    m_goTo->setFocusPolicy(Qt::StrongFocus);
    m_goTo->setProperty("role", "field");
    m_goTo->setMinimumWidth(70);
    m_goTo->setMaximumWidth(180);
    auto* fit = makeButton("Fit", "liveFit", "Show the whole matrix (F)");
    m_save->setPopupMode(QToolButton::InstantPopup);
    m_save->setMenu(new QMenu(m_save));
    addFormat(ResultFormat::Npy, "saveNpy", "NumPy array", "npy");
    addFormat(ResultFormat::Csv, "saveCsv", "CSV table", "csv");
    addFormat(ResultFormat::Png, "savePng", "PNG image", "png");
    row->addStretch(1);
    row->addWidget(m_goTo, 100);
    row->addWidget(fit);
    row->addWidget(m_save);
    adaptTo(false, false, false);

    connect(m_choices, &QButtonGroup::idClicked, this, &LiveToolbar::arrangementChanged);
    connect(m_goTo, &QLineEdit::returnPressed, this, [this] {
        if (!m_goTo->text().trimmed().isEmpty()) {
            emit cellWanted(m_goTo->text());
        }
    });
    connect(fit, &QToolButton::clicked, this, &LiveToolbar::fitWanted);
}

void LiveToolbar::addChoice(int id, const QString& text, const char* name,
                            const QString& description) {
    QToolButton* button = makeButton(text, name, description);
    button->setProperty("role", "outlined");
    button->setStyleSheet("padding: 4px 8px;"); // so that the row fits a small screen
    button->setCheckable(true);
    m_choices->addButton(button, id);
    layout()->addWidget(button);
}

void LiveToolbar::addFormat(ResultFormat format, const char* name, const QString& filter,
                            const QString& suffix) {
    QAction* action = m_save->menu()->addAction(filter);
    action->setObjectName(name);
    connect(action, &QAction::triggered, this, [=, this] {
        if (const QString path = askWhereToSave(this, "Save the result", filter, suffix);
            !path.isEmpty()) {
            emit saveWanted(path, format);
        }
    });
}

std::optional<Subject> LiveToolbar::single() const {
    const int id = m_choices->checkedId();
    return id == sideBySide ? std::nullopt : std::optional(static_cast<Subject>(id));
}

void LiveToolbar::setSingle(std::optional<Subject> subject) {
    m_choices->button(subject ? idOf(*subject) : sideBySide)->setChecked(true);
}

void LiveToolbar::press(int index) {
    if (QAbstractButton* button = m_choices->buttons().value(index);
        button != nullptr && button->isVisible()) {
        button->click();
    }
}

void LiveToolbar::adaptTo(bool reference, bool stack, bool savable) {
    m_choices->button(idOf(Subject::Reference))->setVisible(reference);
    m_goTo->setPlaceholderText(stack ? "Go to slice, row, column" : "Go to row, column");
    m_save->setEnabled(savable);
    const QList<QAction*> formats = m_save->menu()->actions();
    formats[0]->setText(stack ? "All slices as .npy…" : "As .npy…");
    formats[1]->setText(stack ? "This slice as CSV…" : "As CSV…");
    formats[2]->setText(stack ? "This slice as PNG, a pixel a cell…" : "As PNG, a pixel a cell…");
}

void LiveToolbar::askForCell() {
    m_goTo->setFocus();
    m_goTo->selectAll();
}

void LiveToolbar::offerFormats() {
    if (m_save->isEnabled()) {
        m_save->menu()->popup(m_save->mapToGlobal(m_save->rect().bottomLeft()));
        m_save->menu()->setActiveAction(m_save->menu()->actions().front());
    }
}

CellIndex parseCell(const QString& text, const Shape& shape, std::size_t slice) {
    static const QRegularExpression separators(R"([\s,;\[\]()]+)");
    std::vector<std::size_t> indices;
    bool valid = true;
    for (const QString& word : text.split(separators, Qt::SkipEmptyParts)) {
        indices.push_back(valid ? word.toULongLong(&valid) : 0);
    }
    if (indices.size() == 1 && (shape.rows == 1 || shape.columns == 1)) {
        indices.insert(shape.rows == 1 ? indices.begin() : indices.end(), 0);
    }
    if (!valid || indices.size() < 2 || indices.size() > (shape.rank == 3 ? 3 : 2)) {
        throw Error(
            fmt::format("\"{}\" is not a cell: type {}its row and its column, counting from 0",
                        text.toStdString(), shape.rank == 3 ? "its slice, " : ""));
    }
    const CellIndex cell{indices.size() == 3 ? indices.front() : std::min(slice, shape.slices - 1),
                         indices[indices.size() - 2], indices.back()};
    if (cell.slice >= shape.slices || cell.row >= shape.rows || cell.column >= shape.columns) {
        throw Error(fmt::format("there is no cell {}: the last is {}", text.trimmed().toStdString(),
                                shape.subscripts(shape.cellAt(shape.elements() - 1))));
    }
    return cell;
}

} // namespace strideview
