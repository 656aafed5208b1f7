// What calls return at their edges. Nothing here faults.
// finds: error pitch-mismatch
#include <cstdio>
#define A(e) do { cudaError_t r = (e); printf("%-64s %s\n", #e, cudaGetErrorName(r)); cudaGetLastError(); } while (0)
int main() {
    char *d, *m, *h; void* p = nullptr; static char plain[8192]; cudaStream_t s; cudaEvent_t e, f; float ms; size_t n; int lo, hi;
    cudaMalloc(&d, 4096); cudaMallocManaged(&m, 4096); cudaMallocHost(&h, 4096); cudaEventCreate(&e); cudaEventCreate(&f);
    cudaMemLocation gpu{cudaMemLocationTypeDevice, 0}, other{cudaMemLocationTypeDevice, 99};
    A(cudaMemPrefetchAsync(m, 4096, gpu, 0)); A(cudaMemPrefetchAsync(d, 4096, gpu, 0));
    A(cudaMemPrefetchAsync(h, 4096, gpu, 0)); A(cudaMemPrefetchAsync(plain, 4096, gpu, 0));
    A(cudaMemPrefetchAsync(m, 1 << 26, gpu, 0)); A(cudaMemPrefetchAsync(m, 4096, other, 0));
    A(cudaMemAdvise(d, 4096, cudaMemAdviseSetReadMostly, gpu)); A(cudaStreamAttachMemAsync(0, d, 0, cudaMemAttachGlobal));
    A(cudaMallocManaged(&p, 0)); A(cudaMallocManaged(&p, 16, 0)); cudaFree(p); p = nullptr;
    A(cudaHostAlloc(&p, 16, 0x100)); cudaFreeHost(p);
    A(cudaHostGetDevicePointer(&p, h, 1)); A(cudaHostGetDevicePointer(&p, m, 0)); A(cudaHostGetDevicePointer(&p, plain, 0));
    A(cudaHostRegister(h, 4096, 0)); A(cudaHostRegister(plain, 4096, 0)); A(cudaHostRegister(plain + 16, 64, 0));
    A(cudaHostUnregister(plain + 32)); A(cudaHostUnregister(plain)); A(cudaHostUnregister(h));
    A(cudaStreamCreateWithFlags(&s, 6)); A(cudaEventQuery(e)); A(cudaEventElapsedTime(&ms, e, f)); A(cudaStreamWaitEvent(0, e, 8));
    A(cudaSetDeviceFlags(0xffff)); A(cudaSetDeviceFlags(cudaDeviceMapHost));
    A(cudaMemset2D(d, 8, 0, 16, 4)); A(cudaMemset2D(d, 8, 0, 16, 1)); A(cudaMemcpy2D(d, 0, h, 0, 16, 1, cudaMemcpyHostToDevice));
    cudaDeviceGetStreamPriorityRange(&lo, &hi); printf("priorities %d %d\n", lo, hi);
    for (int l = 0; l < 3; ++l) cudaDeviceGetLimit(&n, (cudaLimit)l), printf("limit %d: %zu\n", l, n);
    cudaPointerAttributes a; cudaPointerGetAttributes(&a, plain);
    printf("plain: type %d device %d %d %d\n", a.type, a.device, a.devicePointer != nullptr, a.hostPointer != nullptr);
    cudaDeviceProp q; cudaGetDeviceProperties(&q, 0);
    printf("pageable %d cooperative %d preemption %d engines %d\n", q.pageableMemoryAccess, q.cooperativeLaunch, q.computePreemptionSupported, q.asyncEngineCount);
    cudaFree(d); cudaFree(m); cudaFreeHost(h);
}
