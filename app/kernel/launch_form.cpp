#include "app/kernel/launch_form.h"

#include "app/look/widgets.h"
#include "app/open/matrix_opener.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QSpinBox>
#include <QStyle>

namespace strideview {
namespace {

void offer(QComboBox& box, const std::vector<std::string>& names, const std::string& current) {
    box.clear();
    for (const std::string& name : names) {
        box.addItem(qtText(name));
    }
    box.setCurrentText(qtText(current));
    box.setEnabled(names.size() > 1 || box.isEditable());
}

QToolButton* smallButton(const QString& text, const char* name, const QString& description) {
    QToolButton* button = makeButton(text, name, description);
    button->setProperty("role", "outlined");
    button->setStyleSheet("padding: 2px 6px;");
    return button;
}

} // namespace

LaunchForm::LaunchForm(QWidget* parent)
    : QScrollArea(parent),
      m_matrix(new ElidedLabel("")),
      m_entry(
          named(new QComboBox, "kernelEntry",
                "The kernel to run. Type a template's arguments after its name, as in add<3>.")),
      m_layout(
          named(new QComboBox, "kernelLayout", "The layouts that suit the kernel's parameters")),
      m_result(named(new QComboBox, "kernelResult", "The parameter that holds the result")),
      m_timeLimit(named(new QSpinBox, "kernelTimeLimit", "A launch is stopped after this long")),
      m_write(smallButton("Write as a program…", "writeProgram",
                          "Save the kernel with all its host code, as one file that nvcc builds")),
      m_grid(new QGridLayout) {
    setObjectName("launchForm");
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(1, 5);
    m_grid->setColumnStretch(3, 4);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 4, 8, 4);
    column->setSpacing(4);
    column->addLayout(makeMatrixLine());
    column->addLayout(makeKernelLine());
    column->addLayout(m_grid);
    column->addLayout(makeLastLine());
    column->addStretch(1);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QLayout* LaunchForm::makeMatrixLine() {
    m_matrix->setObjectName("kernelMatrix");
    QToolButton* open =
        smallButton("Open…", "openKernelMatrix", "Run the kernel on another matrix or image");
    connect(open, &QToolButton::clicked, this, &LaunchForm::matrixWanted);
    connect(m_write, &QToolButton::clicked, this, &LaunchForm::programWanted);
    auto* line = new QHBoxLayout;
    line->addWidget(m_matrix, 1);
    line->addWidget(open);
    line->addWidget(m_write);
    return line;
}

QLayout* LaunchForm::makeKernelLine() {
    m_entry->setEditable(true);
    m_entry->setInsertPolicy(QComboBox::NoInsert);
    m_entry->setCompleter(nullptr);
    m_entry->setFocusPolicy(Qt::StrongFocus);
    const auto chooseEntry = [this] {
        const std::string name = m_entry->currentText().trimmed().toStdString();
        if (std::exchange(m_choices.entry, name) != name) {
            emit edited();
        }
    };
    connect(m_entry, &QComboBox::activated, this, chooseEntry);
    connect(m_entry->lineEdit(), &QLineEdit::returnPressed, this, chooseEntry);
    connect(m_layout, &QComboBox::activated, this, [this] {
        m_choices.layout = findNamed(allLayouts, m_layout->currentText().toStdString());
        emit edited();
    });
    connect(m_result, &QComboBox::activated, this, [this] {
        m_choices.result = m_result->currentText().toStdString();
        emit edited();
    });
    auto* line = new QHBoxLayout;
    for (const auto& [title, box] :
         {std::pair("Kernel", m_entry), {"Layout", m_layout}, {"Result", m_result}}) {
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        line->addWidget(makeLabel(title, "heading"));
        line->addWidget(box, box == m_result ? 2 : 3);
    }
    return line;
}

QLayout* LaunchForm::makeLastLine() {
    m_timeLimit->setRange(1, 3600);
    m_timeLimit->setValue(static_cast<int>(ProgramLimits().seconds));
    m_timeLimit->setSuffix(" s");
    m_timeLimit->setFocusPolicy(Qt::StrongFocus);
    auto* hint = new ElidedLabel("quiet");
    hint->setText("Grey values are guesses. Type over any of them.");
    auto* line = new QHBoxLayout;
    line->addWidget(hint, 1);
    line->addWidget(makeLabel("Time limit", "quiet"));
    line->addWidget(m_timeLimit);
    return line;
}

double LaunchForm::timeLimit() const {
    return m_timeLimit->value();
}

void LaunchForm::reset(KernelChoices choices) {
    m_choices = std::move(choices);
    setEntries({});
    showBinding({.entry = m_choices.entry});
}

void LaunchForm::setMatrixTitle(const QString& title) {
    m_matrix->setText(title);
}

void LaunchForm::setEntries(const std::vector<std::string>& entries) {
    offer(*m_entry, entries, m_choices.entry);
}

void LaunchForm::makeRows(const Binding& binding) {
    for (const Row& row : std::exchange(m_rows, {})) {
        for (QWidget* widget :
             std::initializer_list<QWidget*>{row.label, row.value, row.browse, row.meaning}) {
            widget->disconnect(this);
            delete widget;
        }
    }
    constexpr std::array geometry{&KernelChoices::block, &KernelChoices::grid,
                                  &KernelChoices::shared};
    for (const BindingField& field : binding.fields) {
        const auto line = static_cast<int>(2 * m_rows.size()); // The line below is for a problem.
        const bool isParameter = m_rows.size() < binding.parameterCount;
        const Row row{field.name,
                      isParameter ? nullptr : geometry.at(m_rows.size() - binding.parameterCount),
                      makeLabel(qtText(field.name).left(20), isParameter ? "code" : "heading"),
                      named(new QLineEdit, "", "The value of " + qtText(field.name)),
                      smallButton("…", "", "Choose a matrix file"),
                      makeLabel()};
        row.value->setObjectName((isParameter ? "argument:" : "launch:") + qtText(field.name));
        row.value->setProperty("role", "field");
        row.value->setStyleSheet("padding: 1px 3px;");
        row.value->setFocusPolicy(Qt::StrongFocus);
        row.value->setAcceptDrops(false);
        row.meaning->setObjectName("meaning:" + qtText(field.name));
        row.meaning->setWordWrap(true);
        row.meaning->setMinimumWidth(1);
        const bool takesFile = field.option.ends_with("=FILE");
        m_grid->addWidget(row.label, line, 0);
        m_grid->addWidget(row.value, line, 1, 1, takesFile ? 1 : 2);
        m_grid->addWidget(row.browse, line, 2);
        m_grid->addWidget(row.meaning, line, 3);
        row.browse->setVisible(takesFile);
        connect(row.value, &QLineEdit::editingFinished, this,
                [this, row] { choose(row, row.value->text()); });
        connect(row.browse, &QToolButton::clicked, this, [this, row] {
            const QString path = QFileDialog::getOpenFileName(
                this, "Open a matrix for " + qtText(row.name), {},
                "Matrices (" + MatrixOpener::patterns() + ");;All files (*)");
            if (!path.isEmpty()) {
                choose(row, path);
            }
        });
        m_rows.push_back(row);
    }
}

std::string LaunchForm::chosenIn(const Row& row) const {
    if (row.choice != nullptr) {
        return m_choices.*row.choice;
    }
    return m_choices.arguments.contains(row.name) ? m_choices.arguments.at(row.name) : "";
}

void LaunchForm::choose(const Row& row, const QString& text) {
    const std::string value = text.trimmed().toStdString();
    if (value == chosenIn(row)) {
        return;
    }
    if (row.choice != nullptr) {
        m_choices.*row.choice = value;
    } else if (value.empty()) {
        m_choices.arguments.erase(row.name);
    } else {
        m_choices.arguments[row.name] = value;
    }
    emit edited();
}

void LaunchForm::showBinding(const Binding& binding) {
    m_entry->setCurrentText(qtText(binding.entry));
    offer(*m_layout, namesOf(binding.layouts), std::string(nameOf(binding.layout)));
    offer(*m_result, binding.possibleResults, binding.result);
    m_write->setEnabled(binding.plan != nullptr);
    // The rows stay if they can, since the user may be typing in one of them.
    if (!std::ranges::equal(m_rows, binding.fields, {}, &Row::name, &BindingField::name)) {
        makeRows(binding);
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        const BindingField& field = binding.fields[index];
        const bool wrong = !field.problem.empty();
        row.label->setToolTip(plainToolTip(qtText(field.declared + " " + field.name).trimmed()));
        if (!row.value->hasFocus()) {
            row.value->setText(qtText(chosenIn(row)));
        }
        row.value->setPlaceholderText(field.guessed ? qtText(field.value) : QString());
        row.meaning->setText(wrong ? asSentence(qtText(field.problem)) + "."
                                   : qtText(field.meaning));
        row.meaning->setProperty("role", wrong ? "wrong" : "quiet");
        style()->polish(row.meaning);
        const auto line = static_cast<int>(2 * index);
        m_grid->removeWidget(row.meaning);
        m_grid->addWidget(row.meaning, wrong ? line + 1 : line, wrong ? 1 : 3, 1, wrong ? 3 : 1);
    }
}

} // namespace strideview
