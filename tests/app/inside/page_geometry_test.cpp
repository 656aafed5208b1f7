#include "app/arrays/page.h"
#include "app/program/editor/value_chips.h"
#include "tests/support/suites.h"

#include <QTest>
#include <set>

namespace strideview::test {

class PageGeometryTest : public QObject {
    Q_OBJECT

private slots:
    void everyCellHasOnePlaceOnItsSheet() {
        for (const Sheet& sheet :
             {Sheet(Shape::vector(300)), Sheet(Shape::matrix(20, 15)),
              Sheet(Shape::stack(5, 6, 10)), Sheet(Shape::stack(10, 10, 3), 3),
              Sheet(Shape::vector(300), 4), Sheet::line({{0, {200, 100}}, {130, {0, 200}}})}) {
            std::set<std::size_t> found;
            for (std::size_t index = 0; index < sheet.bounds().area(); ++index) {
                const SheetPoint point{index % sheet.width(), index / sheet.width()};
                if (const std::optional<std::size_t> cell = sheet.cellAt(point)) {
                    QVERIFY(found.insert(*cell).second);
                    QVERIFY(sheet.pointOf(*cell) == point);
                }
            }
            QCOMPARE(found.size(), 300U);
            const CellRange some{17, 250};
            std::size_t covered = 0;
            for (const SheetRect& rect : sheet.rectsOf({&some, 1})) {
                covered += rect.area();
            }
            QCOMPARE(covered, some.count);
        }
    }

    void panesStayInsideTheirAreaAndApart() {
        const QRectF area(10, 20, 560, 400);
        const std::array<QSizeF, 5> sizes{{{3, 3}, {4, 200'000}, {8194, 8194}, {16, 16}, {1e6, 2}}};
        std::vector<PaneWish> wishes;
        for (std::size_t count = 1; count <= 13; ++count) {
            wishes.push_back({.cells = sizes[count % sizes.size()],
                              .characters = 3,
                              .titleWidth = 120,
                              .rulers = {20, 13}});
            const std::vector<PaneSlot> places = arrangePanes(wishes, area);
            std::vector<QRectF> taken;
            for (std::size_t index = 0; index < count; ++index) {
                const QRectF seen =
                    placePane(wishes[index], places.at(index), {.zoom = index % 2 == 0 ? 1 : 1e9})
                        .viewport;
                QVERIFY(area.adjusted(-1, -1, 1, 1).contains(seen));
                QVERIFY(std::ranges::none_of(
                    taken, [&](const QRectF& other) { return other.intersects(seen); }));
                taken.push_back(seen);
            }
        }
    }

    void aRasterKeepsTheOddCellAmongMany() {
        Raster raster({0, 0, 1000, 1000}, 100);
        for (std::size_t index = 0; index < 1'000'000; ++index) {
            raster.add({index % 1000, index / 1000}, sampleOf(index == 345'678 ? NAN : 1));
        }
        QCOMPARE(raster.samples.size(), 100U);
        QCOMPARE(raster.at({678, 345}).state, CellState::NotFinite);
        QCOMPARE(std::ranges::count(raster.samples, CellState::NotFinite, &CellSample::state), 1);
    }

    void numbersAreRoundedToFit() {
        QCOMPARE(numberText(474, 3), "474");
        QCOMPARE(numberText(1234567, 5), "1.2e6");
        QCOMPARE(numberText(-0.123456, 5), "-0.12");
        QCOMPARE(numberText(0.000012, 4), "1e-5");
        QCOMPARE(numberText(NAN, 1), "NaN");
    }

    void valuesBesideALineNeverCoverItsCode() {
        const QRectF room(300, 0, 110, 15);
        const auto placed = placeChips({{7, {{"row 3"}, {"column 13"}, {"sum 474"}}}}, {{7, room}});
        QCOMPARE(placed.size(), 2U);
        QCOMPARE(placed[0].chip.text, "row 3");
        QCOMPARE(placed[1].chip.text, "+2");
        QVERIFY(room.contains(placed[0].rect) && placed[0].rect.right() < placed[1].rect.left());
    }
};

const bool pageGeometrySuite = registerSuite<PageGeometryTest>("PageGeometryTest");

} // namespace strideview::test

#include "page_geometry_test.moc"
