#include "core/base/error.h"
#include "kernels/fft.h"

#include <dlfcn.h>
#include <fmt/core.h>

namespace strideview {
namespace {

// From cuFFT's interface, so that a build needs no more of the toolkit than nvcc and the runtime.
constexpr int singleToSingle = 0x29; // CUFFT_C2C
constexpr int doubleToDouble = 0x69; // CUFFT_Z2Z
constexpr int forward = -1;          // CUFFT_FORWARD
constexpr int allocationFailed = 2;  // CUFFT_ALLOC_FAILED
using CufftSize = long long;
using CreatePlan = int(int* plan);
using MakePlan = int(int plan, int rank, CufftSize* sizes, CufftSize* inEmbed, CufftSize inStride,
                     CufftSize inDistance, CufftSize* outEmbed, CufftSize outStride,
                     CufftSize outDistance, int type, CufftSize batch, std::size_t* workBytes);
using ExecutePlan = int(int plan, void* in, void* out, int direction);
using DestroyPlan = int(int plan);

void* openCufft(const std::vector<std::string>& libraries) {
    std::string cause;
    for (const std::string& library : libraries) {
        if (void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL)) {
            return handle;
        }
        cause = cause.empty() ? dlerror() : cause;
    }
    throw Error(fmt::format("fft on a GPU needs NVIDIA's cuFFT library, which did not load ({}); "
                            "install it, or use the simulated device",
                            cause));
}

template <class Function>
Function* functionOf(void* library, const char* name) {
    void* address = dlsym(library, name);
    if (address == nullptr) {
        throw Error(fmt::format("the cuFFT library has no function {}", name));
    }
    return reinterpret_cast<Function*>(address);
}

void requireCufft(int result, std::string_view call) {
    if (result == allocationFailed) {
        throw Error(fmt::format("{} failed: the GPU has no memory left for cuFFT's work", call));
    }
    if (result != 0) {
        throw Error(fmt::format("{} failed with cufftResult {}", call, result));
    }
}

class CufftPlan final : public FftPlan {
public:
    CufftPlan(void* library, ElementType type, const MatrixView& in, const MatrixView& out)
        : m_executeName(type == ElementType::Complex64 ? "cufftExecC2C" : "cufftExecZ2Z"),
          m_execute(functionOf<ExecutePlan>(library, m_executeName)),
          m_destroy(functionOf<DestroyPlan>(library, "cufftDestroy")),
          m_in(in.base),
          m_out(out.base) {
        const auto makePlan = functionOf<MakePlan>(library, "cufftMakePlanMany64");
        const auto count = [](std::size_t size) { return static_cast<CufftSize>(size); };
        const CufftSize rows = count(in.rows);
        std::array sizes{rows, count(in.columns)};
        std::array inEmbed{rows, count(in.pitchBytes / elementBytes(type))};
        std::array outEmbed{rows, count(out.pitchBytes / elementBytes(type))};
        requireCufft(functionOf<CreatePlan>(library, "cufftCreate")(&m_plan), "cufftCreate");
        std::size_t workBytes = 0;
        const int result = makePlan(
            m_plan, 2, sizes.data(), inEmbed.data(), 1, rows * inEmbed[1], outEmbed.data(), 1,
            rows * outEmbed[1], type == ElementType::Complex64 ? singleToSingle : doubleToDouble,
            count(in.slices), &workBytes);
        if (result != 0) {
            m_destroy(m_plan);
        }
        requireCufft(result, "cufftMakePlanMany64");
    }

    ~CufftPlan() override { m_destroy(m_plan); }

    void execute() override {
        requireCufft(m_execute(m_plan, m_in, m_out, forward), m_executeName);
    }

private:
    const char* m_executeName;
    ExecutePlan* m_execute;
    DestroyPlan* m_destroy;
    void* m_in;
    void* m_out;
    int m_plan = 0;
};

} // namespace

std::unique_ptr<FftPlan> planCufft(const std::vector<std::string>& libraries, ElementType type,
                                   const MatrixView& in, const MatrixView& out) {
    return std::make_unique<CufftPlan>(openCufft(libraries), type, in, out);
}

} // namespace strideview
