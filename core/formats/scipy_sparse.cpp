#include "core/formats/scipy_sparse.h"

#include "core/formats/array_part.h"
#include "core/formats/expansion.h"
#include "core/formats/npy_header.h"
#include "core/formats/sparse_entries.h"
#include "core/matrix/scalars.h"

#include <QIODevice>
#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

[[noreturn]] void damaged(const std::string& how) {
    throw Error("the sparse matrix is damaged: " + how);
}

/// A member with one axis, read from first to last without ever being held whole. Given
/// `rows`, it is a table of that many rows in C order, which follow each other.
class Member {
public:
    Member(const MemberOpener& open, const std::string& name, std::size_t fileBytes,
           std::optional<std::size_t> rows = {})
        : m_name(name),
          m_file(open(name)),
          m_header(readNpyHeader(*m_file)),
          m_elements(npyElements(*m_file, m_header)) {
        if (rows && (m_header.axes.size() != 2 || m_header.axes[0] != *rows ||
                     (m_header.fortranOrder && *rows > 1))) {
            damaged(fmt::format("'{}' does not have a row for each axis", name));
        }
        if (!rows && m_header.axes.size() != 1) {
            damaged(fmt::format("'{}' is not a list", name));
        }
        requireNoSurplus(*m_file, m_header);
        if (size() > 0) {
            requireExpansion(Shape::vector(size()), type(), fileBytes);
        }
    }

    [[nodiscard]] std::size_t size() const { return elementsOf(m_header.axes); }
    [[nodiscard]] ElementType type() const { return m_header.type(); }

    /// Valid until the next read.
    const std::byte* read(std::size_t count) {
        if (count > size() - m_done) {
            damaged(fmt::format("'{}' is too short", m_name));
        }
        m_done += count;
        m_bytes.resize(count * elementBytes(type()));
        m_elements(m_bytes);
        return m_bytes.data();
    }

    std::vector<std::int64_t> readIndices(std::size_t count) {
        std::vector<std::int64_t> indices(count);
        const std::byte* bytes = read(count);
        visitElementType(type(), [&]<class T>(T stored) {
            if constexpr (std::is_integral_v<T>) {
                for (std::int64_t& index : indices) {
                    std::memcpy(&stored, std::exchange(bytes, bytes + sizeof(T)), sizeof(T));
                    index = static_cast<std::int64_t>(+stored);
                }
            } else {
                damaged(fmt::format("'{}' does not hold whole numbers", m_name));
            }
        });
        return indices;
    }

private:
    std::string m_name;
    std::unique_ptr<QIODevice> m_file;
    NpyHeader m_header;
    ByteSource m_elements;
    std::vector<std::byte> m_bytes;
    std::size_t m_done = 0;
};

/// Three letters, as bytes or as UTF-32.
std::string formatOf(const MemberOpener& open) {
    const auto file = open("format");
    readNpyHeader(*file);
    std::string letters = file->read(12).toStdString();
    std::erase(letters, '\0');
    return letters;
}

Shape shapeOf(Member member) {
    if (member.size() < 1 || member.size() > 3) {
        throw Error("only sparse arrays with one to three axes are supported");
    }
    const std::vector<std::int64_t> axes = member.readIndices(member.size());
    if (std::ranges::min(axes) < 0) {
        damaged("its shape is negative");
    }
    return Shape::fromAxes({axes.begin(), axes.end()});
}

void addCoordinates(Matrix& matrix, Member& data, Member rows, Member columns,
                    const Progress& progress) {
    if (rows.size() != data.size() || columns.size() != data.size()) {
        damaged("'row', 'col' and 'data' differ in length");
    }
    for (std::size_t done = 0; done < data.size(); done += sparseBatch) {
        progress.report(done, data.size());
        const std::size_t count = std::min(sparseBatch, data.size() - done);
        addEntries(matrix, rows.readIndices(count), columns.readIndices(count), data.read(count));
    }
}

