#include "core/trace/codec.h"

#include "core/trace/record_codec.h"

namespace strideview {

static auto fields(SourceFile& v) {
    return make_define_array(v.name, v.text);
}
static auto fields(TraceHeader& v) {
    return make_define_array(v.title, v.device, v.simulated, v.sources, v.notes);
}
static auto fields(Shape& v) {
    return make_define_array(v.slices, v.rows, v.columns, v.rank);
}
static auto fields(Field& v) {
    return make_define_array(v.name, v.offset, v.type);
}
static auto fields(Type& v) {
    return make_define_array(v.kind, v.name, v.bytes, v.scalar, v.target, v.fields);
}
static auto fields(ArrayInfo& v) {
    return make_define_array(v.name, v.shape, v.low, v.high);
}
static auto fields(ArrayElement& v) {
    return make_define_array(v.array, v.element);
}
static auto fields(Allocation& v) {
    return make_define_array(v.side, v.address, v.bytes, v.pitchBytes, v.opaque, v.storage);
}
static auto fields(Description& v) {
    return make_define_array(v.block, v.name, v.type, v.shape, v.origin, v.shapeSource,
                             v.hostColumns);
}
static auto fields(Region& v) {
    return make_define_array(v.block, v.offset, v.widthBytes, v.rows, v.slices, v.pitchBytes,
                             v.slicePitchBytes);
}
static auto fields(Write& v) {
    return make_define_array(v.region, v.state, v.chunks, v.beforeCall);
}
static auto fields(Transfer& v) {
    return make_define_array(v.from, v.to, v.kind);
}
static auto fields(Argument& v) {
    return make_define_array(v.name, v.value);
}
static auto fields(SourcePlace& v) {
    return make_define_array(v.file, v.line);
}
static auto fields(Stray& v) {
    return make_define_array(v.block, v.offset, v.bytes);
}
static auto fields(Access& v) {
    return make_define_array(v.thread, v.kind, v.block, v.offset, v.bytes, v.instruction, v.line);
}
static auto fields(Coverage& v) {
    return make_define_array(v.block, v.elementsRead, v.elementsWritten, v.granuleBytes, v.reads,
                             v.writes, v.writers);
}
static auto fields(KernelRowLength& v) {
    return make_define_array(v.block, v.columns, v.line);
}
static auto fields(RequestCounts& v) {
    return make_define_array(v.requests, v.transactions, v.leastTransactions, v.activeLanes);
}
static auto fields(WarpRequest& v) {
    return make_define_array(v.block, v.warp, v.offsets, v.allocations);
}
static auto fields(AccessCosts& v) {
    return make_define_array(v.place, v.column, v.kind, v.space, v.array, v.bytes, v.counts,
                             v.example);
}
static auto fields(LaunchCosts& v) {
    return make_define_array(v.blocks, v.overcounted, v.accesses);
}
static auto fields(HostStore& v) {
    return make_define_array(v.block, v.offset, v.bytes, v.place);
}
static auto fields(SavedReplay& v) {
    return make_define_array(v.kind, v.step, v.subject, v.chunks);
}
static auto fields(Launch& v) {
    return make_define_array(v.grid, v.block, v.checkedAccesses, v.recordedThreads,
                             v.accessesPerThread, v.accesses, v.boundsOnly, v.coverage,
                             v.rowLengths, v.costs, v.independentBlocks);
}
static auto fields(Finding& v) {
    return make_define_array(v.kind, v.severity, v.place, v.count, v.message, v.why, v.onGpu, v.fix,
                             v.relatedLines, v.bytes, v.title, v.strays, v.threads,
                             v.relatedElsewhere);
}
static auto fields(Step& v) {
    return make_define_array(v.kind, v.section, v.label, v.function, v.arguments, v.status, v.note,
                             v.repeats, v.types, v.arrays, v.allocations, v.descriptions, v.writes,
                             v.frees, v.transfer, v.place, v.output, v.findings, v.errorOutput,
                             v.launch, v.hostStores, v.replays);
}

std::string encode(const TraceHeader& header) {
    return encodeRecord(header);
}

std::string encode(const Step& step) {
    return encodeRecord(step);
}

TraceHeader decodeHeader(std::span<const std::byte> bytes) {
    return decodeRecord<TraceHeader>(bytes);
}

Step decodeStep(std::span<const std::byte> bytes) {
    return decodeRecord<Step>(bytes);
}

} // namespace strideview
