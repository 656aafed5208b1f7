#pragma once

#include "core/runtime/executor/observer.h"

#include <span>

namespace strideview::runtime {

/// The observers that follow the running block. It passes each event on to all of them.
class Observers {
public:
    void blockBegins(std::span<Observer* const> attached, std::uint64_t block) {
        m_following.clear();
        m_detail = Detail::Nothing;
        for (Observer* observer : attached) {
            if (observer->followsBlocksFrom(block)) {
                m_following.push_back(observer);
                observer->blockBegins(block);
            }
        }
    }

    [[nodiscard]] bool any() const { return !m_following.empty(); }
    /// The most that any of them wants of the running thread.
    [[nodiscard]] Detail detail() const { return m_detail; }
    [[nodiscard]] bool wantAccesses(bool global) const {
        return m_detail >= (global ? Detail::GlobalAccesses : Detail::AllAccesses);
    }

    template <class... Parameters, class... Arguments>
    void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) {
        m_detail = Detail::Nothing;
        for (Observer* observer : m_following) {
            (observer->*event)(arguments...);
            m_detail = std::max(m_detail, observer->detail());
        }
    }

private:
    std::vector<Observer*> m_following;
    Detail m_detail = Detail::Nothing;
};

} // namespace strideview::runtime