/// `coords` has a reader of that member for each axis.
void addCoords(Matrix& matrix, Member& data, std::vector<Member> coords, const Progress& progress) {
    const Shape& shape = matrix.shape();
    if (coords[0].size() != data.size() * coords.size()) {
        damaged("'coords' and 'data' differ in length");
    }
    for (std::size_t axis = 1; axis < coords.size(); ++axis) {
        for (std::size_t done = 0; done < axis * data.size(); done += sparseBatch) {
            progress.report(0);
            coords[axis].read(std::min(sparseBatch, axis * data.size() - done));
        }
    }
    for (std::size_t done = 0; done < data.size(); done += sparseBatch) {
        progress.report(done, data.size());
        const std::size_t count = std::min(sparseBatch, data.size() - done);
        std::vector<std::int64_t> rows(count);
        for (std::size_t axis = 0; axis + 1 < coords.size(); ++axis) {
            const auto length = static_cast<std::int64_t>(shape.axes()[axis]);
            const std::vector<std::int64_t> places = coords[axis].readIndices(count);
            for (std::size_t entry = 0; entry < count; ++entry) {
                if (places[entry] < 0 || places[entry] >= length) {
                    damaged("it has an entry outside its shape of " + shape.text());
                }
                rows[entry] = rows[entry] * length + places[entry];
            }
        }
        addEntries(matrix, rows, coords.back().readIndices(count), data.read(count));
    }
}

/// A line is a row of CSR or a column of CSC; `starts` has each one's first entry, and the end.
void addLines(Matrix& matrix, Member& data, Member starts, Member indices, bool byRow,
              const Progress& progress) {
    const std::size_t lineCount = byRow ? matrix.shape().rows : matrix.shape().columns;
    if (starts.size() != lineCount + 1 || starts.readIndices(1)[0] != 0) {
        damaged("'indptr' does not fit its shape");
    }
    if (indices.size() != data.size()) {
        damaged("'indices' and 'data' differ in length");
    }
    std::int64_t done = 0;
    std::vector<std::int64_t> lines;
    const auto addBatch = [&] {
        progress.report(done, data.size());
        const std::vector<std::int64_t> within = indices.readIndices(lines.size());
        addEntries(matrix, byRow ? lines : within, byRow ? within : lines, data.read(lines.size()));
        lines.clear();
    };
    for (std::size_t line = 0; line < lineCount;) {
        progress.report(done, data.size());
        for (const std::int64_t end : starts.readIndices(std::min(sparseBatch, lineCount - line))) {
            if (end < done || std::cmp_greater(end, data.size())) {
                damaged("'indptr' falls, or points past the data");
            }
            for (; done < end; ++done) {
                if (lines.size() == sparseBatch) {
                    addBatch();
                }
                lines.push_back(static_cast<std::int64_t>(line));
            }
            ++line;
        }
    }
    addBatch();
}

} // namespace

bool isSciPySparse(const std::vector<ArrayEntry>& members) {
    const auto find = [&](const char* name) {
        return std::ranges::find(members, name, &ArrayEntry::name);
    };
    return find("data") != members.end() && find("shape") != members.end() &&
           find("format") != members.end() && find("format")->type == "strings";
}

Matrix readSciPySparse(const MemberOpener& open, std::size_t fileBytes, bool hasCoords,
                       const Progress& progress) {
    const std::string format = formatOf(open);
    if (format != "csr" && format != "csc" && format != "coo") {
        throw Error(fmt::format("the sparse format '{}' is not supported; convert it with tocsr()",
                                printable(format)));
    }
    const auto member = [&](const char* name) { return Member(open, name, fileBytes); };
    const Shape shape = shapeOf(member("shape"));
    Member data = member("data");
    requireExpansion(shape, data.type(), fileBytes);
    Matrix matrix(shape, data.type());
    if (format == "coo" && hasCoords) {
        std::vector<Member> coords;
        while (coords.size() < shape.rank) {
            coords.emplace_back(open, "coords", fileBytes, shape.rank);
        }
        addCoords(matrix, data, std::move(coords), progress);
    } else if (shape.rank == 3) {
        damaged("it has three axes, and no 'coords'");
    } else if (format == "coo") {
        addCoordinates(matrix, data, member("row"), member("col"), progress);
    } else {
        addLines(matrix, data, member("indptr"), member("indices"), format == "csr", progress);
    }
    return matrix;
}

} // namespace strideview
