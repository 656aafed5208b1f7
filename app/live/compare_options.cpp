#include "app/live/compare_options.h"

#include "app/live/number_field.h"
#include "app/look/widgets.h"
#include "app/open/matrix_opener.h"
#include "core/base/text.h"

#include <QFileDialog>
#include <QGridLayout>

namespace strideview {
namespace {

QString countText(const Readings& readings) {
    if (!readings.mismatches) {
        return readings.obstacleToComparing.empty()
                   ? QString()
                   : asSentence(qtText(readings.obstacleToComparing)) + ".";
    }
    const std::size_t count = readings.mismatches->count;
    const QString cells = qtText(counted(readings.cellsCompared, "cell"));
    if (count == 0) {
        return "No mismatch in " + cells;
    }
    return QString("%1 %2 in %3")
        .arg(qtText(grouped(count)), count == 1 ? "mismatch" : "mismatches", cells);
}

} // namespace

CompareOptions::CompareOptions(Viewing& viewing, QWidget* parent)
    : QWidget(parent),
      m_viewing(viewing),
      m_opener(new MatrixOpener(m_loading, this)),
      m_choose(makeButton("Open…", "compare", "Open a second file, to hold the result against")),
      m_name(new ElidedLabel("")),
      m_close(makeButton("Close", "closeReference", "Close the reference")),
      m_absolute(
          new NumberField("absoluteTolerance",
                          "Cells match if they differ by at most this, plus the relative part")),
      m_relative(new NumberField("relativeTolerance",
                                 "Cells may also differ by this much of the magnitude of the "
                                 "reference, or of the input")),
      m_count(makeLabel()),
      m_details(makeDetails()) {
    m_choose->setProperty("role", "outlined");
    m_close->setProperty("role", "outlined");
    auto* file = new QHBoxLayout;
    file->addWidget(makeLabel("Reference", "heading"));
    file->addStretch(1);
    file->addWidget(m_choose);
    file->addWidget(m_close);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(file);
    layout->addWidget(m_name);
    layout->addWidget(m_details);
    m_name->hide();
    m_close->hide();
    m_details->hide();

    connect(m_choose, &QToolButton::clicked, this, &CompareOptions::chooseFile);
    connect(m_close, &QToolButton::clicked, this, [this] {
        setReference(nullptr, {});
        emit fileChanged({}, {});
    });
    connect(&m_loading, &BackgroundJob::failed, this, &CompareOptions::complained);
    connect(m_opener, &MatrixOpener::opened, this, [this](const OpenedMatrix& opened) {
        setReference(opened.source.matrix, opened.source.name);
        emit fileChanged(opened.path, opened.reading);
        for (const std::string& note : opened.notes) {
            emit noted(opened.source.name + ": " + qtText(note));
        }
    });
}

QWidget* CompareOptions::makeDetails() {
    auto* details = new QWidget;
    auto* grid = new QGridLayout(details);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(4);
    auto* tolerances = new QHBoxLayout;
    tolerances->setSpacing(6);
    tolerances->addWidget(makeLabel("Tolerance", "heading"), 0, Qt::AlignVCenter);
    for (const auto& [name, field] :
         {std::pair("absolute", m_absolute), {"relative", m_relative}}) {
        auto* column = new QVBoxLayout;
        column->setSpacing(2);
        column->addWidget(makeLabel(name, "quiet"));
        column->addWidget(field);
        tolerances->addLayout(column, 1);
        field->setText("0");
        connect(field, &NumberField::entered, this, &CompareOptions::readTolerance);
    }
    grid->addLayout(tolerances, 0, 0, 1, 3);
    m_count->setObjectName("mismatches");
    m_count->setWordWrap(true);
    grid->addWidget(m_count, 1, 0, 1, 3);
    m_jumps = {makeButton("First", "firstMismatch", "Go to the first mismatch (M)"),
               makeButton("Next", "nextMismatch", "Go to the mismatch after the selected cell (N)"),
               makeButton("Worst", "worstMismatch",
                          "Go to the largest difference among the mismatches (W)")};
    for (int jump = 0; jump < m_jumps.size(); ++jump) {
        m_jumps[jump]->setProperty("role", "outlined");
        m_jumps[jump]->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        grid->addWidget(m_jumps[jump], 2, jump);
        connect(m_jumps[jump], &QToolButton::clicked, this,
                [this, jump] { emit jumpWanted(static_cast<Jump>(jump)); });
    }
    return details;
}

void CompareOptions::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        this, "Open a reference", m_folder,
        QString("Matrices (%1);;All files (*)").arg(MatrixOpener::patterns()));
    if (!path.isEmpty()) {
        open(path);
    }
}

void CompareOptions::open(const QString& path, const ReadOptions& reading) {
    m_folder = QFileInfo(path).path();
    m_opener->open(path, {}, reading);
}

void CompareOptions::setReference(std::shared_ptr<const Matrix> matrix, const QString& name) {
    m_viewing.reference = std::move(matrix);
    m_name->setText(name);
    m_name->setVisible(m_viewing.reference != nullptr);
    m_choose->setVisible(!m_viewing.reference);
    m_close->setVisible(m_viewing.reference != nullptr);
    emit complained({});
    emit referenceChanged();
}

void CompareOptions::readTolerance() {
    for (NumberField* field : {m_absolute, m_relative}) {
        if (field->text().trimmed().isEmpty()) {
            field->setText("0");
        }
        if (!field->number() || *field->number() < 0) {
            emit complained(field->number() ? "a tolerance cannot be negative"
                                            : field->complaint());
            return;
        }
    }
    m_viewing.tolerance = {*m_absolute->number(), *m_relative->number()};
    emit complained({});
    emit changed();
}

void CompareOptions::follow(const Readings& readings) {
    m_details->setVisible(m_viewing.compares());
    m_count->setText(countText(readings));
    for (QToolButton* button : m_jumps) {
        button->setEnabled(readings.mismatches && readings.mismatches->count > 0);
    }
}

} // namespace strideview
