#include "core/trace/codec.h"

#include "core/base/error.h"

#include <msgpack.hpp>
#include <utility>

namespace strideview {
namespace {

using msgpack::type::make_define_array;

// Each structure is an array of its fields. A reader leaves missing ones at their defaults.

auto fields(SourceFile& v) {
    return make_define_array(v.name, v.text);
}
auto fields(TraceHeader& v) {
    return make_define_array(v.title, v.device, v.simulated, v.sources, v.notes);
}
auto fields(Shape& v) {
    return make_define_array(v.slices, v.rows, v.columns, v.rank);
}
auto fields(Field& v) {
    return make_define_array(v.name, v.offset, v.type);
}
auto fields(Type& v) {
    return make_define_array(v.kind, v.name, v.bytes, v.scalar, v.target, v.fields);
}
auto fields(ArrayInfo& v) {
    return make_define_array(v.name, v.shape, v.low, v.high);
}
auto fields(ArrayElement& v) {
    return make_define_array(v.array, v.element);
}
auto fields(Allocation& v) {
    return make_define_array(v.side, v.address, v.bytes, v.pitchBytes, v.opaque, v.storage);
}
auto fields(Description& v) {
    return make_define_array(v.block, v.name, v.type, v.shape, v.origin, v.shapeSource,
                             v.hostColumns);
}
auto fields(Region& v) {
    return make_define_array(v.block, v.offset, v.widthBytes, v.rows, v.slices, v.pitchBytes,
                             v.slicePitchBytes);
}
auto fields(Write& v) {
    return make_define_array(v.region, v.state, v.chunks, v.beforeCall);
}
auto fields(Transfer& v) {
    return make_define_array(v.from, v.to, v.kind);
}
auto fields(Argument& v) {
    return make_define_array(v.name, v.value);
}
auto fields(SourcePlace& v) {
    return make_define_array(v.file, v.line);
}
auto fields(Stray& v) {
    return make_define_array(v.block, v.offset, v.bytes);
}
auto fields(Access& v) {
    return make_define_array(v.thread, v.kind, v.block, v.offset, v.bytes, v.instruction, v.line);
}
auto fields(Coverage& v) {
    return make_define_array(v.block, v.elementsRead, v.elementsWritten, v.granuleBytes, v.reads,
                             v.writes, v.writers);
}
auto fields(KernelRowLength& v) {
    return make_define_array(v.block, v.columns, v.line);
}
auto fields(RequestCounts& v) {
    return make_define_array(v.requests, v.transactions, v.leastTransactions, v.activeLanes);
}
auto fields(WarpRequest& v) {
    return make_define_array(v.block, v.warp, v.offsets, v.allocations);
}
auto fields(AccessCosts& v) {
    return make_define_array(v.place, v.column, v.kind, v.space, v.array, v.bytes, v.counts,
                             v.example);
}
auto fields(LaunchCosts& v) {
    return make_define_array(v.blocks, v.overcounted, v.accesses);
}
auto fields(HostStore& v) {
    return make_define_array(v.block, v.offset, v.bytes, v.place);
}
auto fields(SavedReplay& v) {
    return make_define_array(v.kind, v.step, v.subject, v.chunks);
}
auto fields(Launch& v) {
    return make_define_array(v.grid, v.block, v.checkedAccesses, v.recordedThreads,
                             v.accessesPerThread, v.accesses, v.boundsOnly, v.coverage,
                             v.rowLengths, v.costs, v.independentBlocks);
}
auto fields(Finding& v) {
    return make_define_array(v.kind, v.severity, v.place, v.count, v.message, v.why, v.onGpu, v.fix,
                             v.relatedLines, v.bytes, v.title, v.strays, v.threads);
}
auto fields(Step& v) {
    return make_define_array(v.kind, v.section, v.label, v.function, v.arguments, v.status, v.note,
                             v.repeats, v.types, v.arrays, v.allocations, v.descriptions, v.writes,
                             v.frees, v.transfer, v.place, v.output, v.findings, v.errorOutput,
                             v.launch, v.hostStores, v.replays);
}

template <class T>
concept Record = requires(T& value) { fields(value); };

template <class T>
concept Enumeration = std::is_enum_v<T>;

template <Record T>
auto packable(const T& value) {
    return fields(const_cast<T&>(value)); // the list holds references, and packing only reads
}

} // namespace
} // namespace strideview

template <strideview::Record T>
struct msgpack::adaptor::pack<T> {
    template <class Stream>
    msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& out, const T& value) const {
        strideview::packable(value).msgpack_pack(out);
        return out;
    }
};

template <strideview::Record T>
struct msgpack::adaptor::convert<T> {
    const msgpack::object& operator()(const msgpack::object& in, T& value) const {
        strideview::fields(value).msgpack_unpack(in);
        return in; // NOLINT(bugprone-return-const-ref-from-parameter): msgpack's signature
    }
};

template <strideview::Enumeration T>
struct msgpack::adaptor::pack<T> {
    template <class Stream>
    msgpack::packer<Stream>& operator()(msgpack::packer<Stream>& out, T value) const {
        return out.pack(static_cast<std::underlying_type_t<T>>(value));
    }
};

template <strideview::Enumeration T>
struct msgpack::adaptor::convert<T> {
    const msgpack::object& operator()(const msgpack::object& in, T& value) const {
        value = static_cast<T>(in.as<std::underlying_type_t<T>>());
        return in; // NOLINT(bugprone-return-const-ref-from-parameter): msgpack's signature
    }
};

namespace strideview {
namespace {

template <class T>
std::string encodeRecord(const T& value) {
    msgpack::sbuffer buffer(512);
    msgpack::pack(buffer, value);
    return {buffer.data(), buffer.size()};
}

template <class T>
T decodeRecord(std::span<const std::byte> bytes) {
    // Nothing in a record can have more parts than the record has bytes.
    const std::size_t size = bytes.size();
    const msgpack::unpack_limit limit(size, 0, size, size, 0, 10);
    try {
        T value;
        msgpack::unpack(reinterpret_cast<const char*>(bytes.data()), size, nullptr, nullptr, limit)
            ->convert(value);
        return value;
    } catch (const msgpack::unpack_error& error) {
        throw Error(std::string("a record cannot be decoded: ") + error.what());
    } catch (const msgpack::type_error&) {
        throw Error("a record has a field of the wrong type");
    }
}

} // namespace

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
