// The parts whose parsing or arithmetic is this project's own.

#include "core/formats/assembly.h"
#include "core/formats/expansion.h"
#include "core/formats/npy_header.h"
#include "core/formats/reader_process.h"
#include "core/formats/scipy_sparse.h"
#include "tests/core/formats/binary_files.h"
#include "tests/support/property.h"

#include <QBuffer>
#include <csignal>
#include <fmt/format.h>
#include <unistd.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;

/// The bytes of one element as a file holds them.
std::string storedBytes(const Matrix& matrix, std::size_t element, bool bigEndian) {
    const std::size_t bytes = elementBytes(matrix.type());
    std::string stored(reinterpret_cast<const char*>(&matrix.bytes()[element * bytes]), bytes);
    const std::size_t word = isComplex(matrix.type()) ? bytes / 2 : bytes;
    for (std::size_t start = 0; bigEndian && start < bytes; start += word) {
        std::ranges::reverse(std::span(stored).subspan(start, word));
    }
    return stored;
}

TEST(Assembly, BoxesCoverTheLoopsOnceAndInOrder) {
    expectProperty([] {
        const Loops lengths{draw(1, 7), draw(1, 7), draw(1, 7)};
        const std::size_t most = draw(1, 120);
        std::size_t done = 0;
        forEachBox(lengths, most, [&](const Loops& first, const Loops& box) {
            const auto turn = [&](std::size_t i, std::size_t j, std::size_t k) {
                return ((first[0] + i) * lengths[1] + first[1] + j) * lengths[2] + first[2] + k;
            };
            RC_ASSERT(productOf(box) <= most);
            RC_ASSERT(turn(0, 0, 0) == done);
            done += productOf(box);
            RC_ASSERT(turn(box[0] - 1, box[1] - 1, box[2] - 1) == done - 1);
        });
        RC_ASSERT(done == productOf(lengths));
    });
}

/// Saves `wanted` with its slices on `sliceAxis`, and loads it again.
Matrix throughNpy(const Matrix& wanted, std::size_t sliceAxis, bool fortran, bool bigEndian) {
    const Shape& shape = wanted.shape();
    std::vector<std::size_t> axes{shape.rows, shape.columns};
    axes.insert(axes.begin() + static_cast<std::ptrdiff_t>(sliceAxis), shape.slices);
    std::string bytes = npyBytes((bigEndian ? ">" : "<") + npyCodeOf(wanted.type()),
                                 fmt::to_string(fmt::join(axes, ", ")), {}, fortran);
    for (std::size_t turn = 0; turn < shape.elements(); ++turn) {
        const Loops at =
            fortran ? Loops{turn % axes[0], turn / axes[0] % axes[1], turn / axes[0] / axes[1]}
                    : Loops{turn / axes[2] / axes[1], turn / axes[2] % axes[1], turn % axes[2]};
        const CellIndex cell{at.at(sliceAxis), at[sliceAxis == 0 ? 1 : 0],
                             at[sliceAxis == 2 ? 1 : 2]};
        bytes += storedBytes(wanted, shape.elementAt(cell), bigEndian);
    }
    return load(Scratch().write("a.npy", bytes), {.sliceAxis = sliceAxis, .bfloat16 = true}).matrix;
}

TEST(Assembly, AnyOrderAndSliceAxisGiveTheSameMatrix) {
    expectProperty([](unsigned seed, bool fortran, bool bigEndian) {
        const Matrix wanted = randomBits(Shape::stack(draw(1, 4), draw(1, 40), draw(1, 40)),
                                         drawFrom(allElementTypes), seed);
        RC_ASSERT(identical(throughNpy(wanted, draw(0, 2), fortran, bigEndian), wanted));
    });
    const Matrix inParts = randomBits(Shape::stack(2, 600, 500), ElementType::Complex128);
    EXPECT_TRUE(identical(throughNpy(inParts, 0, true, false), inParts));
}

TEST(Raw, AnyLayoutGivesItsElements) {
    const Scratch scratch;
    expectProperty([&](unsigned seed, bool bigEndian, bool lastRowPadded, bool heightGiven) {
        const Shape shape = Shape::stack(draw(1, 3), draw(1, 6), draw(1, 6));
        const Matrix wanted = randomBits(shape, drawFrom(allElementTypes), seed);
        const std::size_t padding = draw(0, 5);
        const RawFormat format{wanted.type(),
                               shape.columns,
                               heightGiven ? shape.rows : 0,
                               shape.columns * elementBytes(wanted.type()) + padding,
                               draw(0, 9),
                               shape.slices,
                               bigEndian};
        std::string bytes(format.offsetBytes, 'x');
        for (std::size_t element = 0; element < shape.elements(); ++element) {
            bytes += storedBytes(wanted, element, bigEndian);
            bytes.append((element + 1) % shape.columns == 0 ? padding : 0, 'p');
        }
        bytes.resize(bytes.size() - (lastRowPadded ? 0 : padding));
        const LoadedMatrix loaded = load(scratch.write("dump", bytes), {.raw = format});
        RC_ASSERT(loaded.matrix.shape().rows == shape.rows);
        RC_ASSERT(std::ranges::equal(loaded.matrix.bytes(), wanted.bytes()));
        RC_ASSERT(loaded.notes.empty());
    });
}

