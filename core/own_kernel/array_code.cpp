#include "core/own_kernel/array_code.h"

#include <QRegularExpression>

namespace strideview {
namespace {

// In these patterns, @T is the element's type and @n the array's name. @rows counts the rows of all
// slices that the device holds, @width is a row's bytes, and @host is where they start on the host.

const ArrayCode flatCode{"@T* $d_@n;\n"
                         "$CHECK(cudaMalloc(&$d_@n, @bytes));\n",
                         "$CHECK(cudaMemcpy($d_@n, @host, @bytes, cudaMemcpyHostToDevice));\n",
                         "$CHECK(cudaMemcpy(@host, $d_@n, @bytes, cudaMemcpyDeviceToHost));\n",
                         "$CHECK(cudaFree($d_@n));\n",
                         "$d_@n",
                         "@width"};

const ArrayCode pitchedCode{"@T* $d_@n;\n"
                            "size_t $@n_pitch;\n"
                            "$CHECK(cudaMallocPitch(&$d_@n, &$@n_pitch, @width, @rows));\n",
                            "$CHECK(cudaMemcpy2D($d_@n, $@n_pitch, @host, @width,\n"
                            "                   @width, @rows, cudaMemcpyHostToDevice));\n",
                            "$CHECK(cudaMemcpy2D(@host, @width, $d_@n, $@n_pitch,\n"
                            "                   @width, @rows, cudaMemcpyDeviceToHost));\n",
                            "$CHECK(cudaFree($d_@n));\n",
                            "$d_@n",
                            "$@n_pitch"};

const ArrayCode volumeCode{
    "const cudaExtent $@n_extent = make_cudaExtent(@width, @sliceRows, @slices);\n"
    "cudaPitchedPtr $d_@n;\n"
    "$CHECK(cudaMalloc3D(&$d_@n, $@n_extent));\n",
    "cudaMemcpy3DParms $@n_up = {};\n"
    "$@n_up.srcPtr = make_cudaPitchedPtr(@host, @width, @columns, @sliceRows);\n"
    "$@n_up.dstPtr = $d_@n;\n"
    "$@n_up.extent = $@n_extent;\n"
    "$@n_up.kind = cudaMemcpyHostToDevice;\n"
    "$CHECK(cudaMemcpy3D(&$@n_up));\n",
    "cudaMemcpy3DParms $@n_down = {};\n"
    "$@n_down.srcPtr = $d_@n;\n"
    "$@n_down.dstPtr = make_cudaPitchedPtr(@host, @width, @columns, @sliceRows);\n"
    "$@n_down.extent = $@n_extent;\n"
    "$@n_down.kind = cudaMemcpyDeviceToHost;\n"
    "$CHECK(cudaMemcpy3D(&$@n_down));\n",
    "$CHECK(cudaFree($d_@n.ptr));\n",
    "$d_@n",
    "$d_@n.pitch"};

// A piece is a row, or in the stacked layout a slice.
const ArrayCode piecesCode{
    "// The host keeps the device's pointers too, because it cannot read the device's table.\n"
    "@T** $@n_table = (@T**)malloc(@pieces * sizeof(@T*));\n"
    "for (size_t $i = 0; $i < @pieces; ++$i)\n"
    "    $CHECK(cudaMalloc(&$@n_table[$i], @piece * sizeof(@T)));\n"
    "@T** $d_@n;\n"
    "$CHECK(cudaMalloc(&$d_@n, @pieces * sizeof(@T*)));\n"
    "$CHECK(cudaMemcpy($d_@n, $@n_table, @pieces * sizeof(@T*), cudaMemcpyHostToDevice));\n",
    "for (size_t $i = 0; $i < @pieces; ++$i)\n"
    "    $CHECK(cudaMemcpy($@n_table[$i], @host + $i * @piece, @piece * sizeof(@T),\n"
    "                     cudaMemcpyHostToDevice));\n",
    "for (size_t $i = 0; $i < @pieces; ++$i)\n"
    "    $CHECK(cudaMemcpy(@host + $i * @piece, $@n_table[$i], @piece * sizeof(@T),\n"
    "                     cudaMemcpyDeviceToHost));\n",
    "for (size_t $i = 0; $i < @pieces; ++$i)\n"
    "    $CHECK(cudaFree($@n_table[$i]));\n"
    "$CHECK(cudaFree($d_@n));\n"
    "free($@n_table);\n",
    "$d_@n",
    ""};

const ArrayCode slabCode{
    "@T* $@n_slab;\n"
    "$CHECK(cudaMalloc(&$@n_slab, @bytes));\n"
    "@T** $@n_table = (@T**)malloc(@pieces * sizeof(@T*));\n"
    "for (size_t $i = 0; $i < @pieces; ++$i)\n"
    "    $@n_table[$i] = $@n_slab + $i * @piece;\n"
    "@T** $d_@n;\n"
    "$CHECK(cudaMalloc(&$d_@n, @pieces * sizeof(@T*)));\n"
    "$CHECK(cudaMemcpy($d_@n, $@n_table, @pieces * sizeof(@T*), cudaMemcpyHostToDevice));\n",
    "$CHECK(cudaMemcpy($@n_slab, @host, @bytes, cudaMemcpyHostToDevice));\n",
    "$CHECK(cudaMemcpy(@host, $@n_slab, @bytes, cudaMemcpyDeviceToHost));\n",
    "$CHECK(cudaFree($d_@n));\n"
    "$CHECK(cudaFree($@n_slab));\n"
    "free($@n_table);\n",
    "$d_@n",
    ""};

const ArrayCode textureCode{
    "const cudaChannelFormatDesc $@n_format = cudaCreateChannelDesc<@T>();\n"
    "cudaArray_t $@n_array;\n"
    "$CHECK(cudaMalloc3DArray(&$@n_array, &$@n_format, make_cudaExtent(@columns, @layerRows, "
    "@layers),\n"
    "                        @arrayKind));\n"
    "cudaResourceDesc $@n_resource = {};\n"
    "$@n_resource.resType = cudaResourceTypeArray;\n"
    "$@n_resource.res.array.array = $@n_array;\n"
    "cudaTextureDesc $@n_sampling = {};\n"
    "$@n_sampling.addressMode[0] = $@n_sampling.addressMode[1] = cudaAddressModeClamp;\n"
    "cudaTextureObject_t $d_@n;\n"
    "$CHECK(cudaCreateTextureObject(&$d_@n, &$@n_resource, &$@n_sampling, NULL));\n",
    "cudaMemcpy3DParms $@n_up = {};\n"
    "$@n_up.srcPtr = make_cudaPitchedPtr(@host, @width, @columns, @layerRows);\n"
    "$@n_up.dstArray = $@n_array;\n"
    "$@n_up.extent = make_cudaExtent(@columns, @layerRows, @copiedLayers);\n"
    "$@n_up.kind = cudaMemcpyHostToDevice;\n"
    "$CHECK(cudaMemcpy3D(&$@n_up));\n",
    "",
    "$CHECK(cudaDestroyTextureObject($d_@n));\n"
    "$CHECK(cudaFreeArray($@n_array));\n",
    "$d_@n",
    ""};

const char* clearingCodeFor(Layout layout) {
    switch (layout) {
    case Layout::Flat:
        return "$CHECK(cudaMemset($d_@n, 0, @bytes));\n";
    case Layout::JaggedSlab:
        return "$CHECK(cudaMemset($@n_slab, 0, @bytes));\n";
    case Layout::Pitched:
        return "$CHECK(cudaMemset2D($d_@n, $@n_pitch, 0, @width, @rows));\n";
    case Layout::StackedPitched:
        return "$CHECK(cudaMemset3D($d_@n, 0, $@n_extent));\n";
    default:
        return "for (size_t $i = 0; $i < @pieces; ++$i)\n"
               "    $CHECK(cudaMemset($@n_table[$i], 0, @piece * sizeof(@T)));\n";
    }
}

ArrayCode patternFor(const BoundArray& array) {
    const ParameterKind kind = array.parameter.kind;
    ArrayCode code = array.layout == Layout::Flat             ? flatCode
                     : array.layout == Layout::Pitched        ? pitchedCode
                     : array.layout == Layout::StackedPitched ? volumeCode
                     : array.layout == Layout::JaggedSlab     ? slabCode
                     : array.layout == Layout::StackedTexture ? textureCode
                                                              : piecesCode;
    if (array.layout == Layout::Pitched && kind == ParameterKind::PitchedPointer) {
        code.argument = "make_cudaPitchedPtr($d_@n, $@n_pitch, @width, @sliceRows)";
    } else if (array.layout == Layout::StackedPitched && kind == ParameterKind::Pointer) {
        code.argument = "(@T*)$d_@n.ptr";
    } else if (kind == ParameterKind::PointerTable && array.parameter.pointsToConst) {
        code.argument = "(const @T**)$d_@n";
    } else if (array.parameter.fixedColumns > 0) {
        code.argument = "(@T(*)[" + std::to_string(array.parameter.fixedColumns) + "])$d_@n";
    }
    if (array.start == ArrayStart::Empty) {
        code.upload.clear();
    } else if (array.start == ArrayStart::Zeros && array.layout != Layout::StackedTexture) {
        code.upload = clearingCodeFor(array.layout);
    }
    return code;
}

} // namespace

std::string stemOf(const BoundArray& array) {
    static const QRegularExpression deviceMark("^(d|dev|g)_(?=[A-Za-z])|_(d|dev)$");
    return QString::fromStdString(array.name()).remove(deviceMark).toStdString();
}

std::string elementCountCode(const BoundArray& array) {
    return productOf({array.slices.code, array.rows.code, array.columns.code});
}

ArrayCode codeFor(const BoundArray& array, bool layeredTexture) {
    const std::string& type = array.parameter.element;
    const std::string size = "sizeof(" + type + ")";
    const std::string slices = array.sliced ? "1" : array.slices.code;
    const std::string rows = productOf({slices, array.rows.code});
    const std::string sliceElements = productOf({array.rows.code, array.columns.code});
    const bool stacked = array.layout == Layout::Stacked;
    const std::string host = "$h_" + stemOf(array);
    // A name that starts with another comes before it.
    const std::vector<std::pair<const char*, std::string>> parts{
        {"@bytes", productOf({slices, array.rows.code, array.columns.code, size})},
        {"@width", productOf({array.columns.code, size})},
        {"@host", array.sliced ? host + " + $slice * " + asFactor(sliceElements) : host},
        {"@rows", rows},
        {"@columns", array.columns.code},
        {"@sliceRows", array.rows.code},
        {"@slices", slices},
        {"@pieces", asFactor(stacked ? slices : rows)},
        {"@piece", asFactor(stacked ? sliceElements : array.columns.code)},
        {"@layerRows", layeredTexture ? array.rows.code : rows},
        {"@layers", layeredTexture ? slices : "0"},
        {"@copiedLayers", layeredTexture ? slices : "1"},
        {"@arrayKind", layeredTexture ? "cudaArrayLayered" : "cudaArrayDefault"},
        {"@n", stemOf(array)},
        {"@T", type}};
    ArrayCode code = patternFor(array);
    for (std::string* text : {&code.allocate, &code.upload, &code.download, &code.release,
                              &code.argument, &code.pitch}) {
        QString filled = QString::fromStdString(*text);
        for (const auto& [mark, part] : parts) {
            filled.replace(mark, QString::fromStdString(part));
        }
        *text = filled.toStdString();
    }
    return code;
}

} // namespace strideview
