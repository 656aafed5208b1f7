// Opening a trace: one pass that builds the index, and checks all that later code relies on.

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/trace/codec.h"
#include "core/trace/trace.h"

#include <algorithm>
#include <fmt/core.h>

namespace strideview {
namespace {

void require(bool holds, const char* otherwise) {
    if (!holds) {
        throw Error(otherwise);
    }
}

bool wellFormed(const Shape& shape) {
    return shape.elements() > 0 && shape.elements() != tooLarge && shape.rank <= 3 &&
           Shape::fromAxes(shape.axes()) == shape;
}

bool wellFormed(const Type& type, std::size_t typeCount) {
    const auto known = [typeCount](TypeId id) { return indexOf(id) < typeCount; };
    return type.kind <= TypeKind::Handle && type.scalar <= allElementTypes.back() &&
           type.bytes > 0 &&
           (type.kind != TypeKind::Scalar || type.bytes == elementBytes(type.scalar)) &&
           (type.kind != TypeKind::Pointer || type.bytes == sizeof(Address)) &&
           (!type.target || known(*type.target)) &&
           std::ranges::all_of(type.fields, known, &Field::type);
}

bool wellFormed(const AccessCosts& costs) {
    constexpr std::size_t lanes = 32;
    const WarpRequest& example = costs.example;
    return costs.kind <= AccessKind::Atomic && costs.space <= MemorySpace::Shared &&
           costs.bytes - 1 < 16 && costs.counts.requests > 0 && example.offsets.size() == lanes &&
           example.allocations.size() == lanes &&
           std::ranges::min(example.offsets) >= WarpRequest::idle &&
           std::ranges::max(example.offsets) < std::int64_t{1} << 48 &&
           std::ranges::max(example.allocations) < lanes;
}

} // namespace

Trace::Trace(const std::filesystem::path& path, const Progress& progress)
    : m_file(path), m_chunks(m_file) {
    readRecords(progress);
    if (m_steps.empty()) {
        throw Error(m_cutShort ? "the trace is cut off before its first whole step"
                               : "the trace has no steps");
    }
    indexAddresses();
}

void Trace::readRecords(const Progress& progress) {
    std::size_t offset = TraceFile::firstRecordOffset;
    try {
        while (const std::optional<TraceRecord> record = m_file.recordAt(offset)) {
            progress.report(offset, m_file.size());
            require((record->kind == RecordKind::Header) ==
                        (offset == TraceFile::firstRecordOffset),
                    "the header is not the first record");
            if (record->kind == RecordKind::Header) {
                m_header = decodeHeader(record->payload);
            } else if (record->kind == RecordKind::Chunk) {
                m_chunks.add(offset, *record);
            } else if (record->kind == RecordKind::Step) {
                addStep(offset, decodeStep(record->payload));
            } else {
                require(record->kind == RecordKind::End, "a record is of an unknown kind");
                require(record->endOffset == m_file.size(), "there are bytes after its end");
                m_cutShort = false;
            }
            offset = record->endOffset;
        }
    } catch (const Error& error) {
        throw Error(fmt::format("the trace is damaged at byte {}, after {}: {}", grouped(offset),
                                counted(m_steps.size(), "step"), error.what()));
    }
}

void Trace::addStep(std::size_t offset, Step step) {
    const std::size_t index = m_steps.size();
    require(step.kind <= CallKind::Launch, "a step is of an unknown kind");
    addDefinitions(step);
    for (Description& description : step.descriptions) {
        addDescription(std::move(description));
    }
    for (Write& write : step.writes) {
        addWrite(std::move(write));
    }
    for (const BlockId id : step.frees) {
        Block& freed = knownBlock(id);
        require(!freed.freedAt, "an allocation ends twice");
        freed.freedAt = index;
        --m_liveBlocks;
    }
    if (step.transfer) {
        for (const Region& end : {step.transfer->from, step.transfer->to}) {
            require(end.wellFormed() && (end.block == noBlock || indexOf(end.block) < blockCount()),
                    "a copy has an impossible source or destination");
        }
        if (step.transfer->from.block != noBlock && step.transfer->to.block != noBlock) {
            m_copiedBetween.insert(std::minmax(step.transfer->from.block, step.transfer->to.block));
        }
    }

    if (m_liveBlocks >= m_mostLiveBlocks) {
        m_mostLiveBlocks = m_liveBlocks;
        m_fullestStep = index;
    }
    addProgramParts(step);
    if (m_groups.empty() || m_groups.back().label != step.label ||
        m_groups.back().section != step.section) {
        m_groups.push_back({std::move(step.section), std::move(step.label), index});
    }
    ++m_groups.back().count;
    m_steps.push_back({offset, step.transfer ? step.transfer->to.totalRows() : 1});
}

void Trace::addDefinitions(Step& step) {
    // A type may name one that follows it in the same step, as a struct that points to itself must.
    const std::size_t typeCount = m_types.size() + step.types.size();
    for (Type& type : step.types) {
        require(wellFormed(type, typeCount), "a type is impossible");
        m_types.push_back(std::move(type));
    }
    for (ArrayInfo& array : step.arrays) {
        require(wellFormed(array.shape), "an array has an impossible shape");
        m_arrays.push_back(std::move(array));
    }
    for (const Allocation& allocation : step.allocations) {
        require(allocation.side <= Side::Managed && allocation.storage <= Storage::Shared &&
                    allocation.bytes > 0 &&
                    saturatingAdd(allocation.address, allocation.bytes) != tooLarge,
                "an allocation is impossible");
        Block& added = m_blocks.emplace_back();
        added.allocation = allocation;
        added.shape = Shape::vector(allocation.bytes);
        added.allocatedAt = m_steps.size();
        // A call's own allocation comes first in its step.
        added.allocatedByCall = step.kind == CallKind::Allocate && step.status == Status::Success &&
                                &allocation == &step.allocations.front() &&
                                allocation.storage == Storage::Allocated;
        ++m_liveBlocks;
    }
}

void Trace::addDescription(Description description) {
    Block& described = knownBlock(description.block);
    const Shape& shape = description.shape;
    require(indexOf(description.type) < m_types.size() && wellFormed(shape),
            "an allocation has an unknown type or an impossible shape");
    const std::size_t widthBytes = saturatingMultiply(shape.columns, type(description.type).bytes);
    const std::size_t pitchBytes = std::max(described.allocation.pitchBytes, widthBytes);
    require(saturatingMultiply(pitchBytes, shape.totalRows()) <= described.allocation.bytes,
            "an allocation's shape is larger than its size");
    if (const auto& origin = description.origin) {
        require(indexOf(origin->array) < m_arrays.size() &&
                    saturatingAdd(origin->element, shape.elements()) <=
                        array(origin->array).shape.elements(),
                "an allocation lies outside its array");
    }
    if (described.name.empty()) {
        described.name = std::move(description.name);
    }
    described.type = description.type;
    described.shape = shape;
    described.origin = description.origin;
    described.shapeSource = std::move(description.shapeSource);
    described.hostColumns = description.hostColumns;
}

void Trace::addWrite(Write write) {
    Block& written = knownBlock(write.region.block);
    require(write.state <= ByteState::NotRecorded && write.region.wellFormed() &&
                write.region.endOffset() <= written.allocation.bytes,
            "a write lies outside its allocation");
    std::size_t missing = write.state == ByteState::Recorded ? write.region.packedBytes() : 0;
    for (const ChunkId chunk : write.chunks) {
        const std::size_t bytes = std::min(missing, chunkBytes);
        require(bytes > 0 && m_chunks.sizeOf(chunk) == bytes, "a write has the wrong contents");
        missing -= bytes;
    }
    require(missing == 0, "a write lacks contents");
    written.history.add(m_steps.size(), std::move(write));
}

void Trace::addProgramParts(Step& step) {
    for (Finding& finding : step.findings) {
        require(finding.severity <= Severity::Error, "a finding has an unknown severity");
        for (const Region& region : finding.bytes) {
            require(region.wellFormed() &&
                        region.endOffset() <= knownBlock(region.block).allocation.bytes,
                    "a finding's bytes lie outside their allocation");
        }
        for (const Stray& stray : finding.strays) {
            knownBlock(stray.block);
        }
        m_findings.push_back({m_steps.size(), std::move(finding)});
    }
    if (step.launch) {
        checkLaunch(*step.launch);
        m_launchSteps.push_back(m_steps.size());
    }
    for (const HostStore& store : step.hostStores) {
        knownBlock(store.block);
    }
    for (SavedReplay& replay : step.replays) {
        require(std::ranges::all_of(replay.chunks,
                                    [this](ChunkId chunk) { return m_chunks.sizeOf(chunk) > 0; }),
                "a saved replay lacks contents");
        m_savedReplays.push_back(std::move(replay));
    }
    if (!step.output.empty() || !step.errorOutput.empty()) {
        m_stepsWithOutput.push_back(m_steps.size());
    }
}

void Trace::checkLaunch(const Launch& launch) {
    for (const Access& access : launch.accesses) {
        require(access.kind <= AccessKind::Atomic &&
                    (access.block == noBlock || indexOf(access.block) < blockCount()),
                "a kernel's access is impossible");
    }
    for (const KernelRowLength& rowLength : launch.rowLengths) {
        knownBlock(rowLength.block);
    }
    for (const Coverage& coverage : launch.coverage.value_or(std::vector<Coverage>())) {
        knownBlock(coverage.block);
    }
    for (const AccessCosts& costs : launch.costs.value_or(LaunchCosts()).accesses) {
        require(wellFormed(costs), "the costs of a kernel's access are impossible");
    }
}

Block& Trace::knownBlock(BlockId id) {
    require(indexOf(id) < m_blocks.size(), "a step names an allocation that does not exist");
    return m_blocks[indexOf(id)];
}

void Trace::indexAddresses() {
    m_byAddress.reserve(m_blocks.size());
    for (const Block& placed : m_blocks) {
        const Allocation& allocation = placed.allocation;
        m_byAddress.push_back({allocation.address, allocation.address + allocation.bytes,
                               static_cast<BlockId>(m_byAddress.size())});
    }
    std::ranges::sort(m_byAddress, {}, &Placed::address);
    Address reach = 0;
    for (Placed& placed : m_byAddress) {
        placed.reach = reach = std::max(reach, placed.reach);
    }
}

} // namespace strideview
