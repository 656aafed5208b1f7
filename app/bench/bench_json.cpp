#include "app/bench/bench_json.h"

#include "app/bench/bench_text.h"
#include "app/bench/ranking.h"
#include "core/base/named.h"

namespace strideview {
namespace {

using Json = nlohmann::ordered_json;

Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json timingOrNull(const std::optional<Timing>& timing) {
    return timing ? jsonOf(*timing) : Json();
}

Json candidateJson(const SizeResult& size, const CandidateResult& result) {
    Json json{{"layout", nameOf(result.candidate)}, {"skipped", textOrNull(result.skipped)}};
    if (!result.skipped.empty()) {
        return json;
    }
    for (const Phase phase : allPhases) {
        Json timing = timingOrNull(result.time(phase));
        if (const std::optional<double> share = shareOfCeiling(size, result, phase)) {
            timing["share_of_ceiling"] = *share;
        }
        json["times"][std::string(nameOf(phase))] = timing;
    }
    const CallCounts& calls = result.calls;
    json["calls"] = {{"allocation", calls.allocation},
                     {"upload", calls.upload},
                     {"kernel", calls.kernel},
                     {"download", calls.download},
                     {"total", calls.total()}};
    const Footprint& bytes = result.bytes;
    json["memory"] = {{"data_bytes", bytes.data},
                      {"padding_bytes", bytes.padding},
                      {"slack_bytes", bytes.slack},
                      {"table_bytes", bytes.tables},
                      {"wasted_bytes", bytes.wasted()},
                      {"pitch_bytes", bytes.pitch != 0 ? Json(bytes.pitch) : Json()},
                      {"hidden_padding", bytes.hiddenPadding}};
    return json;
}

Json sizeJson(const SizeResult& size, const DeviceInfo& device) {
    Json json{{"matrix", textOrNull(size.name)},
              {"shape", size.shape.axes()},
              {"dtype", nameOf(size.type)},
              {"ragged", size.ragged},
              {"kernel", nameOf(size.kernel)},
              {"angle_degrees", size.angle ? Json(*size.angle) : Json()},
              {"ceilings",
               {{"device_copy", timingOrNull(size.ceilings.deviceCopy)},
                {"pinned_upload", timingOrNull(size.ceilings.pinnedUpload)},
                {"pinned_download", timingOrNull(size.ceilings.pinnedDownload)}}},
              {"layouts", Json::array()},
              {"rankings", Json::object()},
              {"verdicts", verdictsOn(size, device)}};
    for (const CandidateResult& result : size.candidates) {
        json["layouts"].push_back(candidateJson(size, result));
    }
    for (const Phase phase : allPhases) {
        Json places = Json::array();
        for (const std::vector<Candidate>& place : rankingOf(size, phase)) {
            places.push_back(namesOf(place));
        }
        if (!places.empty()) {
            json["rankings"][std::string(nameOf(phase))] = {{"places", places},
                                                            {"verdict", verdictOn(size, phase)}};
        }
    }
    return json;
}

} // namespace

Json jsonOf(const Timing& timing) {
    return {{"median_ms", timing.median},
            {"lower_quartile_ms", timing.lowerQuartile},
            {"upper_quartile_ms", timing.upperQuartile},
            {"least_ms", timing.least},
            {"most_ms", timing.most},
            {"samples", timing.samples}};
}

Json jsonOf(const BenchReport& report) {
    Json json{{"device", report.device.simulated ? "simulated" : "gpu"},
              {"device_name", report.device.name},
              {"caveat", textOrNull(caveatOf(report.device))},
              {"sizes", Json::array()},
              {"notes", report.notes}};
    for (const SizeResult& size : report.sizes) {
        json["sizes"].push_back(sizeJson(size, report.device));
    }
    return json;
}

std::string jsonTextOf(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string jsonTextOf(const BenchReport& report) {
    return jsonTextOf(jsonOf(report));
}

} // namespace strideview
