#include "core/formats/hdf/hdf5_reader.h"

#include "core/base/text.h"
#include "core/formats/array_part.h"
#include "core/formats/assembly.h"
#include "core/formats/expansion.h"
#include "core/formats/hdf/hdf5_dataset.h"
#include "core/formats/reader_process.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t mostLinks = 100'000;
/// A chunk costs time even if it was never written. One that was takes room in the file.
constexpr std::size_t mostUnwrittenChunks = 1'000'000;

struct NamedLink {
    std::string name;
    H5L_type_t type;
};

/// In every group. libhdf5 goes down hard links only, and into each group once.
std::vector<NamedLink> linksIn(hid_t file) {
    std::vector<NamedLink> links;
    const auto add = [](hid_t /*group*/, const char* name, const H5L_info_t* link, void* data) {
        auto& found = *static_cast<std::vector<NamedLink>*>(data);
        found.push_back({name, link->type});
        return found.size() > mostLinks ? 1 : 0;
    };
    const herr_t stopped = H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, add, &links);
    requireHdf5(stopped >= 0);
    if (stopped > 0) {
        throw Error(fmt::format("the file has more than the limit of {} datasets and groups; copy "
                                "one dataset to a file of its own, as h5copy does",
                                grouped(mostLinks)));
    }
    return links;
}

/// Nothing for a group, or for anything else that is no array.
std::optional<ArrayEntry> entryOf(hid_t file, const NamedLink& link) {
    if (link.type == H5L_TYPE_SOFT) { // its path could lead through an external link
        std::array<char, 256> target{};
        H5Lget_val(file, link.name.c_str(), target.data(), target.size() - 1, H5P_DEFAULT);
        return ArrayEntry{.name = link.name,
                          .type = "link",
                          .problem = fmt::format("it is another name for {}; choose that",
                                                 printable(target.data())),
                          .role = ArrayRole::Description};
    }
    if (link.type != H5L_TYPE_HARD) {
        return ArrayEntry{
            link.name,
            {},
            "external link",
            "it is a link to another file, which is never followed; open that file itself"};
    }
    try {
        const Hdf5Handle object(H5Oopen(file, link.name.c_str(), H5P_DEFAULT));
        if (H5Iget_type(object) != H5I_DATASET || isBareDimension(object)) {
            return std::nullopt;
        }
        return Hdf5Dataset(object, link.name).entry;
    } catch (const Error& error) {
        return ArrayEntry{link.name, {}, "damaged", error.what()};
    }
}

/// How much of a chunk lies in the part, by slice, row and column.
Loops chunkWithin(const ArrayPart& part, const std::vector<std::size_t>& chunk) {
    ArrayPart clipped = part;
    for (std::size_t axis = 0; axis < part.axes.size(); ++axis) {
        clipped.axes[axis] = chunk.empty() ? 1 : std::min(chunk[axis], part.axes[axis]);
    }
    const Shape shape = shapeOf(clipped);
    return {shape.slices, shape.rows, shape.columns};
}

/// Whole chunks, so that none is inflated twice: as many as `most`, along the rows first.
Loops tileOf(const Loops& lengths, const Loops& chunk, std::size_t most) {
    Loops tile{};
    for (std::size_t loop = 3; loop-- > 0;) {
        const std::size_t chunks =
            std::clamp<std::size_t>(most, 1, divideRoundingUp(lengths[loop], chunk[loop]));
        tile[loop] = chunks * chunk[loop];
        most /= chunks;
    }
    return tile;
}

