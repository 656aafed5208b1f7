#pragma once

#include <exception>
#include <functional>
#include <utility>

namespace strideview {

class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// How a long job tells how far it is, and learns that it is no longer wanted.
class Progress {
public:
    /// Takes a fraction from 0 to 1, and returns false to stop the job.
    using Listener = std::function<bool(double)>;

    Progress() = default;
    explicit Progress(Listener listener) : m_listener(std::move(listener)) {}

    /// Throws Cancelled when the listener asks to stop.
    void report(double fraction) const {
        if (m_listener && !m_listener(fraction)) {
            throw Cancelled();
        }
    }

    template <class Done, class Total>
    void report(Done done, Total total) const {
        report(total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 1.0);
    }

    /// The progress of a stage that fills this job from `from` to `to`.
    [[nodiscard]] Progress part(double from, double to) const {
        return Progress([listener = m_listener, from, to](double fraction) {
            return !listener || listener(from + (to - from) * fraction);
        });
    }

private:
    Listener m_listener;
};

} // namespace strideview
