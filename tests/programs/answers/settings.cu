// Flags, limits and hints at their edges.
#include <cstdio>
#define A(...) do { cudaError_t r = (__VA_ARGS__); printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(r)); cudaGetLastError(); } while (0)
int main() {
    size_t n; int x = 0; unsigned u; void* m;
    for (int l = 0; l < 7; ++l) { n = 0; x = cudaDeviceGetLimit(&n, (cudaLimit)l); printf("limit %d: %d %zu\n", l, x, l < 6 ? n : 0); }
    cudaGetDeviceFlags(&u); printf("flags %u\n", u);
    A(cudaSetDeviceFlags(4)); cudaGetDeviceFlags(&u); printf("flags %u\n", u);
    A(cudaSetDeviceFlags(3)); A(cudaSetDeviceFlags(0x10));
    A(cudaDeviceCanAccessPeer(&x, 0, 0)); printf("%d\n", x);
    A(cudaDeviceCanAccessPeer(&x, 0, 99)); A(cudaDeviceEnablePeerAccess(0, 0)); A(cudaDeviceDisablePeerAccess(0)); A(cudaDeviceDisablePeerAccess(99));
    cudaEvent_t e;
    A(cudaEventCreateWithFlags(&e, 8)); A(cudaEventCreateWithFlags(&e, 4)); A(cudaEventCreateWithFlags(&e, 2));
    A(cudaEventRecordWithFlags(e, 0, 1)); A(cudaEventRecordWithFlags(e, 0, 2)); A(cudaStreamWaitEvent(0, e, 1));
    A(cudaMallocManaged(&m, 16, 4)); A(cudaMallocManaged(&m, 16, 2));
    cudaMemLocation gpu{cudaMemLocationTypeDevice, 0}, cpu{cudaMemLocationTypeHost, 7}, none{}, other{cudaMemLocationTypeDevice, 99};
    A(cudaMemPrefetchAsync(m, 0, gpu, 0)); A(cudaMemPrefetchAsync(m, 17, gpu, 0)); A(cudaMemPrefetchAsync(m, 4096, gpu, 0));
    A(cudaMemPrefetchAsync(m, 16, gpu, 1)); A(cudaMemPrefetchAsync(m, 16, cpu, 0)); A(cudaMemPrefetchAsync(m, 16, none, 0));
    A(cudaMemAdvise(m, 16, cudaMemAdviseSetReadMostly, none)); A(cudaMemAdvise(m, 17, cudaMemAdviseSetReadMostly, gpu));
    A(cudaMemAdvise(m, 16, cudaMemAdviseSetReadMostly, other)); A(cudaMemAdvise(m, 16, cudaMemAdviseSetAccessedBy, other));
    A(cudaStreamAttachMemAsync(0, m, 0, cudaMemAttachSingle)); A(cudaStreamAttachMemAsync(0, m, 0, cudaMemAttachHost));
    cudaFree(m);
}
