#include "app/steps/costs/warp_drawing.h"

#include "app/steps/costs/costs_table.h"
#include "app/steps/costs/warp_pattern.h"
#include "app/steps/scene/threads.h"
#include "core/base/text.h"
#include "core/trace/cost_summary.h"

#include <algorithm>
#include <cmath>

namespace strideview {
namespace {

QString groupedText(std::size_t number) {
    return QString::fromStdString(grouped(number));
}

QString warpTitle(const Launch& launch, const AccessCosts& access) {
    const auto block = threadIndexOf(launch, access.example.block * launch.blockThreads()).block;
    QStringList indices;
    const std::size_t axes = launch.grid[2] > 1 ? 3 : launch.grid[1] > 1 ? 2 : 1;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        indices << QString::number(block[axis]);
    }
    // The table has the average of the requests, from which this one may differ.
    const bool worst =
        access.counts.requests > 1 && access.counts.transactions > access.counts.leastTransactions;
    return QString(worst ? "At worst, warp %1 of block %2, line %3: "
                         : "Warp %1 of block %2, line %3: ")
               .arg(access.example.warp)
               .arg(axes == 1 ? indices.front() : u'(' + indices.join(", ") + u')')
               .arg(access.place.line) +
           QString::fromStdString(accessText(access));
}

/// Adds the parts of the drawing from the top down.
class WarpDrawer {
public:
    WarpDrawer(const AccessCosts& access, double width, double scale)
        : m_access(access),
          m_lanes(activeLanesOf(access.example)),
          m_scale(scale),
          m_slot(std::max((width - labelsWidth - 2 * costsInset) / laneCount, 4.0)),
          m_drawing{{width, 6}} {}

    CostsDrawing draw(const QString& title);

private:
    static constexpr std::size_t laneCount = 32;
    static constexpr double labelsWidth = 44;
    static constexpr double rulerLine = 13;

    /// Makes the drawing taller, and returns the new strip between the labels and the right edge.
    QRectF addStrip(double height);
    [[nodiscard]] QRectF slotIn(const QRectF& strip, std::size_t slot) const;
    void addLabel(const QRectF& strip, const QString& text);
    void addSlotNumbers(const QRectF& strip);
    void addLanes();
    void addLink(std::size_t lane, QPointF end, bool conflicts);
    [[nodiscard]] static std::vector<QRectF> placeSectors(const std::vector<SectorUse>& sectors,
                                                          const QRectF& strip);
    void addSector(const SectorUse& sector, const QRectF& rect, bool upright);
    void addSectorOffsets(const std::vector<SectorUse>& sectors, const std::vector<QRectF>& rects);
    void addSectors();
    void addBanks();
    [[nodiscard]] QString lanesText() const;

    const AccessCosts& m_access;
    std::vector<std::size_t> m_lanes;
    double m_scale;
    /// The width of a lane or a bank, with its gap.
    double m_slot;
    QRectF m_laneStrip;
    CostsDrawing m_drawing;
};

CostsDrawing WarpDrawer::draw(const QString& title) {
    m_drawing.addText(addStrip(19).adjusted(-labelsWidth, 0, 0, 0), title, CostsTextLook::Heading);
    addLanes();
    if (m_lanes.empty()) {
        m_drawing.appendParagraph("No request of this access was recorded.", CostsTextLook::Plain);
        return std::move(m_drawing);
    }
    addStrip(40 * m_scale);
    if (m_access.space == MemorySpace::Global) {
        addSectors();
    } else {
        addBanks();
    }
    return std::move(m_drawing);
}

QRectF WarpDrawer::addStrip(double height) {
    const QRectF strip(costsInset + labelsWidth, m_drawing.size.height(), m_slot * laneCount,
                       height);
    m_drawing.size.rheight() += height;
    return strip;
}

QRectF WarpDrawer::slotIn(const QRectF& strip, std::size_t slot) const {
    const double left = std::round(strip.left() + static_cast<double>(slot) * m_slot);
    return {left + 1, strip.top(), std::floor(m_slot) - 1, strip.height()};
}

void WarpDrawer::addLabel(const QRectF& strip, const QString& text) {
    m_drawing.addText({costsInset, strip.top(), labelsWidth, strip.height()}, text,
                      CostsTextLook::Ruler);
}

void WarpDrawer::addSlotNumbers(const QRectF& strip) {
    const std::size_t every = m_slot >= 18 ? 1 : 4;
    for (std::size_t slot = 0; slot < laneCount; ++slot) {
        if (slot % every == 0 || slot + 1 == laneCount) {
            m_drawing.addText(slotIn(strip, slot).adjusted(-6, 0, 6, 0), QString::number(slot),
                              CostsTextLook::Ruler, Qt::AlignHCenter);
        }
    }
}

void WarpDrawer::addLanes() {
    addSlotNumbers(addStrip(rulerLine));
    m_laneStrip = addStrip(13);
    addLabel(m_laneStrip, "lanes");
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        m_drawing.boxes.push_back({slotIn(m_laneStrip, lane), std::ranges::count(m_lanes, lane) > 0
                                                                  ? CostsBoxLook::ActiveLane
                                                                  : CostsBoxLook::IdleLane});
    }
}

