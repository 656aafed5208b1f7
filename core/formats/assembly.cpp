#include "core/formats/assembly.h"

#include <QIODevice>
#include <QtEndian>
#include <algorithm>
#include <bit>
#include <cstring>
#include <fmt/core.h>
#include <numeric>
#include <sys/mman.h>

namespace strideview {
namespace {

/// For each axis of the matrix, the stored axis that it is.
Loops axisOrder(std::size_t sliceAxis) {
    if (sliceAxis > 2) {
        throw Error(fmt::format("there is no axis {}: they are 0, 1 and 2", sliceAxis));
    }
    return {sliceAxis, sliceAxis == 0 ? 1U : 0U, sliceAxis == 2 ? 1U : 2U};
}

Shape slicesFirst(const Shape& stored, std::size_t sliceAxis) {
    const Loops lengths{stored.slices, stored.rows, stored.columns};
    const Loops order = axisOrder(sliceAxis);
    return {lengths[order[0]], lengths[order[1]], lengths[order[2]], stored.rank};
}

/// Faults on 4 KiB pages cost more than the read that fills them.
void preferHugePages(std::span<std::byte> bytes) {
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    void* first = bytes.data();
    std::size_t size = bytes.size();
    if (std::align(hugePage, hugePage, first, size) != nullptr) {
        madvise(first, size / hugePage * hugePage, MADV_HUGEPAGE);
    }
}

bool isContiguous(const Walk& walk) {
    std::size_t step = 1;
    for (std::size_t loop = 3; loop-- > 0; step *= walk.lengths[loop]) {
        if (walk.lengths[loop] > 1 && walk.steps[loop] != step) {
            return false;
        }
    }
    return true;
}

/// One loop of a walk, with its steps in bytes.
struct Run {
    std::size_t length;
    std::size_t from;
    std::size_t to;
};

/// In tiles, so that neither side leaves a cache line half used.
template <std::size_t Bytes>
void copyPlane(const std::byte* source, std::byte* target, Run across, Run along) {
    constexpr std::size_t tile = 32;
    for (std::size_t top = 0; top < along.length; top += tile) {
        const std::size_t bottom = std::min(top + tile, along.length);
        for (std::size_t line = 0; line < across.length; ++line) {
            for (std::size_t index = top; index < bottom; ++index) {
                std::memcpy(target + line * across.to + index * along.to,
                            source + line * across.from + index * along.from, Bytes);
            }
        }
    }
}

template <std::size_t Bytes>
void scatter(const std::byte* source, std::byte* target, const Walk& walk) {
    const auto& [lengths, steps, start] = walk;
    std::array<Run, 3> runs{{{lengths[0], lengths[1] * lengths[2] * Bytes, steps[0] * Bytes},
                             {lengths[1], lengths[2] * Bytes, steps[1] * Bytes},
                             {lengths[2], Bytes, steps[2] * Bytes}}};
    // Innermost is the loop that is closest together in the matrix, then the one in the file.
    const auto closest = [](std::size_t Run::* step) {
        return [step](const Run& run) { return run.length > 1 ? run.*step : tooLarge; };
    };
    std::swap(runs[2], *std::ranges::min_element(runs, {}, closest(&Run::to)));
    std::swap(runs[1],
              *std::ranges::min_element(std::span(runs).first(2), {}, closest(&Run::from)));
    for (std::size_t plane = 0; plane < runs[0].length; ++plane) {
        copyPlane<Bytes>(source + plane * runs[0].from, target + start * Bytes + plane * runs[0].to,
                         runs[1], runs[2]);
    }
}

} // namespace

Walk Walk::within(const Loops& first, const Loops& box) const {
    return {box, steps, std::inner_product(first.begin(), first.end(), steps.begin(), start)};
}

void forEachTile(const Loops& lengths, const Loops& tile, const BoxVisitor& visit) {
    for (std::size_t i = 0; i < lengths[0]; i += tile[0]) {
        for (std::size_t j = 0; j < lengths[1]; j += tile[1]) {
            for (std::size_t k = 0; k < lengths[2]; k += tile[2]) {
                visit({i, j, k},
                      {std::min(tile[0], lengths[0] - i), std::min(tile[1], lengths[1] - j),
                       std::min(tile[2], lengths[2] - k)});
            }
        }
    }
}

void forEachBox(const Loops& lengths, std::size_t most, const BoxVisitor& visit) {
    Loops box{};
    for (std::size_t loop = 3; loop-- > 0; most /= lengths[loop]) {
        box[loop] = std::clamp<std::size_t>(most, 1, lengths[loop]);
    }
    forEachTile(lengths, box, visit);
}

void readExactly(QIODevice& file, std::span<std::byte> bytes) {
    const qint64 got = file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    if (got < 0) {
        throw Error("reading failed: " + file.errorString().toStdString());
    }
    if (got != std::ssize(bytes)) {
        throw Error("the file is cut off");
    }
}

void swapBytes(std::span<std::byte> bytes, ElementType type) {
    const std::size_t word = elementBytes(type) / (isComplex(type) ? 2 : 1);
    const auto words = static_cast<qsizetype>(bytes.size() / word);
    if (word == 2) {
        qbswap<2>(bytes.data(), words, bytes.data());
    } else if (word == 4) {
        qbswap<4>(bytes.data(), words, bytes.data());
    } else if (word == 8) {
        qbswap<8>(bytes.data(), words, bytes.data());
    }
}

bool seemsColour(const Shape& stored, ElementType type) {
    return stored.rank == 3 && (stored.columns == 3 || stored.columns == 4) &&
           std::min(stored.slices, stored.rows) > 4 && type != ElementType::Bool &&
           !isComplex(type);
}

Assembly::Assembly(const Shape& stored, ElementType type, std::size_t sliceAxis)
    : m_sliceAxis(stored.rank == 3 ? sliceAxis : 0),
      m_matrix(slicesFirst(stored, m_sliceAxis), type),
      m_rowMajor{{stored.slices, stored.rows, stored.columns}} {
    const Shape& shape = m_matrix.shape();
    const Loops order = axisOrder(m_sliceAxis);
    m_rowMajor.steps[order[0]] = shape.rows * shape.columns;
    m_rowMajor.steps[order[1]] = shape.columns;
    m_rowMajor.steps[order[2]] = 1;
    preferHugePages(m_matrix.bytes());
}

Walk Assembly::columnMajor() const {
    Walk walk = m_rowMajor;
    std::ranges::reverse(walk.lengths);
    std::ranges::reverse(walk.steps);
    return walk;
}

void Assembly::place(const Walk& walk, const std::byte* elements) {
    const std::size_t bytes = elementBytes(m_matrix.type());
    std::byte* const target = m_matrix.bytes().data();
    if (isContiguous(walk)) {
        std::memcpy(target + walk.start * bytes, elements, productOf(walk.lengths) * bytes);
        return;
    }
    constexpr std::array byWidth{scatter<1>, scatter<2>, scatter<4>, scatter<8>, scatter<16>};
    byWidth.at(static_cast<std::size_t>(std::countr_zero(bytes)))(elements, target, walk);
}

void Assembly::fill(const Walk& walk, const ByteSource& source, const Progress& progress) {
    constexpr std::size_t partBytes = std::size_t{8} << 20;
    const std::size_t bytes = elementBytes(m_matrix.type());
    std::vector<std::byte> staging;
    std::size_t done = 0;
    forEachBox(walk.lengths, partBytes / bytes, [&](const Loops& first, const Loops& lengths) {
        progress.report(done, productOf(walk.lengths));
        done += productOf(lengths);
        const Walk part = walk.within(first, lengths);
        if (isContiguous(part)) {
            source(m_matrix.bytes().subspan(part.start * bytes, productOf(lengths) * bytes));
        } else {
            staging.resize(productOf(lengths) * bytes);
            source(staging);
            place(part, staging.data());
        }
    });
}

LoadedMatrix Assembly::finish(std::vector<std::string> notes) {
    LoadedMatrix loaded{std::move(m_matrix), std::move(notes), {.sliceAxis = m_sliceAxis}};
    loaded.origin.colour =
        m_sliceAxis == 2 && seemsColour(loaded.storedShape(), loaded.matrix.type());
    return loaded;
}

} // namespace strideview
