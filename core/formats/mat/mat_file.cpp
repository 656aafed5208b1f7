#include "core/formats/mat/mat_file.h"

#include "core/formats/chosen_array.h"
#include "core/formats/expansion.h"
#include "core/formats/mat/matio_reader.h"
#include "core/formats/mat/version5.h"
#include "core/formats/reader_process.h"
#include "core/formats/sparse_entries.h"

#include <QFile>
#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

enum class Version : std::uint8_t { None, Four, Five, Hdf5, CutHeader };

Version versionOf(QFile& file) {
    const QByteArray head = file.peek(128);
    const std::string mark = head.mid(124).toStdString();
    using namespace std::string_literals;
    if (mark == "\0\1IM"s || mark == "\1\0MI"s) {
        return Version::Five;
    }
    if (mark == "\0\2IM"s || mark == "\2\0MI"s) {
        return Version::Hdf5;
    }
    if (!file.fileName().endsWith(".mat", Qt::CaseInsensitive)) {
        return Version::None;
    }
    // Version 4 has no signature. It starts with a code under 5000, in either byte order.
    if (const std::string code = head.left(4).toStdString();
        code.starts_with("\0\0"s) || code.ends_with("\0\0"s)) {
        return Version::Four;
    }
    return head.startsWith("MATLAB") && head.contains("MAT-file") ? Version::CutHeader
                                                                  : Version::None;
}

/// Where a file of version 4 ends early, libmatio lists fewer variables and says nothing.
void requireWholeVersion4(QFile& file, const Progress& progress) {
    const auto size = static_cast<std::size_t>(file.size());
    for (std::size_t start = 0; start < size;) {
        progress.report(0);
        std::array<std::uint32_t, 5> header{};
        file.seek(static_cast<qint64>(start));
        readExactly(file, std::as_writable_bytes(std::span(header)));
        auto& [code, rows, columns, complex, nameBytes] = header;
        if (code >= 5000) {
            swapBytes(std::as_writable_bytes(std::span(header)), ElementType::UInt32);
        }
        // By the code's second digit from the right.
        constexpr std::array<std::size_t, 10> elementSizes{8, 4, 4, 2, 2, 1};
        const std::size_t each = elementSizes.at(code / 10 % 10) * (complex != 0 ? 2 : 1);
        start = saturatingAdd(start + sizeof header + nameBytes,
                              saturatingMultiply(std::size_t{rows} * columns, each));
        if (start > size) {
            throw Error(fmt::format("the file is cut off: a header promises {} × {} elements", rows,
                                    columns));
        }
    }
}

Matrix receiveSparse(Link& link, const Shape& shape, ElementType type, const Progress& progress) {
    Matrix matrix(shape, type);
    while (const std::size_t count = std::min<std::size_t>(link.receiveNumber(), sparseBatch)) {
        std::vector<std::int64_t> places(2 * count);
        std::vector<std::byte> values(count * elementBytes(type));
        link.receive(std::as_writable_bytes(std::span(places)));
        link.receive(values);
        addEntries(matrix, std::span(places).first(count), std::span(places).last(count),
                   values.data());
        progress.report(places.back(), shape.columns);
    }
    return matrix;
}

LoadedMatrix receiveMatrix(Link& link, const MatVariable& variable, const ChosenArray& chosen,
                           const Progress& progress) {
    if (variable.sparse) {
        return {receiveSparse(link, chosen.shape(), variable.type, progress), {}};
    }
    Assembly assembly = chosen.assembly(variable.type);
    assembly.fill(
        assembly.columnMajor(), [&](std::span<std::byte> part) { link.receive(part); }, progress);
    return assembly.finish();
}

void requireRoom(const MatVariable& variable, const Shape& shape, Version version,
                 std::size_t fileBytes) {
    requireExpansion(shape, variable.type, fileBytes);
    // The reader holds the whole array, unless it can hand over one box at a time.
    const std::size_t held =
        variable.sparse || version == Version::Hdf5
            ? 0
            : saturatingMultiply(variable.numbers, elementBytes(variable.type));
    requireWholeExpansion(held, fileBytes);
    requireHostBytes(held + checkedMatrixBytes(shape, variable.type),
                     "reading a " + describe(shape, variable.type) + " matrix");
}

std::vector<ArrayEntry> entriesOf(const MatListing& listing) {
    std::vector<ArrayEntry> arrays;
    std::vector<std::size_t> numbers;
    for (const MatVariable& variable : listing.variables) {
        arrays.push_back(variable.entry);
        numbers.push_back(variable.numbers);
    }
    demoteLighter(arrays, numbers);
    return arrays;
}

} // namespace

bool isMatFile(QFile& file) {
    return versionOf(file) != Version::None;
}

LoadedMatrix readMatFile(QFile& file, const ReadOptions& options, const Progress& progress) {
    const Version version = versionOf(file);
    if (version == Version::CutHeader) {
        throw Error("the MATLAB file is damaged or cut off within its header");
    }
    std::optional<Version5Frames> frames;
    if (version == Version::Five) {
        frames.emplace(file, progress);
    } else if (version == Version::Four) {
        requireWholeVersion4(file, progress);
    }
    const std::string path = QFile::encodeName(file.fileName()).toStdString();
    const auto fileBytes = static_cast<std::size_t>(file.size());
    double reached = 0;
    const Progress watched([&](double fraction) {
        progress.report(reached = fraction);
        return true;
    });
    ReaderProcess reader([&](Link& link) { serveMatFile(path, fileBytes, options.index, link); },
                         [&] { progress.report(reached); });

    const MatListing listing = receiveVariables(reader.link());
    if (listing.variables.empty() && (listing.incomplete || version == Version::Four)) {
        throw Error("the MATLAB file is damaged or cut off");
    }
    const ChosenArray chosen(entriesOf(listing), options);
    const MatVariable& variable = listing.variables[chosen.number()];
    if (variable.sparse && !options.index.empty()) {
        throw Error("--index cannot take a part of a sparse matrix");
    }
    requireRoom(variable, chosen.shape(), version, fileBytes);
    reader.link().sendNumber(chosen.number());
    // This takes about as long as the reader, which works meanwhile and cannot tell how far it is.
    const double verifyShare = frames ? 0.6 : 0;
    bool sealed = true;
    if (frames) {
        sealed = frames->verify(variable.position, variable.path,
                                variable.sparse ? std::nullopt : std::optional(variable.numbers),
                                isComplex(variable.type), watched.part(0, verifyShare));
    }
    LoadedMatrix loaded =
        receiveMatrix(reader.link(), variable, chosen, watched.part(verifyShare, 1));
    if (!sealed) {
        loaded.notes.emplace_back(
            "the compressed data ends without a checksum, so it may be damaged");
    }
    if (listing.incomplete) {
        loaded.notes.emplace_back("the end of the file is damaged, and may have held more arrays");
    }
    return chosen.withOrigin(std::move(loaded));
}

} // namespace strideview