void WarpDrawer::addLink(std::size_t lane, QPointF end, bool conflicts) {
    const QPointF start(slotIn(m_laneStrip, lane).center().x(), m_laneStrip.bottom());
    m_drawing.links.push_back({{start, end}, conflicts});
}

/// Sectors that are neighbours in memory touch. Any others have a gap between them.
std::vector<QRectF> WarpDrawer::placeSectors(const std::vector<SectorUse>& sectors,
                                             const QRectF& strip) {
    constexpr double gapShare = 0.3;
    std::vector<double> starts{0};
    for (std::size_t index = 1; index < sectors.size(); ++index) {
        const bool touches = sectors[index].allocation == sectors[index - 1].allocation &&
                             sectors[index].sector == sectors[index - 1].sector + 1;
        starts.push_back(starts.back() + (touches ? 1 : 1 + gapShare));
    }
    // A sector is at most as wide as the eight lanes that fill it with floats.
    const double span = starts.back() + 1;
    const double unit = strip.width() / std::max(span, 4.0);
    const double left = strip.center().x() - unit * span / 2;
    std::vector<QRectF> rects;
    rects.reserve(starts.size());
    for (const double start : starts) {
        const double from = std::round(left + start * unit);
        const double to = std::round(left + (start + 1) * unit);
        rects.emplace_back(from, strip.top(), std::max(to - from - 1, 2.0), strip.height());
    }
    return rects;
}

/// The bytes run from left to right or, if `upright`, from the top down.
void WarpDrawer::addSector(const SectorUse& sector, const QRectF& rect, bool upright) {
    m_drawing.boxes.push_back({rect, CostsBoxLook::Sector});
    for (std::size_t first = 0; first < SectorUse::bytes; ++first) {
        std::size_t end = first;
        while (end < SectorUse::bytes && sector.used[end]) {
            ++end;
        }
        if (end > first) {
            const double from = static_cast<double>(first) / SectorUse::bytes;
            const double share = static_cast<double>(end - first) / SectorUse::bytes;
            const QRectF part = upright ? QRectF(0, from, 1, share) : QRectF(from, 0, share, 1);
            m_drawing.boxes.push_back(
                {{rect.left() + part.left() * rect.width(), rect.top() + part.top() * rect.height(),
                  part.width() * rect.width(), part.height() * rect.height()},
                 CostsBoxLook::UsedBytes});
            first = end;
        }
    }
}

/// Writes the offset of each sector under its left edge, for as many as have room.
void WarpDrawer::addSectorOffsets(const std::vector<SectorUse>& sectors,
                                  const std::vector<QRectF>& rects) {
    const QRectF strip = addStrip(rulerLine + 2);
    addLabel(strip, "at byte");
    const auto textOf = [](const SectorUse& sector) {
        return groupedText(sector.sector * SectorUse::bytes);
    };
    const double room =
        widthOf(textOf(std::ranges::max(sectors, {}, &SectorUse::sector)), CostsTextLook::Ruler) +
        8;
    double free = 0;
    for (std::size_t index = 0; index < sectors.size(); ++index) {
        const double left = rects[index].left() - 1;
        if (left >= free && left + room <= m_drawing.size.width() + 8) {
            m_drawing.addText({left, strip.top(), room, strip.height()}, textOf(sectors[index]),
                              CostsTextLook::Ruler);
            free = left + room;
        }
    }
}

QString WarpDrawer::lanesText() const {
    return m_lanes.size() == laneCount ? QString("All 32 lanes")
                                       : QString("%1 of the 32 lanes").arg(m_lanes.size());
}

