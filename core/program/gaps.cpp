#include "core/program/gaps.h"

#include <QRegularExpression>
#include <array>
#include <fmt/core.h>
#include <vector>

namespace strideview {
namespace {

struct Gap {
    /// Matches the compiler's message. What it captures is the name that the program used.
    const char* pattern;
    const char* feature;
};

#define UNKNOWN                                                                                    \
    "(?:undeclared identifier|unknown type name|no template named|no member named|incomplete "     \
    "type|undefined reference to) ['`](?:struct |enum |union )?"

// Only real names and families of them are listed, so that a misspelt one stays an ordinary error.
constexpr std::array gaps{
    Gap{R"(Strideview lacks: (.*))", ""},
    Gap{R"(initialization is not supported for __shared__ variables())",
        "a __shared__ variable whose constructor sets members"},
    Gap{R"(variable-sized object may not be initialized())",
        "initial values for an array whose length is a variable"},
    Gap{R"(arithmetic on (?:a pointer|pointers) to void())",
        "arithmetic on a void*, which works after a cast to char*"},
    Gap{R"('(cuda_\w+\.h|cooperative_groups/.*|sm_\d+_\w+\.h|texture_\w+\.h|surface_\w+\.h)' file not found)",
        "a CUDA header"},
    Gap{UNKNOWN
        R"((tex[123]D\w*|texCubemap\w*|surf(?:[123]D|Cubemap)\w*|cuda\w*(?:Texture|Surface|Channel|Array|ResourceDesc|ResourceType|ResourceView|ResView|ReadMode|FilterMode|AddressMode|BoundaryMode|FormatMode)\w*)')",
        "this part of textures"},
    Gap{UNKNOWN
        R"((cuda(?:Graph(?!ics)|\w*Capture|StreamIsCapturing|KernelNode|\w+NodeParams|MemsetParams|UserObject|Device\w*GraphMem|GetCurrentGraph|StreamGraph)\w*)')",
        "graphs other than by stream capture"},
    Gap{UNKNOWN
        R"((cuda(?:\w*MemPool|MallocFromPool|MemAccess|MemAllocation|MemHandleType|MemFabric)\w*)')",
        "memory pools"},
    Gap{UNKNOWN
        R"((cuda(?:Graphics|GL|EGL|VDPAU|Ipc|\w*External(?:Memory|Semaphore)|\w*NvSci|\w*GPUDirect)\w*|CUDA_IPC_HANDLE_SIZE)')",
        "sharing with other APIs and processes"},
    Gap{UNKNOWN
        R"((cuda(?:Library|Jit|Kernel(?:_t|SetAttribute)|Function_t|GetKernel|GetFuncBySymbol|\w*DriverEntryPoint|GetExportTable|Enable(?:Default|LegacyStream|PerThreadDefaultStream)|Prefer(?:Binary|Ptx))\w*)')",
        "loading code at run time"},
    Gap{UNKNOWN
        R"((cuda(?:LaunchDevice|GetParameterBuffer|StreamTailLaunch|StreamFireAndForget|GridDependency|TriggerProgrammatic)\w*)')",
        "launches from kernels"},
    Gap{UNKNOWN
        R"((cuda(?:\w*Cluster|FuncAttributeMax\b)\w*|__cluster\w+|__threadfence_cluster|__is(?:Cluster|Cta)Shared|this_cluster|cluster_group)')",
        "clusters of blocks"},
    Gap{UNKNOWN
        R"((cuda(?:DataType|Emulation)\w*|CUDA_(?:[RC]_\d+|EMULATION_)\w+|libraryPropertyType\w*)')",
        "the types of NVIDIA's libraries"},
    Gap{UNKNOWN
        R"((cuda(?:Memcpy3DPeer|\w*P2P|Launch(?:Cooperative|KernelEx|Config|Attribute|MemSync)|Func(?:GetName|GetParamInfo)|MemRange|OccupancyAvailable|Stream(?:Attr|Get|Set|CopyAttributes)|Device(?:Get[A-Z]|Numa|\w+AsyncNotification)|DevAttr(?:Reserved\d|CooperativeMultiDevice|MaxTimeline)|HostGetFlags|Access(?:Policy|Property)|Sync(?:hronization)?Policy|Async(?:Callback|Notification)|Atomic(?:Capability|Operation)|CG[A-Z]|Log(?:s|Level|Iterator)|Mem\w*Batch|Memcpy(?:3DOperand|Attributes|Flag|OperandType|SrcAccess)|Offset3D|Round(?:Mode|Nearest|Zero|PosInf|MinInf))\w*)')",
        "a part of the runtime API"},
    Gap{UNKNOWN
        R"((cublas(?:[CZ](?!reate)[a-z]|I[cz]a|[SD](?:[cz][an]|gb|s[bp]|t[bpr]|syr[2k]|rot[gm]|ge[lqtm]|mat)|Lt|Xt|Logger|[A-Za-z0-9]+(?:Ex|_64|_v2)\b|[GS]et(?:Sm|Emul|Prop|Atom|Logg|Cudart))\w*|CUBLAS_(?:GEMM_|COMPUTE_|\w+_MATH)\w*|cufft(?:Xt|Estimate|GetSize|GetProperty|\w+64|Callback)\w*|curand(?:State(?:Sobol|Scrambled|Mtgp)|Direction|Discrete|Get(?:Direction|Scramble|Property)|SetQuasi|MakeMTGP|\w+(?:PoissonDistribution|LongLong|Distribution)|_(?:discrete|mtgp|\w+[24]))\w*|CURAND_(?:RNG_QUASI|ORDERING_QUASI|DIRECTION|SCRAMBLED)\w*)')",
        "a part of cuBLAS, cuFFT or cuRAND"},
    Gap{UNKNOWN
        R"((cu(?:Init|Ctx|Device|Mem|Module|Launch|Stream|Event|Get)\w*|CU[a-z]\w+|CUDA_(?:SUCCESS|ERROR_\w+)|CU_[A-Z_]+)')",
        "the driver API"},
    Gap{UNKNOWN
        R"((nvcuda|__(?:nv_(?!bfloat16)|v[a-z]+[24]\b|vi(?:add|b)?m(?:in|ax)|dp[24]a|f(?:add|mul|fma)2_r|pipeline_|cvta_|is(?:Global|Shared|Local|Constant|GridConstant)|fns|barrier_sync|u128Atomic|brkpt|pm[0-3]|prof_trigger)\w*|syncthreads_(?:and|or|count)|d(?:add|sub|mul)|double2(?:u?int|u?ll)|(?:u?int|u?ll|float)2double|memcpy_async|invoke_one\w*|\w+_(?:update|store)_async|block_tile_memory|this_multi_grid)')",
        "a device function"},
    Gap{R"((?:constraint '.*' in asm|invalid instruction mnemonic|invalid operand in inline asm)())",
        "inline PTX"},
    Gap{R"(reference to __global__ function '(.*)' in __(?:global|device)__ function)",
        "launches from kernels"},
    Gap{R"(template parameter 'Kernel' with type 'auto' has incompatible initializer())",
        "a launch from a kernel that leaves template arguments or an overload to be deduced"},
    Gap{R"('(cuda\w+)', which is a host function)", "runtime calls from kernels"},
};

#undef UNKNOWN

} // namespace

std::string gapText(const std::string& feature) {
    return "the simulated device does not support " + feature +
           "; this is a gap in Strideview, not a mistake in the program";
}

std::optional<std::string> removalBehind(const std::string& message) {
    static const QRegularExpression reference(
        R"re((?:no template named '|^)(texture|surface)(?:'| is not a template)|(?:identifier|type name) ['"](cuda(?:Bind|Unbind)(?:Texture|Surface)\w*|cudaGet(?:Texture|Surface)Reference|(?:texture|surface)Reference)['"])re");
    if (message.find("'cudaDeviceSynchronize', which is a host function") != std::string::npos) {
        return "CUDA 12 removed cudaDeviceSynchronize from kernels; put the work that needs the "
               "children's results into another kernel, and launch that in cudaStreamTailLaunch";
    }
    const QRegularExpressionMatch match = reference.match(QString::fromStdString(message));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return fmt::format(
        "CUDA 12 removed texture and surface references ({}); make a cudaTextureObject_t with "
        "cudaCreateTextureObject (or a cudaSurfaceObject_t with cudaCreateSurfaceObject), pass it "
        "to the kernel, and fetch with a type, as in tex2D<float>(object, x, y)",
        (match.captured(1) + match.captured(2)).toStdString());
}

std::optional<std::string> gapBehind(const std::string& message) {
    static const std::vector<QRegularExpression> patterns = [] {
        std::vector<QRegularExpression> all;
        all.reserve(gaps.size());
        for (const Gap& gap : gaps) {
            all.emplace_back(gap.pattern);
        }
        return all;
    }();
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        const QRegularExpressionMatch match =
            patterns[index].match(QString::fromStdString(message));
        if (match.hasMatch()) {
            const std::string feature = gaps.at(index).feature;
            const std::string name = match.captured(1).toStdString();
            return gapText(feature.empty() || name.empty() ? feature + name
                                                           : fmt::format("{} ({})", feature, name));
        }
    }
    return std::nullopt;
}

} // namespace strideview
