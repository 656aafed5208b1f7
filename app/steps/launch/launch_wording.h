#pragma once

#include "app/steps/scene/plan.h"

#include <QString>

namespace strideview {

/// "thread (3, 1) of block 2": only as many coordinates as the launch has.
QString threadText(const Launch& launch, std::uint64_t thread);

/// "○ load" or "● store": the marks are those of the picture.
QString kindText(AccessKind kind);
/// "d_a[2][1]", "d_a + 40 B" or "address 0x10"
QString placeText(const Plan& plan, const Access& access);

/// How many accesses were checked and which were recorded, or why there are none.
QString coverageText(const Trace& trace, const Step& step);
/// Describes a thread that has `count` recorded accesses.
QString threadSummary(const Launch& launch, std::uint64_t thread, std::size_t count);
/// Gives the line and the size of an access, and the sectors that its warp needs.
QString accessSummary(const Plan& plan, const Launch& launch, std::size_t access);
/// Says how many threads touch the cell at `place`, given the accesses that reach it.
QString cellSummary(const Plan& plan, const Launch& launch, BytePlace place,
                    const std::vector<std::size_t>& accesses);

} // namespace strideview