void WarpDrawer::addSectors() {
    const std::vector<SectorUse> sectors = sectorsUsedBy(m_access);
    const QRectF strip = addStrip(32);
    addLabel(strip, "sectors");
    const std::vector<QRectF> rects = placeSectors(sectors, strip);
    const bool upright = rects.front().width() < 24;
    std::size_t usedBytes = 0;
    for (std::size_t index = 0; index < sectors.size(); ++index) {
        addSector(sectors[index], rects[index], upright);
        usedBytes += sectors[index].used.count();
    }
    const WarpRequest& request = m_access.example;
    for (const std::size_t lane : m_lanes) {
        const auto offset = static_cast<std::uint64_t>(request.offsets[lane]);
        const auto sector = std::ranges::find_if(sectors, [&](const SectorUse& other) {
            return other.sector == offset / SectorUse::bytes &&
                   (lane >= request.allocations.size() ||
                    other.allocation == request.allocations[lane]);
        });
        const QRectF& rect = rects[static_cast<std::size_t>(sector - sectors.begin())];
        const double middle = static_cast<double>(offset % SectorUse::bytes) + m_access.bytes / 2.0;
        const double along = upright ? 0.5 : std::min(middle / SectorUse::bytes, 1.0);
        addLink(lane, {rect.left() + along * rect.width(), rect.top()}, false);
    }
    addSectorOffsets(sectors, rects);

    const std::size_t least = divideRoundingUp(usedBytes, SectorUse::bytes);
    const bool severalAllocations = sectors.front().allocation != sectors.back().allocation;
    m_drawing.appendParagraph(
        QString("%1 %2 %3 B (blue) of the %4 B in %5%6. %7")
            .arg(lanesText(), m_lanes.size() == 1 ? "uses" : "use", groupedText(usedBytes),
                 groupedText(sectors.size() * SectorUse::bytes),
                 transactionsText(sectors.size(), MemorySpace::Global),
                 severalAllocations ? " of several allocations" : "",
                 least == sectors.size() ? "That is the least possible."
                                         : groupedText(least) + " would hold them."),
        CostsTextLook::Plain);
}

void WarpDrawer::addBanks() {
    const BankUse use = banksUsedBy(m_access);
    const auto passes = static_cast<double>(use.passes);
    const double level = std::clamp(std::floor(64 * m_scale / passes), 1.0, 14.0);
    const QRectF strip = addStrip(level * passes + 3);
    addLabel({0, strip.top() + 2, 1, rulerLine}, "pass 1");
    if (use.passes > 1) {
        addLabel({0, strip.bottom() - rulerLine - 1, 1, rulerLine},
                 "pass " + groupedText(use.passes));
    }
    for (std::size_t bank = 0; bank < BankWord::banks; ++bank) {
        m_drawing.boxes.push_back({slotIn(strip, bank), CostsBoxLook::Bank});
    }
    std::array<bool, BankWord::banks> contested{};
    for (const auto& [bank, pass, conflicts] : use.words) {
        const QRectF column = slotIn(strip, bank).adjusted(1, 0, -1, 0);
        m_drawing.boxes.push_back(
            {{column.left(), column.top() + 2 + level * static_cast<double>(pass), column.width(),
              level - (level > 2 ? 1 : 0.5)},
             conflicts ? CostsBoxLook::ConflictingWord : CostsBoxLook::Word});
        contested[bank] = contested[bank] || conflicts;
    }
    for (const std::size_t lane : m_lanes) {
        const std::size_t bank = static_cast<std::size_t>(m_access.example.offsets[lane]) /
                                 BankWord::bytes % BankWord::banks;
        addLink(lane, {slotIn(strip, bank).center().x(), strip.top()}, contested[bank]);
    }
    const QRectF numbers = addStrip(rulerLine + 2);
    addLabel(numbers, "banks");
    addSlotNumbers(numbers);

    QString sentence = QString("%1 %2 %3 in %4")
                           .arg(lanesText(), m_lanes.size() == 1 ? "reaches" : "reach",
                                QString::fromStdString(counted(use.words.size(), "word")),
                                transactionsText(use.passes, MemorySpace::Shared));
    if (use.groupLanes < laneCount) {
        sentence += QString(", %1 lanes at a time").arg(use.groupLanes);
    }
    m_drawing.appendParagraph(
        sentence + (std::ranges::count(contested, true) > 0
                        ? ". A bank serves one word in a pass, so the orange ones wait."
                        : ". No bank is in conflict."),
        CostsTextLook::Plain);
}

} // namespace

CostsDrawing drawWarp(const Launch& launch, const AccessCosts& access, double width, double scale) {
    return WarpDrawer(access, width, scale).draw(warpTitle(launch, access));
}

} // namespace strideview
