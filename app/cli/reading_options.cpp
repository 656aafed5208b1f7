// The options that say how a matrix file is read.

#include "app/cli/option_parts.h"

namespace strideview {
namespace {

/// A count or a size in bytes, in decimal or after 0x.
CLI::Option* addSize(CLI::App* command, const std::string& flag, std::size_t& target,
                     std::size_t least, const std::string& description) {
    const auto parse = [&target, flag, least](const std::string& text) {
        const bool hex = text.starts_with("0x");
        const char* const end = text.data() + text.size();
        const auto result =
            std::from_chars(text.data() + (hex ? 2 : 0), end, target, hex ? 16 : 10);
        if (result.ec != std::errc() || result.ptr != end || target < least) {
            throw Error(flag + " needs a whole number" + (least > 0 ? " above 0" : "") + ", not '" +
                        text + "'");
        }
    };
    return command->add_option_function<std::string>(flag, parse, description)->type_name("N");
}

/// "2" or "2,0", which may stand in brackets as in Python.
std::vector<std::size_t> parseIndex(const std::string& text) {
    std::string_view rest = text;
    if (rest.starts_with('[') && rest.ends_with(']')) {
        rest = rest.substr(1, rest.size() - 2);
    }
    std::vector<std::size_t> index;
    while (true) {
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
        const auto [end, error] = std::from_chars(rest.begin(), rest.end(), index.emplace_back());
        if (error != std::errc() || (end != rest.end() && *end != ',')) {
            throw Error("--index needs whole numbers from 0 with commas between them, such as 2 or "
                        "2,0, not '" +
                        text + "'");
        }
        if (end == rest.end()) {
            return index;
        }
        rest = {end + 1, rest.end()};
    }
}

void addRaw(CLI::App* command, Options& options, RawFormat& raw) {
    const char* const group = "Raw dumps";
    CLI::Option* type = addChoice(command, "--raw", allElementTypes, raw.type,
                                  "Read the file as a dump of this type, without a header");
    type->group(group)->each([&options](const std::string&) { options.reading.raw.emplace(); });
    const std::array parts{
        addSize(command, "--width", raw.width, 1, "Elements in a row"),
        addSize(command, "--height", raw.height, 1, "Rows (default: as many as fit)"),
        addSize(command, "--pitch", raw.pitchBytes, 1, "Bytes from row to row (default: packed)"),
        addSize(command, "--offset", raw.offsetBytes, 0, "Bytes before the first row"),
        addSize(command, "--slices", raw.slices, 1, "Slices of --height rows each (default 1)"),
        command->add_flag("--big-endian", raw.bigEndian, "The high byte comes first")};
    for (CLI::Option* part : parts) {
        part->needs(type)->group(group);
    }
    type->needs(parts[0]);
}

} // namespace

void addReading(CLI::App* command, Options& options, RawFormat& raw) {
    addChoice(command, "--dtype", allElementTypes, options.type,
              "Convert the matrix to this type (bfloat16 also reads NumPy's V2)");
    command->add_option("--variable", options.reading.variable, "One array of a file with several")
        ->type_name("NAME");
    const auto setIndex = [&options](const std::string& text) {
        options.reading.index = parseIndex(text);
    };
    command
        ->add_option_function<std::string>(
            "--index", setIndex,
            "One part of an array: places on its leading axes (in MATLAB its last), from 0")
        ->type_name("I,J");
    const auto setAxis = [&options](const std::string& axis) {
        options.reading.sliceAxis = axis == "first" ? 0 : axis == "last" ? 2 : std::stoul(axis);
    };
    command
        ->add_option_function<std::string>(
            "--slice-axis", setAxis,
            "The axis that holds the slices (default: last for MATLAB and colours, else first)")
        ->check(CLI::IsMember({"first", "last", "0", "1", "2"}))
        ->type_name("AXIS");
    command->add_flag("--ragged", options.reading.ragged, "Let rows of text differ in length");
    addRaw(command, options, raw);
}

const char* matrixFilesText() {
    return "A text table, .npy, .npz, .mtx, .mat, HDF5, safetensors, PNG, JPEG, PGM or TIFF file, "
           "a folder of images, or a raw dump";
}

} // namespace strideview
