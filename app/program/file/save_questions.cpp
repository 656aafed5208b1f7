#include "app/program/file/save_questions.h"

#include "app/look/dialogs.h"
#include "app/program/file/program_file.h"

#include <QFileInfo>

namespace strideview {
namespace {

/// Why the user may not want the file replaced; empty if there is no such reason.
QString objectionTo(const ProgramFile& file) {
    if (file.stateOnDisk() == DiskState::Changed) {
        return file.name() + " has been changed by another program. Saving replaces those changes.";
    }
    if (file.losesBytes()) {
        return file.name() + " is not valid UTF-8. Saving replaces each byte that is shown as " +
               QChar(QChar::ReplacementCharacter) + " with that sign.";
    }
    return {};
}

bool saveOver(ProgramFile& file, QWidget* parent) {
    if (const QString objection = objectionTo(file); !objection.isEmpty()) {
        switch (ask(parent, objection, {"Save as…", "Overwrite"}).value_or(-1)) {
        case 0:
            return saveProgramAs(file, parent);
        case 1:
            break;
        default:
            return false;
        }
    }
    file.save(file.path());
    return true;
}

} // namespace

bool saveProgram(ProgramFile& file, QWidget* parent) {
    return file.path().isEmpty() ? saveProgramAs(file, parent) : saveOver(file, parent);
}

bool saveProgramAs(ProgramFile& file, QWidget* parent) {
    const QString path = askWhereToSave(parent, "Save the program", "CUDA program", "cu",
                                        file.path().isEmpty() ? file.name() : file.path());
    if (path.isEmpty()) {
        return false;
    }
    if (!file.path().isEmpty() && QFileInfo(path) == QFileInfo(file.path())) {
        return saveOver(file, parent);
    }
    file.save(path);
    return true;
}

bool settleEdits(ProgramFile& file, QWidget* parent) {
    if (!file.unsaved()) {
        return true;
    }
    const std::optional<int> answer =
        ask(parent, file.name() + " has changes that are not saved.", {"Save", "Discard"});
    return answer == 1 || (answer == 0 && saveProgram(file, parent));
}

} // namespace strideview
