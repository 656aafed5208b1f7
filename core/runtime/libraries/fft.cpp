// cuFFT, computed by FFTW. Each transform is gathered into packed doubles, so any layout and any
// overlap of input and output take the same way.

#include "core/base/text.h"
#include "core/runtime/libraries/library_call.h"

#include <fftw3.h>
#include <fmt/core.h>

using cuComplex = struct float2;
using cuDoubleComplex = struct double2;
#include "core/runtime/libraries/include/strideview/cufft_api.h"

namespace strideview::runtime {
namespace {

constexpr LibraryStatus invalidPlan{CUFFT_INVALID_PLAN, "CUFFT_INVALID_PLAN"};
constexpr LibraryStatus invalidFftType{CUFFT_INVALID_TYPE, "CUFFT_INVALID_TYPE"};
constexpr LibraryStatus invalidFftValue{CUFFT_INVALID_VALUE, "CUFFT_INVALID_VALUE"};
constexpr LibraryStatus invalidFftSize{CUFFT_INVALID_SIZE, "CUFFT_INVALID_SIZE"};
constexpr LibraryStatus fftFailed{CUFFT_EXEC_FAILED, "CUFFT_EXEC_FAILED"};

/// Where cufftPlanMany has put the input or the output. Without `embed`, it is packed.
struct FftLayout {
    std::vector<int> embed{};
    int stride = 1;
    int distance = 0;
};

struct FftPlan {
    /// The slowest dimension comes first. There are none until the plan is made.
    std::vector<int> sizes{};
    cufftType type = CUFFT_C2C;
    int batch = 1;
    FftLayout input{};
    FftLayout output{};
    cudaStream_t stream = nullptr;
};

std::map<cufftHandle, FftPlan>& fftPlans() {
    static auto& plans = *new std::map<cufftHandle, FftPlan>;
    return plans;
}

/// Returns nothing for a number that is no cufftType.
std::string_view nameOfType(cufftType type) {
    switch (type) {
    case CUFFT_C2C:
        return "C2C";
    case CUFFT_R2C:
        return "R2C";
    case CUFFT_C2R:
        return "C2R";
    case CUFFT_Z2Z:
        return "Z2Z";
    case CUFFT_D2Z:
        return "D2Z";
    case CUFFT_Z2D:
        return "Z2D";
    }
    return {};
}

std::string sizesText(const std::vector<int>& sizes) {
    std::string text;
    for (const int size : sizes) {
        text += (text.empty() ? "" : " x ") + std::to_string(size);
    }
    return text;
}

cufftResult fftCall(const char* function, const std::function<void(LibraryCall&)>& work) {
    return static_cast<cufftResult>(LibraryCall::run(function, work));
}

FftPlan& planOf(LibraryCall& call, cufftHandle handle) {
    const auto found = fftPlans().find(handle);
    if (found == fftPlans().end()) {
        call.refuseHandle(invalidPlan, "plan", "cufftPlan1d or one of its kin");
    }
    return found->second;
}

void addPlan(LibraryCall& call, cufftHandle* handle, FftPlan plan) {
    static cufftHandle last = 0;
    storeResult(call, "plan", handle, ++last);
    fftPlans()[last] = std::move(plan);
}

void requirePositive(LibraryCall& call, LibraryStatus status, std::string_view name, int value) {
    if (value < 1) {
        call.refuse(status,
                    fmt::format("{} is given {} for {}, which must be at least 1.", call.function(),
                                value, name),
                    {"The plan has an impossible size",
                     "Sizes, strides and batches count elements and transforms.",
                     "Check the order of the arguments, and whether an int has overflowed."});
    }
}

/// The arguments of cufftPlanMany, by which the other functions are expressed.
struct FftRequest {
    int rank;
    const int* sizes;
    cufftType type;
    int batch;
    const int* inembed = nullptr;
    int istride = 1;
    int idist = 0;
    const int* onembed = nullptr;
    int ostride = 1;
    int odist = 0;
};

FftPlan planFor(LibraryCall& call, const FftRequest& request) {
    if (request.rank < 1 || request.rank > 3) {
        call.refuse(invalidFftValue,
                    fmt::format("{} is given rank = {}, which must be 1, 2 or 3.", call.function(),
                                request.rank),
                    {"The plan has an impossible rank",
                     "The rank is the number of dimensions of one transform.",
                     "Pass the number of transforms as batch, not as rank."});
    }
    const auto numbers = [&](const char* name, const int* pointer) {
        call.onHost({name,
                     pointer,
                     LibraryOperand::Use::Read,
                     sizeof(int),
                     static_cast<std::size_t>(request.rank),
                     {},
                     "the host's array of a size for each dimension"});
        return std::vector<int>(pointer, pointer + request.rank);
    };
    FftPlan plan{numbers("n", request.sizes), request.type, request.batch};
    call.word(sizesText(plan.sizes));
    call.word(std::string(nameOfType(plan.type)));
    call.number("batch", plan.batch);
    for (const int size : plan.sizes) {
        requirePositive(call, invalidFftSize, "a dimension's size", size);
    }
    requirePositive(call, invalidFftSize, "batch", plan.batch);
    if (nameOfType(plan.type).empty()) {
        call.refuse(invalidFftType,
                    fmt::format("{} is given type = {}, which is no cufftType.", call.function(),
                                static_cast<int>(plan.type)),
                    {"The plan's type is not valid",
                     "The type says whether input and output are real or complex.",
                     "Pass a constant such as CUFFT_C2C."});
    }
    if ((request.inembed == nullptr) != (request.onembed == nullptr) &&
        (request.inembed != nullptr ? request.istride : request.ostride) != 1) {
        call.refuse(
            invalidFftValue,
            fmt::format(
                "{} is given a null pointer for {}, but a layout with a stride for the other side.",
                call.function(), request.inembed == nullptr ? "inembed" : "onembed"),
            {"Only one side of the plan has a layout",
             "Strides count only if both inembed and onembed are given.",
             "Give both. For a packed side, pass the transform's own sizes."});
    }
    if (request.inembed != nullptr && request.onembed != nullptr) {
        requirePositive(call, invalidFftValue, "istride", request.istride);
        requirePositive(call, invalidFftValue, "ostride", request.ostride);
        plan.input = {numbers("inembed", request.inembed), request.istride, request.idist};
        plan.output = {numbers("onembed", request.onembed), request.ostride, request.odist};
    }
    call.describe(fmt::format("The plan is for {} of {} points. It touches no data yet.",
                              counted(static_cast<std::size_t>(plan.batch), "transform"),
                              sizesText(plan.sizes)));
    return plan;
}

cufftResult newPlan(const char* function, cufftHandle* handle, const FftRequest& request) {
    return fftCall(function,
                   [&](LibraryCall& call) { addPlan(call, handle, planFor(call, request)); });
}

cufftResult makePlan(const char* function, cufftHandle handle, const FftRequest& request,
                     size_t* workSize) {
    return fftCall(function, [&](LibraryCall& call) {
        FftPlan& plan = planOf(call, handle);
        cudaStream_t stream = plan.stream;
        plan = planFor(call, request);
        plan.stream = stream;
        if (workSize != nullptr) {
            storeResult(call, "workSize", workSize, size_t{0});
        }
    });
}

/// What one side of a transform holds. The spectrum of real values is stored up to its middle.
enum class FftValues : std::uint8_t { Complex, Real, HalfSpectrum };

/// The last axis of the operand is the batch.
LibraryOperand fftOperand(const FftPlan& plan, bool isInput, const void* pointer, FftValues values,
                          std::size_t realBytes, bool inPlace) {
    std::vector<int> sizes = plan.sizes;
    const int half = sizes.back() / 2 + 1;
    sizes.back() = values == FftValues::HalfSpectrum ? half : sizes.back();
    FftLayout layout = isInput ? plan.input : plan.output;
    const bool packed = layout.embed.empty();
    const bool padded = packed && inPlace && values == FftValues::Real;
    if (packed) {
        layout.embed = sizes;
        layout.embed.back() = padded ? 2 * half : sizes.back();
    }
    LibraryOperand operand{isInput ? "idata" : "odata", pointer,
                           isInput ? LibraryOperand::Use::Read : LibraryOperand::Use::Write,
                           values == FftValues::Real ? realBytes : 2 * realBytes};
    auto stride = static_cast<std::size_t>(layout.stride);
    for (std::size_t dimension = sizes.size(); dimension-- > 0;) {
        const auto size = static_cast<std::size_t>(sizes[dimension]);
        if (dimension + 1 == sizes.size() && stride == 1) {
            operand.run = size;
        } else {
            operand.axes.push_back({size, stride});
        }
        stride = saturatingMultiply(stride, static_cast<std::size_t>(layout.embed[dimension]));
    }
    operand.axes.push_back({static_cast<std::size_t>(plan.batch),
                            packed ? stride : static_cast<std::size_t>(layout.distance)});
    operand.layout = fmt::format(
        "{} of {} {} values{}", counted(static_cast<std::size_t>(plan.batch), "transform"),
        sizesText(sizes), values == FftValues::Real ? "real" : "complex",
        !packed  ? fmt::format(" with {0}stride = {1} and {0}dist = {2}", isInput ? 'i' : 'o',
                               layout.stride, layout.distance)
        : padded ? fmt::format(", with rows padded to {} for a transform in place", 2 * half)
        : values == FftValues::HalfSpectrum
            ? fmt::format(" ({} / 2 + 1 in a row)", plan.sizes.back())
            : "");
    return operand;
}

/// Returns the operand's numbers in order, with two for each complex value.
template <class Real>
std::vector<double> gathered(const std::byte* first, const LibraryOperand& operand) {
    const std::size_t count = operand.run * operand.elementBytes / sizeof(Real);
    std::vector<double> numbers;
    operand.forEachRun([&](std::size_t distance) {
        const auto* run = reinterpret_cast<const Real*>(first + distance);
        numbers.insert(numbers.end(), run, run + count);
    });
    return numbers;
}

template <class Real>
void scatter(const double* numbers, std::byte* first, const LibraryOperand& operand) {
    const std::size_t count = operand.run * operand.elementBytes / sizeof(Real);
    operand.forEachRun([&](std::size_t distance) {
        std::copy_n(numbers, count, reinterpret_cast<Real*>(first + distance));
        numbers += count;
    });
}

std::size_t elementsOf(const LibraryOperand& operand) {
    std::size_t count = operand.run;
    for (const LibraryOperand::Axis& axis : operand.axes) {
        count *= axis.count;
    }
    return count;
}

void checkExecution(LibraryCall& call, const FftPlan& plan, cufftType type, const void* idata,
                    const void* odata, int direction) {
    if (plan.sizes.empty()) {
        call.refuseHandle(invalidPlan, "plan", "cufftMakePlan1d or one of its kin");
    }
    if (plan.type != type) {
        // cuFFT notices only a real transform in the wrong direction.
        const auto isReal = [](cufftType any) { return any != CUFFT_C2C && any != CUFFT_Z2Z; };
        const auto isForward = [](cufftType any) { return any == CUFFT_R2C || any == CUFFT_D2Z; };
        const bool noticed =
            isReal(type) && isReal(plan.type) && isForward(type) != isForward(plan.type);
        call.refuse(noticed ? invalidFftValue : LibraryStatus(),
                    fmt::format("{} is given a plan of type CUFFT_{}.", call.function(),
                                nameOfType(plan.type)),
                    {"The plan is for another type of transform",
                     "A plan serves one type of input and output, so the way there and back "
                     "between real and complex values takes two.",
                     fmt::format("Make a plan with CUFFT_{} for this call.", nameOfType(type))});
    }
    if (idata == nullptr || odata == nullptr) {
        call.refuse(fftFailed,
                    fmt::format("{} is given a null pointer for {}.", call.function(),
                                idata == nullptr ? "idata" : "odata"),
                    {"The transform's data is a null pointer",
                     "The pointer was never set, or its allocation has failed.",
                     "Allocate it with cudaMalloc. For a transform in place, pass the same pointer "
                     "twice."});
    }
    if (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE) {
        call.refuse(
            invalidFftValue, fmt::format("{} is given direction = {}.", call.function(), direction),
            {"The direction is not valid", "The direction is the sign of the exponent, -1 or 1.",
             "Pass CUFFT_FORWARD or CUFFT_INVERSE."});
    }
}

cufftResult execute(const char* function, cufftHandle handle, cufftType type, const void* idata,
                    void* odata, int direction) {
    return fftCall(function, [&](LibraryCall& call) {
        call.pointer(idata);
        call.pointer(odata);
        call.word(direction == CUFFT_FORWARD ? "forward" : "inverse");
        const FftPlan& plan = planOf(call, handle);
        checkExecution(call, plan, type, idata, odata, direction);
        call.queueIn(plan.stream, fftFailed);
        const bool single = type == CUFFT_C2C || type == CUFFT_R2C || type == CUFFT_C2R;
        const bool complex = type == CUFFT_C2C || type == CUFFT_Z2Z;
        const auto side = [&](bool isInput, const void* pointer) {
            const FftValues values = complex ? FftValues::Complex
                                     : isInput == (direction == CUFFT_FORWARD)
                                         ? FftValues::Real
                                         : FftValues::HalfSpectrum;
            return fftOperand(plan, isInput, pointer, values,
                              single ? sizeof(float) : sizeof(double), idata == odata);
        };
        const LibraryOperand input = side(true, idata);
        const LibraryOperand output = side(false, odata);
        const std::byte* source = call.onDevice(input);
        std::byte* target = call.onDevice(output);

        std::vector<double> from =
            single ? gathered<float>(source, input) : gathered<double>(source, input);
        std::vector<double> to(2 * elementsOf(output));
        auto* complexFrom = reinterpret_cast<fftw_complex*>(from.data());
        auto* complexTo = reinterpret_cast<fftw_complex*>(to.data());
        const auto rank = static_cast<int>(plan.sizes.size());
        const int* sizes = plan.sizes.data();
        const auto idist = static_cast<int>(elementsOf(input) / input.axes.back().count);
        const auto odist = static_cast<int>(elementsOf(output) / output.axes.back().count);
        fftw_plan transform =
            complex ? fftw_plan_many_dft(rank, sizes, plan.batch, complexFrom, nullptr, 1, idist,
                                         complexTo, nullptr, 1, odist, direction, FFTW_ESTIMATE)
            : direction == CUFFT_FORWARD
                ? fftw_plan_many_dft_r2c(rank, sizes, plan.batch, from.data(), nullptr, 1, idist,
                                         complexTo, nullptr, 1, odist, FFTW_ESTIMATE)
                : fftw_plan_many_dft_c2r(rank, sizes, plan.batch, complexFrom, nullptr, 1, idist,
                                         to.data(), nullptr, 1, odist, FFTW_ESTIMATE);
        fftw_execute(transform);
        fftw_destroy_plan(transform);
        (single ? scatter<float> : scatter<double>)(to.data(), target, output);
    });
}

cufftResult ignoreWorkArea(const char* function, cufftHandle handle) {
    return fftCall(function, [&](LibraryCall& call) {
        planOf(call, handle);
        call.describe("The simulated device needs no work area.");
    });
}

} // namespace
} // namespace strideview::runtime

