#include "core/runtime/channel.h"

#include "core/trace/codec.h"

#include <filesystem>

namespace strideview::channel {
namespace {

// Both ends are the same build on the same machine, so numbers go as they lie in memory.
using EventNumbers = std::array<std::uint64_t, 5>;

template <class Numbers>
std::string bytesOf(const Numbers& numbers) {
    return {reinterpret_cast<const char*>(&numbers), sizeof numbers};
}

template <class Numbers>
Numbers take(std::string_view& bytes) {
    Numbers numbers{};
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&numbers), sizeof numbers));
    return numbers;
}

} // namespace

std::string encode(const Setup& setup) {
    return bytesOf<SetupNumbers>(setup) + strideview::encode(setup.header);
}

Setup decodeSetup(std::string_view bytes) {
    const auto numbers = take<SetupNumbers>(bytes);
    return {numbers, decodeHeader(std::as_bytes(std::span(bytes)))};
}

std::string encode(const Event& event) {
    Step carrier;
    carrier.note = event.text;
    carrier.findings = {event.finding};
    const std::string payload = strideview::encode(carrier);
    return bytesOf(EventNumbers{static_cast<std::size_t>(event.kind), event.order, event.step,
                                static_cast<std::size_t>(event.activity), payload.size()}) +
           payload;
}

std::vector<Event> decodeEvents(std::string_view bytes) {
    std::vector<Event> events;
    while (bytes.size() > sizeof(EventNumbers)) {
        const auto [kind, order, step, activity, size] = take<EventNumbers>(bytes);
        if (size > bytes.size()) {
            break;
        }
        Step carrier = decodeStep(std::as_bytes(std::span(bytes).first(size)));
        events.push_back({static_cast<EventKind>(kind), std::move(carrier.note), order, step,
                          std::move(carrier.findings.at(0)), static_cast<Activity>(activity)});
        bytes.remove_prefix(size);
    }
    return events;
}

std::string sourceName(std::string_view compiledName) {
    if (const std::size_t link = compiledName.find(localFolder); link != std::string_view::npos) {
        compiledName.remove_prefix(link + localFolder.size());
    }
    return std::filesystem::path(compiledName).lexically_normal();
}

} // namespace strideview::channel
