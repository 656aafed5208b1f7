// Files from other projects, which cannot be kept here. Their folder has expected.tsv, with a row
// for each array: what NumPy, SciPy or an image library made of it.

#include "tests/core/formats/binary_files.h"

#include "core/matrix/statistics.h"

#include <QMap>
#include <QRegularExpression>

namespace strideview::test {
namespace {

using Row = QMap<QString, QString>;

void expectNear(long double got, const QString& wanted, double tolerance = 0) {
    if (!wanted.isEmpty()) {
        EXPECT_NEAR(static_cast<double>(got), wanted.toDouble(),
                    tolerance * std::max(1.0, std::abs(wanted.toDouble())));
    }
}

/// The notes give some cells as "real[0,0,1]=7 [0,1,0]=3" or "imag[0,1]=-14".
void expectNotedCells(const LoadedMatrix& loaded, const QString& note) {
    static const QRegularExpression cell(R"((imag)?\[(?:(\d+),)?(\d+),(\d+)\]=([-\d.]+))");
    for (const QRegularExpressionMatch& match : cell.globalMatch(note)) {
        const Number got =
            storedAt(loaded, {match.captured(2).toULong(), match.captured(3).toULong(),
                              match.captured(4).toULong()});
        expectNear(match.hasCaptured(1) ? got.imaginary : got.real, match.captured(5));
    }
}

void expectValues(const LoadedMatrix& loaded, const Row& row) {
    ASSERT_EQ(loaded.storedShape().text(), QString(row["shape"]).replace("x", " × ").toStdString());
    EXPECT_EQ(nameOf(loaded.matrix.type()), row["dtype"].toStdString());
    const Statistics statistics = statisticsOf(loaded.matrix);
    expectNear(statistics.minimum.value(), row["min"]);
    expectNear(statistics.maximum.value(), row["max"]);
    expectNear(statistics.sum, row["sum"], 1e-12);
    for (const auto& [column, at] :
         {std::pair("at_0_1", CellIndex{0, 0, 1}), std::pair("at_1_0", CellIndex{0, 1, 0})}) {
        if (!row[column].isEmpty()) {
            expectNear(storedAt(loaded, at).real, row[column]);
        }
    }
    expectNotedCells(loaded, row["note"]);
    static const QRegularExpression nonFinite(R"((\d+) not finite)");
    EXPECT_EQ(statistics.nonFinite, nonFinite.match(row["note"]).captured(1).toULong());
}

TEST(Collection, EveryRowLoadsOrIsRefusedAsMarked) {
    const std::string folder =
        qEnvironmentVariable("STRIDEVIEW_MATRICES", STRIDEVIEW_MATRICES).append('/').toStdString();
    if (!std::filesystem::exists(folder + "expected.tsv")) {
        GTEST_SKIP() << folder << " is absent; STRIDEVIEW_MATRICES can name another folder";
    }
    QStringList lines =
        QString::fromStdString(contentsOf(folder + "expected.tsv")).split('\n', Qt::SkipEmptyParts);
    ASSERT_GT(lines.size(), 1);
    const QStringList columns = lines.takeFirst().split('\t');
    for (const QString& line : lines) {
        SCOPED_TRACE(line.toStdString());
        Row row;
        for (int column = 0; column < columns.size(); ++column) {
            row[columns[column]] = line.section('\t', column, column);
        }
        const std::string path = folder + row["file"].toStdString();
        const ReadOptions options{row["variable"].toStdString()};
        if (row["expect"] == "load") {
            EXPECT_NO_THROW(expectValues(load(path, options), row));
        } else {
            EXPECT_THAT(refusalOfFile(path, options),
                        testing::ContainsRegex(": .*(objects|struct|string|cell|empty)"));
        }
    }
}

} // namespace
} // namespace strideview::test
