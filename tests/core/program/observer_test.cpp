#include "tests/support/programs.h"

namespace strideview::test {
namespace {

TEST(Observer, IsToldOfTheLinesAccessesAndBarriersOfAnyBlock) {
    ProgramRequest request = requestFor(R"(#include <dlfcn.h>
        __global__ void sum(float* out) {
            __shared__ float tile[64];
            tile[threadIdx.x] = threadIdx.x;
            __syncthreads();
            float total = 0;
            for (int k = 0; k < 2; ++k) {
                total += tile[k];
            }
            out[blockIdx.x * 64 + threadIdx.x] = total;
        }
        int main(int, char** words) {
            ((void (*)(unsigned long))dlsym(dlopen(words[1], RTLD_NOW), "followBlock"))(900);
            float* result;
            cudaMalloc(&result, 1000 * 64 * sizeof(float));
            sum<<<1000, 64>>>(result);
            cudaFree(result);
        })");
    request.arguments = QStringList{QString::fromStdString(sampleFile("libprinting_observer.so"))};
    request.limits.workers = 2;
    const ProgramResult result = runProgram(request);
    expectQuiet(result);
    EXPECT_EQ(result.output, "begin resume 4 store:tile[1] 5 barrier resume 7 8 load:tile[0] 7 8 "
                             "load:tile[1] 7 10 store:result[57601] 11 end ");
}

} // namespace
} // namespace strideview::test
