#include "core/program/temporary_folder.h"

#include <QDir>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace strideview {
namespace {

constexpr std::string_view folderPrefix = "strideview-build-";

/// The owner makes this file once it holds the lock. Only a folder that has it is ever taken for
/// abandoned, so neither one that is just being made nor a user's own with a like name can be.
constexpr const char* markerName = ".removed-when-unlocked";

Descriptor openFolder(const std::filesystem::path& path) {
    return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

/// Links are not followed. The marker goes last, so that a later run finishes a broken-off removal.
void removeFolder(const std::filesystem::path& path) {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(path, ignored), end; entry != end;
         entry.increment(ignored)) {
        if (entry->path().filename() != markerName) {
            std::filesystem::remove_all(entry->path(), ignored);
        }
    }
    std::filesystem::remove_all(path, ignored);
}

void removeAbandonedFolders(const std::filesystem::path& parent) {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(parent, ignored), end; entry != end;
         entry.increment(ignored)) {
        if (!entry->path().filename().native().starts_with(folderPrefix)) {
            continue;
        }
        const Descriptor folder = openFolder(entry->path());
        if (struct stat status{}; fstat(folder.number(), &status) == 0 &&
                                  status.st_uid == geteuid() &&
                                  faccessat(folder.number(), markerName, F_OK, 0) == 0 &&
                                  flock(folder.number(), LOCK_EX | LOCK_NB) == 0) {
            removeFolder(entry->path());
        }
    }
}

} // namespace

std::filesystem::path temporaryRoot() {
    const QString path = QDir::tempPath();
    return path.isEmpty() ? "/tmp" : QDir(path).filesystemAbsolutePath();
}

TemporaryFolder::TemporaryFolder() {
    const std::filesystem::path parent = temporaryRoot();
    removeAbandonedFolders(parent);
    std::string name = (parent / folderPrefix).native() + "XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category());
    }
    m_path = name;
    m_lock = openFolder(m_path);
    if (flock(m_lock.number(), LOCK_EX | LOCK_NB) == 0) {
        mknodat(m_lock.number(), markerName, S_IFREG | S_IRUSR, 0);
    }
}

TemporaryFolder::~TemporaryFolder() {
    removeFolder(m_path);
}

} // namespace strideview
