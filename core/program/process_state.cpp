#include "core/program/process_state.h"

#include <QDir>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace strideview {
namespace {

QByteArray procFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool threadRuns(const QString& thread) {
    // The state follows the name in brackets. D is a short wait for a disk or a driver.
    const QByteArray status = procFile(thread + "/stat");
    const QByteArray state = status.mid(status.lastIndexOf(')') + 2, 1);
    return state == "R" || state == "D";
}

bool threadReadsOurInput(const QString& thread) {
    // The file holds the number of the system call, and then its arguments in hexadecimal.
    const QByteArrayList words = procFile(thread + "/syscall").split(' ');
    if (words.size() < 2 || (words[0].toInt() != SYS_read && words[0].toInt() != SYS_readv)) {
        return false;
    }
    const QString descriptor = thread + "/fd/" + QString::number(words[1].toInt(nullptr, 0));
    struct stat theirs{};
    struct stat ours{};
    return stat(qPrintable(descriptor), &theirs) == 0 && fstat(STDIN_FILENO, &ours) == 0 &&
           theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino;
}

} // namespace

ProcessState stateOfProcess(pid_t process) {
    const QDir threads(QString("/proc/%1/task").arg(process));
    ProcessState state = ProcessState::Blocked;
    for (const QString& id : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (threadRuns(threads.filePath(id))) {
            return ProcessState::Running;
        }
        if (threadReadsOurInput(threads.filePath(id))) {
            state = ProcessState::ReadingInput;
        }
    }
    return state;
}

} // namespace strideview
