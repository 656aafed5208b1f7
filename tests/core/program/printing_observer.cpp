// A library that attaches an observer to the simulator for a test's program. The observer
// prints what it is told about the second thread of one block.

#include "core/runtime/simulator/launcher.h"
#include "core/runtime/simulator/machine.h"

#include <cstdio>

namespace strideview::runtime {
namespace {

class PrintingObserver final : public Observer {
public:
    explicit PrintingObserver(std::uint64_t block) : m_block(block) {}

    [[nodiscard]] bool followsBlocksFrom(std::uint64_t block) const override {
        return block <= m_block;
    }
    [[nodiscard]] Detail detail() const override {
        return m_inBlock && m_thread == 1 ? Detail::Lines : Detail::Nothing;
    }
    void blockBegins(std::uint64_t block) override {
        m_inBlock = block == m_block;
        print(m_inBlock, "begin");
    }
    void threadResumes(std::uint32_t thread) override {
        m_thread = thread;
        print(detail() != Detail::Nothing, "resume");
    }
    void lineReached(const Site& site) override {
        print(detail() != Detail::Nothing, std::to_string(site.line));
    }
    void accessed(const KernelAccess& access, TrackedAllocation* allocation) override {
        print(detail() != Detail::Nothing,
              (access.writes() ? "store:" : "load:") +
                  elementName(*allocation, allocation->offsetOf(access.address)));
    }
    void barrierPassed() override { print(m_inBlock, "barrier"); }
    void blockEnds() override { print(m_inBlock, "end"); }

private:
    static void print(bool wanted, const std::string& event) {
        if (wanted) {
            std::printf("%s ", event.c_str());
        }
    }

    std::uint64_t m_block;
    bool m_inBlock = false;
    std::uint32_t m_thread = 0;
};

} // namespace

extern "C" void followBlock(std::uint64_t block) {
    machine().launcher().attach(*new PrintingObserver(block));
}

} // namespace strideview::runtime