TEST(Raw, SaysWhatDoesNotFit) {
    const Scratch scratch;
    const std::string path = scratch.write("dump", std::string(100, 'x'));
    const auto problem = [&](const RawFormat& raw) { return refusalOfFile(path, {.raw = raw}); };
    EXPECT_THAT(problem({.width = 8, .pitchBytes = 8}), HasSubstr("the pitch is in bytes"));
    EXPECT_THAT(problem({.width = 5, .height = 6}), HasSubstr("needs 120 bytes, and 100 follow"));
    EXPECT_THAT(problem({.width = 26}), HasSubstr("too short"));
    EXPECT_THAT(problem({.height = 3, .pitchBytes = tooLarge}), HasSubstr("too short"));
    EXPECT_THAT(problem({.offsetBytes = 100}), HasSubstr("leaves nothing"));
    EXPECT_THAT(problem({.width = tooLarge}), HasSubstr("too large"));
    EXPECT_THAT(problem({.width = 0}), HasSubstr("empty"));
    EXPECT_THAT(load(path, {.raw = RawFormat{.width = 6}}).notes,
                ElementsAre("left out 4 bytes after the last row"));
}

TEST(Pgm, AnySpellingGivesTheValuesUnscaled) {
    const Scratch scratch;
    expectProperty([&](bool plain) {
        const auto gap = [] {
            return drawFrom(std::array<std::string, 4>{" ", "\n", "\t\r\n", "# 5 pixels\n"});
        };
        const Shape shape = Shape::matrix(draw(1, 4), draw(1, 4));
        const std::size_t largest = drawFrom(std::array{1, 100, 255, 256, 4095, 65535});
        std::string bytes =
            fmt::format("P{}{}{}{}{}{}{}{}", plain ? 2 : 5, gap(), shape.columns, gap(), shape.rows,
                        gap(), largest, drawFrom(std::array{" ", "\n", "\r\n"}));
        std::vector<double> wanted;
        while (wanted.size() < shape.elements()) {
            const std::size_t value = draw(0, largest);
            wanted.push_back(static_cast<double>(value));
            const std::string binary{static_cast<char>(value / 256), static_cast<char>(value)};
            bytes += plain ? std::to_string(value) + gap() : binary.substr(largest > 255 ? 0 : 1);
        }
        const LoadedMatrix loaded = load(scratch.write("a.pgm", bytes));
        RC_ASSERT(loaded.matrix.shape() == shape);
        RC_ASSERT(realsOf(loaded.matrix) == wanted);
        RC_ASSERT(loaded.notes.empty());
    });
}

TEST(Pgm, RefusalsNameTheCause) {
    const auto problem = [](const char* bytes) {
        return refusalOfFile(Scratch().write("a.pgm", bytes));
    };
    EXPECT_THAT(problem("P5 90000 90000 255\nabc"), HasSubstr("cut off: its header promises"));
    EXPECT_THAT(problem("P2 2 1 255\n100  "), HasSubstr("cut off"));
    EXPECT_THAT(problem("P2 2 1 255\n1 256"), HasSubstr("byte 16: a pixel's value"));
    EXPECT_THAT(problem("P2 -2 1 255\n1 2"), HasSubstr("the width"));
    EXPECT_THAT(problem("P5 0 1 255\n"), HasSubstr("empty"));
    EXPECT_THAT(problem("1,2"), HasSubstr("not a PGM"));
}

using Lists = std::map<std::string, std::vector<std::int64_t>>;

Matrix readSparse(const std::string& format, const Lists& lists) {
    const auto open = [&](const std::string& name) {
        auto member = std::make_unique<QBuffer>();
        member->setData(QByteArray::fromStdString(
            name == "format" ? npyBytes("|S3", "") + format
                             : npyBytes("<i8", std::to_string(lists.at(name).size()) + ",",
                                        std::as_bytes(std::span(lists.at(name))))));
        member->open(QIODevice::ReadOnly);
        return member;
    };
    return readSciPySparse(open, 1000);
}

