#include "app/compare/cost_words.h"

#include "app/bench/ranking.h"
#include "app/look/widgets.h"
#include "core/base/text.h"

namespace strideview {
namespace {

/// A heading over a table, whose columns after the first are numbers.
QString tipOf(const QString& heading, const QList<QStringList>& rows, const QString& last = {}) {
    QString tip = "<nobr><b>" + heading.toHtmlEscaped() + "</b></nobr><table>";
    for (const QStringList& row : rows) {
        tip += "<tr>";
        for (qsizetype column = 0; column < row.size(); ++column) {
            tip += (column == 0 ? "<td><nobr>" : "<td align=right><nobr>&nbsp;&nbsp;") +
                   row[column].toHtmlEscaped() + "</nobr></td>";
        }
        tip += "</tr>";
    }
    return tip + "</table>" + last.toHtmlEscaped();
}

QString exact(double milliseconds) {
    return QString::number(milliseconds, 'f', milliseconds < 1 ? 6 : 4) + " ms";
}

QString count(std::size_t number) {
    return qtText(grouped(number));
}

QString tiesOf(const SizeResult& size, Candidate candidate, Phase phase) {
    QStringList others;
    for (const std::vector<Candidate>& place : rankingOf(size, phase)) {
        if (std::ranges::count(place, candidate) > 0) {
            for (const Candidate other : place) {
                others << qtText(nameOf(other));
            }
        }
    }
    others.removeAll(qtText(nameOf(candidate)));
    return others.isEmpty() ? QString() : "Ties with " + others.join(", ") + ".";
}

/// A verdict has a clause for each place. Past three, the chart tells the middle better.
QString abridged(const std::string& verdict) {
    QStringList clauses = qtText(verdict).split("; ");
    if (clauses.size() > 3) {
        clauses = QStringList{clauses[0], clauses[1], "last, " + clauses.back()};
    }
    return clauses.join("; ");
}

QString sentenceOnCalls(const SizeResult& size) {
    std::vector<const CandidateResult*> done;
    for (const CandidateResult& result : size.candidates) {
        if (result.time(Phase::Total)) {
            done.push_back(&result);
        }
    }
    if (done.empty()) {
        return {};
    }
    const auto calls = [](const CandidateResult* result) { return result->calls.total(); };
    const auto [fewest, most] = std::ranges::minmax(done, {}, calls);
    return calls(fewest) == calls(most)
               ? QString("Calls: a round trip takes %1.").arg(count(calls(most)))
               : QString("Calls: a round trip takes from %1 in %2 to %3 in %4.")
                     .arg(count(calls(fewest)), qtText(nameOf(fewest->candidate)),
                          count(calls(most)), qtText(nameOf(most->candidate)));
}

} // namespace

TimeUnit TimeUnit::suiting(double least, double most) {
    if (most < 1 || (least < 0.1 && most < 10)) {
        return {1e-3, "µs"};
    }
    return least >= 1000 ? TimeUnit{1e3, "s"} : TimeUnit{};
}

QString TimeUnit::text(double time) const {
    return qtText(threeDigits(time / milliseconds)) + " " + name;
}

QString titleOf(Cost cost, Kernel kernel) {
    constexpr std::array titles{"Round trip", "Calls",    "Device memory", "Allocation",
                                "Upload",     "Kernel: ", "Download"};
    return titles.at(static_cast<std::size_t>(cost)) +
           (cost == Cost::Kernel ? qtText(nameOf(kernel)) : QString());
}

QString formOf(Phase phase) {
    constexpr std::array forms{"",      "pageable", "pinned", "plain",
                               "tuned", "pageable", "pinned", ""};
    static_assert(forms.size() == allPhases.size());
    return forms.at(static_cast<std::size_t>(phase));
}

QString ceilingNameOf(Cost cost) {
    return cost == Cost::Kernel ? "device copy" : "one pinned copy";
}

QString subtitleOf(Cost cost, const DeviceInfo& device) {
    return qtText(device.name) + (device.simulated && !phasesOf(cost).empty() ? ": CPU time" : "");
}

QString tipOn(Cost cost) {
    if (cost == Cost::Calls) {
        return "<p>The CUDA calls of one round trip, frees included.</p>";
    }
    if (cost == Cost::Bytes) {
        return "<p>What the input takes on the device: its data, and the padding and tables that "
               "are wasted on top.</p>";
    }
    QString tip;
    for (const Phase phase : phasesOf(cost)) {
        tip += "<p><b>" + qtText(titleOf(phase)) + ".</b> " + qtText(summaryOf(phase)) + "</p>";
    }
    return tip;
}

QString badgeOf(std::size_t place, bool tied) {
    if (place > 1 && !tied) {
        return {};
    }
    constexpr std::array endings{"st", "nd", "rd", "th"};
    return (tied ? "=" : "") + QString::number(place) +
           endings.at(std::min(place, endings.size()) - 1);
}

QString timingTip(const SizeResult& size, const CandidateResult& result, Phase phase) {
    const Timing& time = *result.time(phase);
    QList<QStringList> rows{
        {"Median", exact(time.median)},
        {"Middle half", exact(time.lowerQuartile) + " to " + exact(time.upperQuartile)},
        {"All", exact(time.least) + " to " + exact(time.most)},
        {"Samples", count(time.samples)}};
    if (const auto share = shareOfCeiling(size, result, phase)) {
        rows << QStringList{"Ceiling", exact(size.ceilings.of(phase)->median)}
             << QStringList{"Share of its rate", qtText(threeDigits(*share))};
    }
    return tipOf(qtText(nameOf(result.candidate)) + " · " + qtText(titleOf(phase)), rows,
                 tiesOf(size, result.candidate, phase));
}

QString callsTip(const CandidateResult& result) {
    return tipOf(qtText(nameOf(result.candidate)) + " · Calls",
                 {{"Allocation, with frees", count(result.calls.allocation)},
                  {"Upload", count(result.calls.upload)},
                  {"Kernel", count(result.calls.kernel)},
                  {"Download", count(result.calls.download)}});
}

QString bytesTip(const CandidateResult& result) {
    const Footprint& bytes = result.bytes;
    QList<QStringList> rows{{"Data", count(bytes.data)},
                            {"Padding of rows", count(bytes.padding)},
                            {"Padding of allocations", count(bytes.slack)},
                            {"Tables", count(bytes.tables)}};
    if (bytes.pitch > 0) {
        rows << QStringList{"Pitch", count(bytes.pitch)};
    }
    return tipOf(qtText(nameOf(result.candidate)) + " · Bytes", rows,
                 bytes.hiddenPadding ? "A GPU does not tell how much it pads a CUDA array." : "");
}

QString columnTip(const SizeResult& size, Cost cost, std::optional<Phase> phase) {
    QList<QStringList> rows;
    const auto addTime = [&rows](const QString& name, const Timing& time) {
        rows << QStringList{name, exact(time.median),
                            exact(time.lowerQuartile) + " to " + exact(time.upperQuartile),
                            qtText(counted(time.samples, "sample"))};
    };
    for (const CandidateResult& result : size.candidates) {
        const QString name = qtText(nameOf(result.candidate));
        if (phase && result.time(*phase)) {
            addTime(name, *result.time(*phase));
        } else if (cost == Cost::Calls && result.time(Phase::Total)) {
            rows << QStringList{name, qtText(counted(result.calls.total(), "call"))};
        } else if (cost == Cost::Bytes && result.bytes.data > 0) {
            rows << QStringList{name, count(result.bytes.wasted()) + " B wasted"};
        }
    }
    if (const auto ceiling = phase ? size.ceilings.of(*phase) : std::nullopt) {
        addTime(ceilingNameOf(cost), *ceiling);
    }
    return tipOf(qtText(size.description), rows,
                 (phase ? qtText(verdictOn(size, *phase)) + " " : QString()) +
                     "Click for this size's bars.");
}

QString sentencesOn(Cost cost, const SizeResult& size, const DeviceInfo& device) {
    if (cost == Cost::Calls) {
        return sentenceOnCalls(size);
    }
    QStringList sentences;
    const auto add = [&sentences](const QString& topic, const std::string& verdict) {
        if (!verdict.empty()) {
            sentences << (topic.isEmpty() ? topic : topic + ": ") + abridged(verdict);
        }
        return !verdict.empty();
    };
    if (cost == Cost::Bytes) {
        add("Device memory", verdictOnBytes(size));
    }
    std::optional<Phase> last;
    for (const Phase phase : phasesOf(cost)) {
        if (add(qtText(titleOf(phase)), verdictOn(size, phase))) {
            last = phase;
        }
    }
    if (last && cost == Cost::Kernel) {
        add({}, verdictOnCeiling(size, *last));
    } else if (last == Phase::UploadPinned || last == Phase::DownloadPinned) {
        add({}, verdictOnPinning(size, *last, device));
    }
    return sentences.join(' ');
}

QStringList leftOutOf(std::span<const SizeResult> sizes) {
    QStringList reasons;
    QList<QStringList> names;
    for (const Candidate candidate : allCandidates) {
        std::size_t missed = 0;
        QString reason;
        for (const SizeResult& size : sizes) {
            const auto found =
                std::ranges::find(size.candidates, candidate, &CandidateResult::candidate);
            if (found != size.candidates.end() && !found->skipped.empty() && missed++ == 0) {
                reason = (sizes.size() > 1 ? " at " + qtText(size.shape.text()) : QString()) +
                         ": " + qtText(found->skipped) + ".";
            }
        }
        if (missed > 1) {
            reason.insert(reason.indexOf(':'), " and " + qtText(counted(missed - 1, "other size")));
        }
        if (missed > 0 && !reasons.contains(reason)) {
            reasons << reason;
            names.emplaceBack();
        }
        if (missed > 0) {
            names[reasons.indexOf(reason)] << qtText(nameOf(candidate));
        }
    }
    for (qsizetype line = 0; line < reasons.size(); ++line) {
        reasons[line].prepend("Without " + names[line].join(", "));
    }
    return reasons;
}

} // namespace strideview
