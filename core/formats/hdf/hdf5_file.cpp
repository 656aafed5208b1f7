#include "core/formats/hdf/hdf5_file.h"

#include "core/formats/chosen_array.h"
#include "core/formats/hdf/hdf5_reader.h"
#include "core/formats/reader_process.h"

#include <QFile>

namespace strideview {

bool isHdf5File(QFile& file) {
    bool found = false;
    for (qint64 start = 0; !found && start < file.size();
         start = std::max<qint64>(2 * start, 512)) {
        found = file.seek(start) && file.read(8) == "\x89HDF\r\n\x1a\n";
    }
    file.seek(0);
    return found;
}

LoadedMatrix readHdf5File(QFile& file, const ReadOptions& options, const Progress& progress) {
    const std::string path = QFile::encodeName(file.fileName()).toStdString();
    const auto fileBytes = static_cast<std::size_t>(file.size());
    double reached = 0;
    ReaderProcess reader([&](Link& link) { serveHdf5File(path, fileBytes, options.index, link); },
                         [&] { progress.report(reached); });
    Link& link = reader.link();
    std::vector<ArrayEntry> arrays;
    while (link.receiveNumber() != 0) {
        progress.report(0);
        arrays.push_back(link.receiveEntry());
    }
    ReadOptions wanted = options;
    wanted.variable.erase(0, wanted.variable.starts_with('/') ? 1 : 0); // as h5ls writes names
    const ChosenArray chosen(std::move(arrays), wanted);
    link.sendNumber(chosen.number());

    const ElementType type = allElementTypes.at(link.receiveNumber());
    std::vector<std::string> notes(link.receiveNumber());
    for (std::string& note : notes) {
        note = link.receiveText();
    }
    Loops tile{};
    link.receive(std::as_writable_bytes(std::span(tile)));
    Assembly assembly = chosen.assembly(type);
    const Walk& walk = assembly.rowMajor();
    const auto receive = [&](std::span<std::byte> part) { link.receive(part); };
    forEachTile(walk.lengths, tile, [&](const Loops& first, const Loops& box) {
        progress.report(reached);
        assembly.fill(walk.within(first, box), receive, {});
        reached = std::min(1.0, reached + static_cast<double>(productOf(box)) /
                                              static_cast<double>(productOf(walk.lengths)));
    });
    return chosen.withOrigin(assembly.finish(std::move(notes)));
}

} // namespace strideview