TEST(SciPySparse, EveryFormSumsItsEntries) {
    expectProperty([] {
        const std::string format = drawFrom(std::array{"csr", "csc", "coo"});
        const auto number = [](std::size_t most) { return std::int64_t(draw(0, most)); };
        const std::int64_t lines = number(5) + 1;
        const std::int64_t length = number(5) + 1;
        const bool byRow = format != "csc";
        Lists lists{{"shape", {byRow ? lines : length, byRow ? length : lines}},
                    {"indptr", {0}},
                    {"data", {}},
                    {"row", {}},
                    {"col", {}}};
        std::vector<double> wanted(lines * length);
        for (std::int64_t line = 0; line < lines; ++line) {
            for (std::int64_t entries = number(4); entries > 0; --entries) {
                const std::int64_t within = number(length - 1);
                lists["row"].push_back(line);
                lists["col"].push_back(within);
                wanted[byRow ? line * length + within : within * lines + line] +=
                    static_cast<double>(lists["data"].emplace_back(number(20) - 10));
            }
            lists["indptr"].push_back(std::ssize(lists["data"]));
        }
        lists["indices"] = lists["col"];
        RC_ASSERT(realsOf(readSparse(format, lists)) == wanted);
    });
}

TEST(SciPySparse, ARowMayBeLongerThanABatch) {
    const std::vector<std::int64_t> ones(70'000, 1);
    EXPECT_THAT(realsOf(readSparse("csr", {{"shape", {2, 2}},
                                           {"indptr", {0, 69'999, 70'000}},
                                           {"indices", ones},
                                           {"data", ones}})),
                ElementsAre(0, 69'999, 0, 1));
}

TEST(SciPySparse, DamageIsRefused) {
    const auto problem = [](Lists lists) {
        lists.insert(
            {{"shape", {2, 2}}, {"indptr", {0, 1, 2}}, {"indices", {0, 1}}, {"data", {5, 6}}});
        return refusal([&] { readSparse("csr", lists); });
    };
    EXPECT_THAT(problem({{"indices", {0, 2}}}), HasSubstr("[1][2], outside"));
    EXPECT_THAT(problem({{"indices", {-1, 0}}}), HasSubstr("[0][-1], outside"));
    EXPECT_THAT(problem({{"indices", {0}}}), HasSubstr("differ in length"));
    EXPECT_THAT(problem({{"indptr", {0, 2, 1}}}), HasSubstr("falls"));
    EXPECT_THAT(problem({{"indptr", {0, 1, 3}}}), HasSubstr("past the data"));
    EXPECT_THAT(problem({{"indptr", {0, 2}}}), HasSubstr("does not fit"));
    EXPECT_THAT(problem({{"shape", {2, -2}}}), HasSubstr("negative"));
    EXPECT_THAT(problem({{"shape", {0, 2}}}), HasSubstr("empty"));
}

TEST(Expansion, HasAFloorAndGrowsWithTheFile) {
    const auto problem = [](std::size_t rows, std::size_t fileBytes) {
        return refusal(
            [&] { requireExpansion(Shape::matrix(rows, 1 << 20), ElementType::UInt8, fileBytes); });
    };
    EXPECT_EQ(problem(2048, 1), "(not refused)");
    EXPECT_THAT(problem(2049, 1), HasSubstr("would expand"));
    EXPECT_EQ(problem(3000, 30 << 20), "(not refused)");
    EXPECT_THAT(problem(3001, 30 << 20), HasSubstr("would expand"));
}

TEST(ReaderProcess, ACrashIsAnErrorAndWaitingCanBeCancelled) {
    ReaderProcess crashing(
        [](Link& link) {
            link.sendText("so far");
            std::raise(SIGSEGV);
        },
        {});
    EXPECT_EQ(crashing.link().receiveText(), "so far");
    EXPECT_THAT(refusal([&] { crashing.link().receiveNumber(); }), HasSubstr("crashed"));

    ReaderProcess stuck([](Link&) { pause(); }, [] { throw Cancelled(); });
    EXPECT_THROW(stuck.link().receiveNumber(), Cancelled);
}

TEST(ReaderProcess, CanBeKeptFromOtherFiles) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "the sanitizers need descriptors of their own";
#endif
    const std::string path = fixture("plain.h5");
    ReaderProcess reader(
        [&](Link& link) {
            link.sendNumber(contentsOf(path).size());
            ReaderProcess::openNoMoreFiles();
            link.sendNumber(contentsOf(path).size());
        },
        {});
    EXPECT_GT(reader.link().receiveNumber(), 0);
    EXPECT_EQ(reader.link().receiveNumber(), 0);
}

} // namespace
} // namespace strideview::test
