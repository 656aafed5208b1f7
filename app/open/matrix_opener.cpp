#include "app/open/matrix_opener.h"

#include "app/jobs/load_job.h"
#include "app/look/dialogs.h"
#include "app/look/widgets.h"
#include "app/open/array_dialog.h"
#include "app/open/raw_dialog.h"
#include "core/formats/array_part.h"
#include "core/formats/image/images.h"
#include "core/formats/text/text_file.h"
#include "core/formats/text/text_table.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <variant>

namespace strideview {
namespace {

using MatrixOrQuestion = std::variant<LoadedMatrix, ArrayChoiceNeeded, RawFormatNeeded, RaggedRows>;

LoadedMatrix readPasted(const QString& text, const ReadOptions& options, const Progress& progress) {
    if (text.isEmpty()) {
        throw Error("the clipboard holds no text: copy a table first");
    }
    // A selection seldom ends its last line, and that is no sign of a file cut off.
    QByteArray bytes = (text.endsWith('\n') ? text : text + '\n').toUtf8();
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    try {
        return readText(buffer, options, progress);
    } catch (const ArrayChoiceNeeded&) {
        throw;
    } catch (const RaggedRows&) {
        throw;
    } catch (const Error& error) {
        throw Error(std::string("the pasted table: ") + error.what());
    }
}

} // namespace

struct MatrixOpener::Request {
    /// Empty for pasted text.
    QString path{};
    std::optional<ElementType> type{};
    ReadOptions options{};
    QString pasted{};

    [[nodiscard]] QString name() const {
        return path.isEmpty() ? "Pasted table" : QDir(QDir(path).absolutePath()).dirName();
    }

