#include "core/runtime/recorder/copy_effects.h"

#include "core/runtime/check/access_reports.h"
#include "core/runtime/recorder/suspect_results.h"

#include <algorithm>
#include <cstring>

namespace strideview::runtime {
namespace {

/// Works out the destination's shadow bytes from those of the source, one row at a time.
class ShadowCopier {
public:
    ShadowCopier(Call& call, const Copy& copy)
        : m_call(call),
          m_copy(copy),
          m_source(*copy.from->allocation),
          m_target(*copy.to.allocation) {}

    void copyRow(std::size_t to, std::size_t from, std::size_t bytes) {
        const ShadowByte* shadow = m_source.shadow.at(from);
        const auto isWritten = [](ShadowByte state) { return state == written; };
        if (std::all_of(shadow, shadow + bytes, isWritten)) {
            m_target.setShadow(to, bytes, written);
            return;
        }
        std::vector<ShadowByte> copied(shadow, shadow + bytes);
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            copied[byte] = meansNeverWritten(copied[byte])
                               ? shadowOfUnwritten(from + byte, to + byte)
                               : copied[byte];
        }
        // No hook will see the host use a plain variable. A program hardly copies a value into one
        // without using it, so the suspicion is confirmed at once.
        if (!m_target.watched) {
            if (std::ranges::none_of(copied, isWritten)) {
                m_call.session().findings.confirm(copied.front());
            }
            return;
        }
        m_target.keepShadow();
        std::memcpy(m_target.shadow.at(to), copied.data(), bytes);
    }

private:
    [[nodiscard]] bool meansNeverWritten(ShadowByte state) const {
        const Suspicion* suspicion =
            state > excused ? m_call.session().findings.suspicion(state) : nullptr;
        return state == neverWritten || (suspicion != nullptr && suspicion->onlyForHost);
    }

    /// Names the element of the source that this copy has brought to an address, if it has.
    static std::string originOf(const Copy& copy, Address sourceStart, Address address) {
        const std::size_t distance = address - copy.to.address;
        const std::size_t pitch = std::max(copy.to.pitchBytes, copy.extent.widthBytes);
        const TrackedAllocation& source = *copy.from->allocation;
        if (source.address != sourceStart || distance / pitch >= copy.extent.rows ||
            distance % pitch >= copy.extent.widthBytes) {
            return {};
        }
        return elementName(source, source.offsetOf(copy.from->address +
                                                   distance / pitch * copy.from->pitchBytes +
                                                   distance % pitch));
    }

    ShadowByte shadowOfUnwritten(std::size_t from, std::size_t to) {
        if (m_source.blame.byError ||
            (m_source.padded() && from % m_source.rows.pitchBytes >= m_source.rows.widthBytes) ||
            (m_source.data.type != nullptr && leafAt(m_source.data.type, from) == nullptr)) {
            return excused;
        }
        if (m_source.side == Side::Host || m_source.side == Side::Pinned) {
            // Host memory starts as zeros, so a byte with any other value has been written by a
            // library, whose writes no hook sees.
            return m_source.storage[from] != std::byte{0} ? written : neverWritten;
        }
        if (m_target.side == Side::Device || !m_call.session().backend->watchesAccesses()) {
            return neverWritten;
        }
        if (!m_suspicion) {
            Report report = neverWrittenCopy(m_source, from);
            report.place = m_call.place();
            report.spans = {{&m_source, static_cast<std::int64_t>(from), gapAt(from)},
                            {&m_target, static_cast<std::int64_t>(to), gapAt(from)}};
            m_suspicion = m_call.session().findings.suspect(std::move(report));
            if (Suspicion* suspicion = m_call.session().findings.suspicion(*m_suspicion)) {
                suspicion->originOf = std::bind_front(originOf, m_copy, m_source.address);
            }
        }
        return *m_suspicion;
    }

    /// Returns the length of the run of unwritten bytes that starts at this offset in the source,
    /// up to the end of the copy's row.
    [[nodiscard]] std::size_t gapAt(std::size_t from) const {
        const ShadowByte* start = m_source.shadow.at(from);
        const std::size_t column = (m_source.address + from - m_copy.from->address) %
                                   std::max(m_copy.from->pitchBytes, m_copy.extent.widthBytes);
        const ShadowByte* end =
            start + std::min(m_copy.extent.widthBytes - column, m_source.bytes - from);
        return static_cast<std::size_t>(std::find(start, end, written) - start);
    }

    Call& m_call;
    const Copy& m_copy;
    TrackedAllocation& m_source;
    TrackedAllocation& m_target;
    std::optional<ShadowByte> m_suspicion;
};

} // namespace

void copyShadow(Call& call, const Copy& copy) {
    TrackedAllocation& target = *copy.to.allocation;
    std::optional<ShadowCopier> copier;
    if (copy.from && copy.from->inside() && copy.from->allocation->shadow) {
        copier.emplace(call, copy);
    }
    forEachRow(copy, [&](std::size_t to, std::size_t from) {
        const std::size_t bytes = bytesWithin(copy.to, to, copy.extent.widthBytes);
        const std::size_t copied =
            copier && copy.from->allocation->shadow ? bytesWithin(*copy.from, from, bytes) : 0;
        const std::size_t offset = copy.to.address + to - target.address;
        if (copied > 0) {
            copier->copyRow(offset, copy.from->address + from - copy.from->allocation->address,
                            copied);
        }
        if (bytes > copied) {
            target.setShadow(offset + copied, bytes - copied, written);
        }
        return bytes > 0;
    });
}

void noteSourceRead(Session& session, const Copy& copy) {
    if (const CopyEnd& from = *copy.from;
        from.inside() && from.allocation->blame.holdsSuspectResults) {
        forEachRow(copy, [&](std::size_t /*to*/, std::size_t distance) {
            const std::size_t bytes = bytesWithin(from, distance, copy.extent.widthBytes);
            resultsAreRead(session, *from.allocation,
                           from.address + distance - from.allocation->address, bytes);
            return bytes > 0;
        });
    }
}

void shareShapes(Call& call, const Copy& copy) {
    if (!copy.from || !copy.from->inside()) {
        return;
    }
    StepWriter& steps = call.session().steps;
    for (const auto& [end, otherEnd] :
         {std::pair(&copy.to, &*copy.from), std::pair(&*copy.from, &copy.to)}) {
        TrackedAllocation& allocation = *end->allocation;
        const TrackedAllocation& other = *otherEnd->allocation;
        if (allocation.data.type == nullptr && other.data.type != nullptr && end->offset() == 0) {
            allocation.data.type = &elementOf(*other.data.type);
            allocation.record.described = false;
        }
        // No channel format says that a pair of floats is a complex number, but a copy does.
        if (allocation.cudaArray && allocation.data.type->name == "float2" &&
            other.data.type != nullptr &&
            elementOf(*other.data.type).scalar == ElementType::Complex64) {
            allocation.data.type = &elementOf(*other.data.type);
            allocation.record.described = false;
        }
        steps.show(allocation);
        if (copy.rows() > 1) {
            steps.shapes().notePitch(allocation, end->pitchBytes, call.place().line);
        }
    }
    TrackedAllocation& to = *copy.to.allocation;
    const TrackedAllocation& from = *copy.from->allocation;
    if (copy.bytes() == to.bytes && to.bytes == from.bytes &&
        to.elementBytes() == from.elementBytes()) {
        steps.shapes().noteCopy(to, from);
    }
}

} // namespace strideview::runtime
