// The number, name and description of each error, and how the last error is kept and cleared.
#include <cstdio>

int main() {
    const cudaError_t errors[] = {cudaSuccess,
                                  cudaErrorInvalidValue,
                                  cudaErrorMemoryAllocation,
                                  cudaErrorInitializationError,
                                  cudaErrorCudartUnloading,
                                  cudaErrorInvalidConfiguration,
                                  cudaErrorInvalidPitchValue,
                                  cudaErrorInvalidSymbol,
                                  cudaErrorInvalidHostPointer,
                                  cudaErrorInvalidDevicePointer,
                                  cudaErrorInvalidMemcpyDirection,
                                  cudaErrorInsufficientDriver,
                                  cudaErrorInvalidDeviceFunction,
                                  cudaErrorNoDevice,
                                  cudaErrorInvalidDevice,
                                  cudaErrorNoKernelImageForDevice,
                                  cudaErrorInvalidResourceHandle,
                                  cudaErrorNotReady,
                                  cudaErrorIllegalAddress,
                                  cudaErrorLaunchOutOfResources,
                                  cudaErrorLaunchTimeout,
                                  cudaErrorAssert,
                                  cudaErrorHostMemoryAlreadyRegistered,
                                  cudaErrorHostMemoryNotRegistered,
                                  cudaErrorMisalignedAddress,
                                  cudaErrorLaunchFailure,
                                  cudaErrorNotSupported,
                                  cudaErrorUnknown};
    for (cudaError_t error : errors) {
        printf("%d %s: %s\n", (int)error, cudaGetErrorName(error), cudaGetErrorString(error));
    }
    printf("returned %d\n", (int)cudaSetDevice(9999));
    printf("peeked %d\n", (int)cudaPeekAtLastError());
    printf("fetched %d\n", (int)cudaGetLastError());
    printf("then %d\n", (int)cudaGetLastError());
    return 0;
}
