#include "core/formats/npz.h"

#include "core/formats/expansion.h"
#include "core/formats/npy.h"
#include "core/formats/npy_header.h"
#include "core/formats/scipy_sparse.h"

#include <QFile>
#include <fmt/core.h>
#include <zip.h>

namespace strideview {
namespace {

constexpr std::string_view memberSuffix = ".npy";

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive openArchive(const QFile& file) {
    int code = 0;
    Archive archive(zip_open(QFile::encodeName(file.fileName()), ZIP_RDONLY, &code), zip_discard);
    if (!archive) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        throw Error(code == ZIP_ER_NOZIP
                        ? "this is not a .npz file, or it is cut off: its zip directory is missing"
                        : "the archive is damaged: " + cause);
    }
    return archive;
}

/// Can be read forwards only.
class ZipMember : public QIODevice {
public:
    ZipMember(zip_t* archive, const std::string& name) {
        const std::string stored = name + std::string(memberSuffix);
        zip_stat_t facts;
        if (zip_stat(archive, stored.c_str(), 0, &facts) == 0) {
            m_file.reset(zip_fopen_index(archive, facts.index, 0));
        }
        if (!m_file) {
            throw Error(
                fmt::format("{} cannot be read: {}", printable(stored), zip_strerror(archive)));
        }
        m_size = static_cast<qint64>(std::min<zip_uint64_t>(facts.size, ZIP_INT64_MAX));
        QIODevice::open(ReadOnly | Unbuffered);
    }

    [[nodiscard]] qint64 size() const override { return m_size; }

protected:
    qint64 readData(char* data, qint64 bytes) override {
        const qint64 got = zip_fread(m_file.get(), data, static_cast<zip_uint64_t>(bytes));
        // libzip compares the checksum when it is asked for more than there is.
        char beyond = 0;
        const qint64 more = pos() + got == m_size ? zip_fread(m_file.get(), &beyond, 1) : 0;
        if (got < 0 || more != 0) {
            setErrorString(QString("the archive is damaged: ") +
                           (more > 0 ? "a member is too long" : zip_file_strerror(m_file.get())));
            return -1;
        }
        return got;
    }

    qint64 writeData(const char* /*data*/, qint64 /*bytes*/) override { return -1; }

private:
    std::unique_ptr<zip_file_t, decltype(&zip_fclose)> m_file{nullptr, zip_fclose};
    qint64 m_size = 0;
};

std::vector<ArrayEntry> arraysIn(zip_t* archive, const Progress& progress) {
    std::vector<ArrayEntry> arrays;
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        progress.report(index, count);
        const char* stored = zip_get_name(archive, index, 0);
        std::string name = stored != nullptr ? stored : "";
        // macOS adds a shadow of each file when it packs a folder.
        if (!name.ends_with(memberSuffix) || name.starts_with("__MACOSX/")) {
            continue;
        }
        name.resize(name.size() - memberSuffix.size());
        try {
            ZipMember member(archive, name);
            arrays.push_back(readNpyHeader(member).entry(name));
        } catch (const Error& error) {
            arrays.push_back({name, {}, "damaged", error.what()});
        }
    }
    return arrays;
}

} // namespace

LoadedMatrix readNpz(const QFile& file, const ReadOptions& options, const Progress& progress) {
    const Archive archive = openArchive(file);
    const auto fileBytes = static_cast<std::size_t>(file.size());
    std::vector<ArrayEntry> arrays = arraysIn(archive.get(), progress.part(0, 0.02));
    if (arrays.empty()) {
        throw Error("this zip archive holds no .npy array; save a workbook's sheet as CSV");
    }
    if (options.variable.empty() && isSciPySparse(arrays)) {
        const auto open = [&](const std::string& name) {
            return std::make_unique<ZipMember>(archive.get(), name);
        };
        return {readSciPySparse(open, fileBytes, progress.part(0.02, 1)), {}};
    }
    const std::size_t chosen = chooseArray(arrays, options.variable);
    ZipMember probe(archive.get(), arrays[chosen].name);
    const NpyHeader header = readNpyHeader(probe);
    npyElements(probe, header); // a member that is cut off is called that, however large
    requireNoSurplus(probe, header);
    requireExpansion(Shape::fromAxes(header.axes), header.type(), fileBytes);
    ZipMember member(archive.get(), arrays[chosen].name);
    LoadedMatrix loaded =
        readNpyArray(member, options.sliceAxis.value_or(0), progress.part(0.02, 1));
    loaded.origin.arrays = std::move(arrays);
    loaded.origin.chosen = chosen;
    return loaded;
}

} // namespace strideview
