#include "core/program/inspection.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/program/replayer.h"
#include "core/trace/codec.h"

#include <fmt/core.h>

namespace strideview {
namespace {

constexpr std::size_t mostRememberedBytes = std::size_t{256} << 20;

// An explanation's subject is the address of a cell, or with this bit, a block and one of its
// events.
constexpr std::uint64_t eventSubject = std::uint64_t{1} << 63;
constexpr int eventBits = 24;

Launch replayableLaunch(const Trace& trace, std::size_t step) {
    Step found = step < trace.stepCount() ? trace.step(step) : Step();
    if (!found.launch) {
        throw Error(fmt::format("step {} is no launch of a program's kernel", grouped(step + 1)));
    }
    if (found.status != Status::Success) {
        throw Error("this launch was refused, so none of its blocks has run");
    }
    return std::move(*found.launch);
}

std::string savedBytes(const Trace& trace, const SavedReplay& saved) {
    std::string bytes;
    for (const ChunkId chunk : saved.chunks) {
        const ChunkStore::Bytes part = trace.chunks().load(chunk);
        if (!part) {
            throw Error("the trace file has changed since it was opened; open it again");
        }
        bytes.append(reinterpret_cast<const char*>(part->data()), part->size());
    }
    return bytes;
}

void appendRecord(const TraceWriter::Sink& sink, RecordKind kind,
                  std::span<const std::byte> payload) {
    const Frame frame = Frame::around(kind, payload);
    sink(std::as_bytes(std::span(&frame, 1)));
    sink(payload);
}

/// An answer names allocations of the trace, and a damaged one may name those that it lacks.
void checkArrays(const Trace& trace, const KernelSymbols& symbols) {
    for (const KernelArray& array : symbols.arrays) {
        if (array.block != noBlock && (indexOf(array.block) >= trace.blockCount() ||
                                       trace.block(array.block).allocation.bytes != array.bytes)) {
            throw Error("a replay's answer names an allocation that the trace does not have");
        }
    }
}

std::shared_ptr<const Explanation> explanationIn(const Trace& trace, std::size_t step,
                                                 const std::string& bytes) {
    Explanation explanation = decodeExplanation(std::as_bytes(std::span(bytes)));
    checkArrays(trace, explanation.symbols);
    explanation.launchStep = step;
    return explanation.nodes.empty() ? nullptr
                                     : std::make_shared<const Explanation>(std::move(explanation));
}

/// The moment before whatever an origin has done.
std::optional<Moment> momentBefore(const Origin& origin) {
    if (origin.kind == OriginKind::Kernel || origin.kind == OriginKind::Copy ||
        origin.kind == OriginKind::Fill) {
        return Moment{origin.step, 0};
    }
    return origin.kind == OriginKind::HostCode && origin.step > 0
               ? std::optional(Moment{origin.step - 1})
               : std::nullopt;
}

} // namespace

Inspection::Inspection(std::shared_ptr<const Trace> trace, std::shared_ptr<const Replayer> replayer)
    : m_trace(std::move(trace)), m_replayer(std::move(replayer)) {}

std::vector<Inspection::Question> Inspection::knownQuestions() const {
    std::vector<Question> known;
    for (const SavedReplay& saved : m_trace->savedReplays()) {
        known.push_back({saved.kind, saved.step, saved.subject});
    }
    const std::scoped_lock lock(m_mutex);
    for (const Remembered& remembered : m_remembered) {
        known.push_back(remembered.question);
    }
    return known;
}

std::vector<std::uint64_t> Inspection::knownBlocks(std::size_t launchStep) const {
    std::vector<std::uint64_t> blocks;
    for (const Question& question : knownQuestions()) {
        if (question.kind == ReplayKind::Block && question.step == launchStep) {
            blocks.push_back(question.subject);
        }
    }
    std::ranges::sort(blocks);
    return blocks;
}

std::vector<WrittenCell> Inspection::knownCells() const {
    std::vector<WrittenCell> cells;
    for (const auto& [kind, step, address] : knownQuestions()) {
        const BlockId block = kind == ReplayKind::Explanation && step < m_trace->stepCount()
                                  ? m_trace->blockAt(address, step)
                                  : noBlock;
        if (block != noBlock) {
            cells.push_back(
                {cellAt(*m_trace, block, address - m_trace->block(block).allocation.address),
                 step});
        }
    }
    return cells;
}

std::shared_ptr<const std::string>
Inspection::answerTo(const Question& question, const std::function<std::string()>& replay) {
    for (const SavedReplay& saved : m_trace->savedReplays()) {
        if (Question{saved.kind, saved.step, saved.subject} == question) {
            return std::make_shared<const std::string>(savedBytes(*m_trace, saved));
        }
    }
    std::unique_lock lock(m_mutex);
    if (const auto known = std::ranges::find(m_remembered, question, &Remembered::question);
        known != m_remembered.end()) {
        m_remembered.splice(m_remembered.begin(), m_remembered, known);
        return known->bytes;
    }
    lock.unlock();
    if (!m_replayer) {
        throw Error(
            m_trace->header().simulated
                ? "this trace holds only the blocks and answers that were looked at before it "
                  "was saved; run its source again for others"
                : "a real GPU does not show the inside of a kernel; run the program on the "
                  "simulated device");
    }
    auto bytes = std::make_shared<const std::string>(replay());
    lock.lock();
    std::erase_if(m_remembered,
                  [&](const Remembered& other) { return other.question == question; });
    std::size_t total = bytes->size();
    std::erase_if(m_remembered, [&total](const Remembered& other) {
        return (total += other.bytes->size()) > mostRememberedBytes;
    });
    m_remembered.push_front({question, bytes});
    return bytes;
}

std::shared_ptr<const BlockReplay> Inspection::block(std::size_t launchStep, std::uint64_t block,
                                                     const Progress& progress) {
    const Launch launch = replayableLaunch(*m_trace, launchStep);
    if (block >= launch.gridBlocks()) {
        throw Error("this launch has only " + counted(launch.gridBlocks(), "block"));
    }
    const auto bytes = answerTo({ReplayKind::Block, launchStep, block}, [&] {
        return m_replayer->ask({.task = channel::ReplayTask::Block,
                                .step = launchStep,
                                .block = block,
                                .independentBlocks = launch.independentBlocks},
                               progress);
    });
    BlockReplay replay = decodeBlockReplay(std::as_bytes(std::span(*bytes)));
    checkArrays(*m_trace, replay.symbols);
    if (replay.threads != launch.blockThreads() || replay.launchStep != launchStep ||
        replay.block != block) {
        throw Error("a replay's answer is about another block than was asked for");
    }
    return std::make_shared<const BlockReplay>(std::move(replay));
}

std::shared_ptr<const Explanation> Inspection::explain(const Origin& origin,
                                                       const Progress& progress) {
    const Launch launch = replayableLaunch(*m_trace, origin.step);
    const Address address =
        m_trace->block(origin.cell.block).allocation.address + origin.cell.offset;
    const auto bytes = answerTo({ReplayKind::Explanation, origin.step, address}, [&] {
        return m_replayer->ask({.task = channel::ReplayTask::ExplainCell,
                                .step = origin.step,
                                .block = origin.thread
                                             ? std::optional(*origin.thread / launch.blockThreads())
                                             : std::nullopt,
                                .address = address,
                                .bytes = elementBytes(origin.cell.type),
                                .independentBlocks = launch.independentBlocks},
                               progress);
    });
    std::shared_ptr<const Explanation> explanation = explanationIn(*m_trace, origin.step, *bytes);
    if (!explanation && origin.thread) {
        throw Error(gridThreadText(launch, *origin.thread) +
                    " has written this cell, but did not do so again in the replay; a kernel that "
                    "reads clock() can go another way each time");
    }
    return explanation;
}

Answer Inspection::answerAt(const Cell& cell, Moment moment, const Progress& progress) {
    Answer answer{originsOf(*m_trace, cell, moment), nullptr, bitsAt(*m_trace, cell, moment),
                  cell.type};
    while (answer.origins.back().kind == OriginKind::Kernel) {
        const Origin launch = answer.origins.back();
        answer.explanation = explain(launch, progress);
        if (answer.explanation) {
            const ValueNode& root = answer.explanation->nodes.front();
            answer.origins.back().thread = root.thread;
            if (!answer.bits && elementBytes(root.type) == elementBytes(cell.type)) {
                answer.bits = root.bits;
            }
            break;
        }
        // Without the coverage's maps, only the replay could tell that this launch has left it
        // alone.
        answer.origins.pop_back();
        std::ranges::copy(originsOf(*m_trace, launch.cell, {launch.step, 0}),
                          std::back_inserter(answer.origins));
    }
    return answer;
}

Answer Inspection::why(const Cell& cell, std::optional<std::size_t> step,
                       const Progress& progress) {
    const Moment last{std::min(step.value_or(tooLarge), m_trace->stepCount() - 1)};
    for (std::optional<Moment> moment = last; moment && !step;) {
        progress.report(0);
        const Origin origin = originOf(*m_trace, cell, *moment);
        if (origin.kind == OriginKind::Kernel && explain(origin, progress)) {
            return answerAt(cell, {origin.step}, progress);
        }
        moment = momentBefore(origin);
    }
    return answerAt(cell, last, progress);
}

Answer Inspection::why(const BlockReplay& replay, std::uint32_t event, const Progress& progress) {
    const Launch launch = replayableLaunch(*m_trace, replay.launchStep);
    const auto bytes =
        answerTo({ReplayKind::Explanation, replay.launchStep,
                  eventSubject | replay.block << eventBits | event},
                 [&] {
                     return m_replayer->ask({.task = channel::ReplayTask::ExplainEvent,
                                             .step = replay.launchStep,
                                             .block = replay.block,
                                             .event = event,
                                             .independentBlocks = launch.independentBlocks},
                                            progress);
                 });
    Answer answer{.explanation = explanationIn(*m_trace, replay.launchStep, *bytes)};
    if (!answer.explanation) {
        throw Error("the replay has not come to this value");
    }
    answer.bits = answer.explanation->nodes.front().bits;
    answer.type = answer.explanation->nodes.front().type;
    return answer;
}

void Inspection::save(const TraceWriter::Sink& sink, const Progress& progress) const {
    const TraceFile& file = m_trace->file();
    const Preamble preamble;
    sink(std::as_bytes(std::span(&preamble, 1)));
    std::size_t steps = 0;
    std::optional<TraceRecord> record = file.recordAt(TraceFile::firstRecordOffset);
    std::size_t chunks = 0;
    for (; record && (record->kind != RecordKind::Step || ++steps < m_trace->stepCount());
         record = file.recordAt(record->endOffset)) {
        progress.report(record->endOffset, 2 * file.size());
        appendRecord(sink, record->kind, record->payload);
        chunks += record->kind == RecordKind::Chunk ? 1 : 0;
    }
    if (!record) {
        throw Error("the trace's own file has been shortened since it was opened");
    }

    // The answers go into new chunks just before the last step, so no chunk changes its number.
    Step last = decodeStep(record->payload);
    bool started = false;
    TraceWriter writer([&](std::span<const std::byte> bytes) { started ? sink(bytes) : void(); },
                       {});
    started = true;
    std::unique_lock lock(m_mutex);
    const std::vector<Remembered> answers(m_remembered.begin(), m_remembered.end());
    lock.unlock();
    for (const auto& [question, bytes] : answers) {
        SavedReplay& saved =
            last.replays.emplace_back(SavedReplay{question.kind, question.step, question.subject});
        for (std::size_t done = 0; done < bytes->size(); done += chunkBytes) {
            progress.report(0.5 +
                            0.5 * static_cast<double>(done) / static_cast<double>(bytes->size()));
            const std::string_view part = std::string_view(*bytes).substr(done, chunkBytes);
            saved.chunks.push_back(static_cast<ChunkId>(
                chunks + indexOf(writer.addChunk(std::as_bytes(std::span(part))))));
        }
    }
    writer.addStep(last);
    if (!m_trace->cutShort()) {
        writer.finish();
    }
}

} // namespace strideview