using namespace strideview::runtime;

extern "C" {

cufftResult cufftPlan1d(cufftHandle* plan, int nx, cufftType type, int batch) {
    return newPlan(__func__, plan, {1, &nx, type, batch});
}
cufftResult cufftPlan2d(cufftHandle* plan, int nx, int ny, cufftType type) {
    return newPlan(__func__, plan, {2, std::array{nx, ny}.data(), type, 1});
}
cufftResult cufftPlan3d(cufftHandle* plan, int nx, int ny, int nz, cufftType type) {
    return newPlan(__func__, plan, {3, std::array{nx, ny, nz}.data(), type, 1});
}
cufftResult cufftPlanMany(cufftHandle* plan, int rank, int* n, int* inembed, int istride, int idist,
                          int* onembed, int ostride, int odist, cufftType type, int batch) {
    return newPlan(__func__, plan,
                   {rank, n, type, batch, inembed, istride, idist, onembed, ostride, odist});
}

cufftResult cufftCreate(cufftHandle* plan) {
    return fftCall(__func__, [&](LibraryCall& call) { addPlan(call, plan, {}); });
}
cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch, size_t* workSize) {
    return makePlan(__func__, plan, {1, &nx, type, batch}, workSize);
}
cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* workSize) {
    return makePlan(__func__, plan, {2, std::array{nx, ny}.data(), type, 1}, workSize);
}
cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t* workSize) {
    return makePlan(__func__, plan, {3, std::array{nx, ny, nz}.data(), type, 1}, workSize);
}
cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int* n, int* inembed, int istride,
                              int idist, int* onembed, int ostride, int odist, cufftType type,
                              int batch, size_t* workSize) {
    return makePlan(__func__, plan,
                    {rank, n, type, batch, inembed, istride, idist, onembed, ostride, odist},
                    workSize);
}

