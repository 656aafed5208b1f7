#pragma once

#include "core/base/error.h"

#include <msgpack.hpp>
#include <span>
#include <utility>

// Encodes and decodes any structure for which a function `fields` lists the members. Each is a
// MessagePack array, and a reader leaves the fields that are missing from its end at their
// defaults.

namespace strideview {

using msgpack::type::make_define_array;

template <class T>
concept Record = requires(T& value) { fields(value); };

template <class T>
concept Enumeration = std::is_enum_v<T>;

template <Record T>
auto packable(const T& value) {
    return fields(const_cast<T&>(value)); // the list holds references to the fields
}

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
        strideview::packable(value).msgpack_unpack(in);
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

} // namespace strideview