    [[nodiscard]] MatrixOrQuestion load(const Progress& progress) const {
        ReadOptions reading = options;
        reading.preferColour = true;
        try {
            return path.isEmpty() ? readPasted(pasted, reading, progress)
                                  : loadMatrix(path, type, progress, reading);
        } catch (const ArrayChoiceNeeded& question) {
            return question;
        } catch (const RawFormatNeeded& question) {
            return question;
        } catch (const RaggedRows& question) {
            if (options.ragged) {
                throw;
            }
            return question;
        }
    }
};

MatrixOpener::MatrixOpener(BackgroundJob& job, QWidget* window)
    : QObject(window),
      m_job(job),
      m_reopen(new QAction("Reopen with another array or axis…", this)) {
    m_reopen->setEnabled(false);
    connect(m_reopen, &QAction::triggered, this, [this] { m_askAgain(); });
}

QWidget* MatrixOpener::window() const {
    return static_cast<QWidget*>(parent());
}

void MatrixOpener::addCommands(QMenu& menu) {
    const auto add = [&](const char* text, const char* name, void (MatrixOpener::*command)()) {
        QAction* action = menu.addAction(text, this, command);
        action->setObjectName(name);
        return action;
    };
    QAction* pasting = add("Paste a table", "pasteTable", &MatrixOpener::paste);
    pasting->setShortcut(QKeySequence::Paste);
    window()->addAction(pasting); // so that the keys work while the menu is closed
    add("Folder of images…", "openFolder", &MatrixOpener::chooseFolder);
    add("Raw dump…", "openDump", &MatrixOpener::chooseDump);
    menu.addSeparator();
    m_reopen->setObjectName("reopen");
    menu.addAction(m_reopen);
}

QString MatrixOpener::patterns() {
    return "*.csv *.tsv *.txt *.dat *.mtx *.npy *.npz *.mat *.h5 *.hdf5 *.nc *.safetensors *.asc "
           "*.raw *.bin *.dump " +
           imagePatterns().join(' ');
}

void MatrixOpener::open(const QString& path, std::optional<ElementType> type,
                        const ReadOptions& options) {
    Request request{path, type, options};
    request.options.bfloat16 |= type == ElementType::BFloat16; // so that it is remembered
    start(request);
}

void MatrixOpener::start(const Request& request) {
    const auto done = [this, request](MatrixOrQuestion outcome) {
        if (auto* loaded = std::get_if<LoadedMatrix>(&outcome)) {
            finish(request, std::move(*loaded));
        } else if (const auto* choice = std::get_if<ArrayChoiceNeeded>(&outcome)) {
            askForArray(request, choice->arrays);
        } else if (const auto* rows = std::get_if<RaggedRows>(&outcome)) {
            offerRagged(request, rows->what());
        } else {
            askForRawFormat(request);
        }
    };
    m_job.start(
        "Loading " + request.name(),
        [request](const Progress& progress) { return request.load(progress); }, done);
}

void MatrixOpener::finish(const Request& request, LoadedMatrix loaded) {
    const MatrixOrigin& origin = loaded.origin;
    const Shape stored = loaded.storedShape();
    QString name = request.name();
    if (origin.arrays.size() > 1) {
        name += ": " + qtText(printable(origin.arrays[origin.chosen].name));
    }
    if (!request.options.index.empty()) {
        name += qtText(" " + subscriptsOf(origin.part));
    }
    if (origin.sliceAxis != 0 && !request.options.sliceAxis && !origin.colour) {
        loaded.notes.push_back("the last axis of " + stored.text() +
                               " is shown as slices; Import can reopen it with another");
    }
    m_askAgain = nullptr;
    if (request.options.raw) {
        m_rawFormat = *request.options.raw;
        m_askAgain = [this, request] { askForRawFormat(request); };
    } else if (origin.arrays.size() > 1 || stored.rank == 3 || !origin.part.axes.empty()) {
        std::vector<ArrayEntry> arrays = origin.arrays;
        if (arrays.empty()) {
            arrays.push_back({.axes = origin.part.axes.empty() ? stored.axes() : origin.part.axes,
                              .type = std::string(nameOf(loaded.matrix.type()))});
        }
        Request again = request;
        again.options.variable = arrays[origin.chosen].name;
        again.options.sliceAxis = stored.rank == 3 ? std::optional(origin.sliceAxis) : std::nullopt;
        m_askAgain = [this, again, arrays] { askForArray(again, arrays); };
    }
    m_reopen->setEnabled(m_askAgain != nullptr);
    // The window may go on to a sample or a program, so the command says which file it means.
    m_reopen->setText(QString("Reopen%1 with another %2…")
                          .arg(m_askAgain ? " " + request.name().replace('&', "&&") : "",
                               request.options.raw ? "format" : "array or axis"));
    if (!request.path.isEmpty()) {
        m_folder = QFileInfo(request.path).absolutePath();
    }
    emit opened({{name, std::make_shared<const Matrix>(std::move(loaded.matrix))},
                 request.path,
                 loaded.notes,
                 request.options,
                 origin.colour});
}

void MatrixOpener::askForArray(const Request& request, const std::vector<ArrayEntry>& arrays) {
    auto* dialog = new ArrayDialog(request.name(), arrays, request.options, window());
    connect(dialog, &QDialog::accepted, this, [this, dialog, request] {
        start({request.path, request.type, dialog->options(), request.pasted});
    });
    dialog->open();
}

void MatrixOpener::askForRawFormat(const Request& request) {
    auto* dialog =
        new RawDialog(request.name(), static_cast<std::size_t>(QFileInfo(request.path).size()),
                      m_rawFormat, window());
    connect(dialog, &QDialog::accepted, this, [this, dialog, request] {
        open(request.path, request.type, {.raw = dialog->format()});
    });
    dialog->open();
}

void MatrixOpener::offerRagged(const Request& request, const QString& problem) {
    // After its last semicolon the message offers the command line's flag.
    const QString question = asSentence(problem.left(problem.lastIndexOf(';'))) +
                             ".\n\nIf the rows are meant to differ in length, they can be loaded "
                             "as a ragged list, which the jagged layouts hold.";
    if (ask(window(), question, {"Load as ragged rows"})) {
        Request again = request;
        again.options.ragged = true;
        start(again);
    }
}

void MatrixOpener::paste() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data != nullptr && data->urls().value(0).isLocalFile()) { // copied in a file manager
        open(data->urls().first().toLocalFile());
    } else {
        start({.pasted = data != nullptr ? data->text() : QString()});
    }
}

void MatrixOpener::chooseFolder() {
    const QString path =
        QFileDialog::getExistingDirectory(window(), "Open a folder of images as a stack", m_folder);
    if (!path.isEmpty()) {
        open(path);
    }
}

void MatrixOpener::chooseDump() {
    const QString path = QFileDialog::getOpenFileName(window(), "Open a raw dump", m_folder);
    if (!path.isEmpty()) {
        askForRawFormat({path});
    }
}

} // namespace strideview