cufftResult cufftGetSize(cufftHandle plan, size_t* workSize) {
    return fftCall(__func__, [&](LibraryCall& call) {
        planOf(call, plan);
        storeResult(call, "workSize", workSize, size_t{0});
    });
}
cufftResult cufftSetAutoAllocation(cufftHandle plan, int /*automatic*/) {
    return ignoreWorkArea(__func__, plan);
}
cufftResult cufftSetWorkArea(cufftHandle plan, void* /*workArea*/) {
    return ignoreWorkArea(__func__, plan);
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
    return fftCall(__func__, [&](LibraryCall& call) {
        planOf(call, plan).stream = stream;
        call.describe("The plan's later transforms go into this stream.");
    });
}

cufftResult cufftDestroy(cufftHandle plan) {
    return fftCall(__func__, [&](LibraryCall& call) {
        // It frees the plan's device memory, which waits for the transforms that may be using that.
        machine().waitForAll();
        planOf(call, plan);
        fftPlans().erase(plan);
        call.describe("The plan ends.");
    });
}

cufftResult cufftGetVersion(int* version) {
    return storeAnswer(version, CUFFT_VERSION) == cudaSuccess ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* idata, cufftComplex* odata,
                         int direction) {
    return execute(__func__, plan, CUFFT_C2C, idata, odata, direction);
}
cufftResult cufftExecR2C(cufftHandle plan, cufftReal* idata, cufftComplex* odata) {
    return execute(__func__, plan, CUFFT_R2C, idata, odata, CUFFT_FORWARD);
}
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex* idata, cufftReal* odata) {
    return execute(__func__, plan, CUFFT_C2R, idata, odata, CUFFT_INVERSE);
}
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* idata, cufftDoubleComplex* odata,
                         int direction) {
    return execute(__func__, plan, CUFFT_Z2Z, idata, odata, direction);
}
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* idata, cufftDoubleComplex* odata) {
    return execute(__func__, plan, CUFFT_D2Z, idata, odata, CUFFT_FORWARD);
}
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex* idata, cufftDoubleReal* odata) {
    return execute(__func__, plan, CUFFT_Z2D, idata, odata, CUFFT_INVERSE);
}
}