/// Throws an Error if inflating the chunks that the part touches would cost too much, and
/// otherwise gives the reader the memory and the time for them.
void allowFor(const Hdf5Dataset& described, const Loops& lengths, const Loops& chunk,
              std::size_t fileBytes) {
    const std::size_t chunkBytes =
        saturatingMultiply(elementsOf(described.chunk), elementBytes(described.type));
    std::size_t chunks = 1;
    for (std::size_t loop = 0; loop < 3; ++loop) {
        chunks *= divideRoundingUp(lengths[loop], chunk[loop]);
    }
    if (!described.chunk.empty() && chunks > mostUnwrittenChunks + fileBytes) {
        throw Error(
            fmt::format("the dataset is too large: it has {}, and a file of {} holds few of them",
                        counted(chunks, "chunk"), byteSize(fileBytes)));
    }
    // Chunks that reach past the part may take several times its own size.
    const std::size_t inflated = saturatingMultiply(chunks, chunkBytes);
    requireWholeExpansion(inflated / 8 > expansionLimit(fileBytes) ? inflated : chunkBytes,
                          fileBytes);
    // A chunk is held as stored, as inflated in a buffer that grows by doubling, and as sent.
    ReaderProcess::limitSelf(spareBytes + 5 * chunkBytes,
                             spareSeconds + (inflated + fileBytes) / mebibyte +
                                 (described.chunk.empty() ? 0 : chunks / 10'000));
    requireHostBytes(3 * chunkBytes, "one chunk of the dataset");
}

void sendDataset(hid_t dataset, const std::vector<std::size_t>& index, std::size_t fileBytes,
                 const Link& link) {
    const Hdf5Dataset described(dataset, "");
    const ArrayPart part = partOf(described.entry, index);
    const Shape shape = shapeOf(part);
    requireExpansion(shape, described.type, fileBytes);
    const Loops lengths{shape.slices, shape.rows, shape.columns};
    const Loops chunk = chunkWithin(part, described.chunk);
    allowFor(described, lengths, chunk, fileBytes);
    // libhdf5 takes some kilobytes for each chunk of a selection.
    const std::size_t bytes = elementBytes(described.type);
    const std::size_t fitting = 8 * mebibyte / (productOf(chunk) * bytes);
    const Loops tile = tileOf(
        lengths, chunk, described.chunk.empty() ? fitting : std::min<std::size_t>(fitting, 1024));

    link.sendNumber(static_cast<std::uint64_t>(described.type));
    const std::vector<std::string> notes = notesOnDataset(dataset);
    link.sendNumber(notes.size());
    for (const std::string& note : notes) {
        link.sendText(note);
    }
    link.send(std::as_bytes(std::span(tile)));

    const Hdf5Handle space(H5Dget_space(dataset));
    std::vector<std::byte> elements;
    forEachTile(lengths, tile, [&](const Loops& first, const Loops& box) {
        const Hyperslab slab = hyperslabOf(part, first, box);
        const std::vector<hsize_t> start(slab.first.begin(), slab.first.end());
        const std::vector<hsize_t> count(slab.lengths.begin(), slab.lengths.end());
        requireHdf5(count.empty() || H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(),
                                                         nullptr, count.data(), nullptr) >= 0);
        const Hdf5Handle room(
            H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr));
        // Where a dataset has no fill value, libhdf5 leaves what was never written alone.
        elements.assign(productOf(box) * bytes, std::byte{});
        requireHdf5(
            H5Dread(dataset, described.memoryType, room, space, H5P_DEFAULT, elements.data()) >= 0);
        link.send(elements);
    });
}

} // namespace

void serveHdf5File(const std::string& path, std::size_t fileBytes,
                   const std::vector<std::size_t>& index, Link& link) {
    ReaderProcess::limitSelf(spareBytes,
                             spareSeconds + std::min<std::size_t>(fileBytes / mebibyte, 55));
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    H5PLset_loading_state(0);
    const Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS));
    // A notebook that still has the file open holds a lock on it.
    H5Pset_file_locking(access, false, true);
    const Hdf5Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    ReaderProcess::openNoMoreFiles();
    std::vector<std::string> names;
    for (const NamedLink& found : linksIn(file)) {
        if (const std::optional<ArrayEntry> entry = entryOf(file, found)) {
            link.sendNumber(1);
            link.sendEntry(*entry);
            names.push_back(found.name);
        }
    }
    link.sendNumber(0);
    const std::string& name = names.at(link.receiveNumber());
    sendDataset(Hdf5Handle(H5Dopen2(file, name.c_str(), H5P_DEFAULT)), index, fileBytes, link);
}

} // namespace strideview
