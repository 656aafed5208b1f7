// Performs one misuse of the runtime, numbered from 0, and prints its line of runtime-facts.tsv.
#include <cstdio>
#include <cstdlib>

// Returns one of many equal blocks, so that an overrun lands in blocks that nothing uses or frees.
char* host(size_t bytes) {
    char* blocks[256];
    for (char*& block : blocks) {
        block = (char*)calloc(bytes, 1);
    }
    return blocks[128];
}

char* device(size_t bytes) {
    char* p;
    cudaMalloc(&p, bytes);
    return p;
}

char* pinned(size_t bytes) {
    char* p;
    cudaMallocHost(&p, bytes);
    return p;
}

char* freed() {
    char* p = device(40);
    cudaFree(p);
    return p;
}

// Five rows of 12 bytes.
struct Pitched {
    char* base;
    size_t pitch;

    Pitched() { cudaMallocPitch(&base, &pitch, 12, 5); }
};

// Copies into three slices of five rows of 12 bytes.
cudaError_t uploadVolume(size_t sourcePitch, size_t depth) {
    cudaMemcpy3DParms p = {};
    cudaMalloc3D(&p.dstPtr, make_cudaExtent(12, 5, 3));
    p.srcPtr = make_cudaPitchedPtr(host(12 * 5 * depth), sourcePitch, 12, 5);
    p.extent = make_cudaExtent(12, 5, depth);
    p.kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(&p);
}

__global__ void store(float* p) {
    *p = 1;
}

__global__ void idle() {}

cudaError_t storeAt(char* address) {
    store<<<1, 1>>>((float*)address);
    return cudaPeekAtLastError();
}

cudaError_t launch(dim3 grid, dim3 block, size_t shared = 0) {
    idle<<<grid, block, shared>>>();
    return cudaPeekAtLastError();
}

struct Case {
    const char* name;
    cudaError_t (*misuse)();
};

const Case cases[] = {
    {"H2D of 120 bytes into a 40-byte allocation",
     [] { return cudaMemcpy(device(40), host(120), 120, cudaMemcpyHostToDevice); }},
    {"H2D of 41 bytes into a 40-byte allocation",
     [] { return cudaMemcpy(device(40), host(41), 41, cudaMemcpyHostToDevice); }},
    {"H2D of 1024 bytes over two adjacent 512-byte allocations",
     [] {
         char* first = device(512);
         device(512);
         return cudaMemcpy(first, host(1024), 1024, cudaMemcpyHostToDevice);
     }},
    {"D2H of 120 bytes from a 40-byte allocation",
     [] { return cudaMemcpy(host(120), device(40), 120, cudaMemcpyDeviceToHost); }},
    {"D2H of 120 bytes into a 40-byte host block",
     [] { return cudaMemcpy(host(40), device(120), 120, cudaMemcpyDeviceToHost); }},
    {"H2D of 120 bytes from a 40-byte host block",
     [] { return cudaMemcpy(device(120), host(40), 120, cudaMemcpyHostToDevice); }},
    {"kind H2D, host to host",
     [] { return cudaMemcpy(host(40), host(40), 40, cudaMemcpyHostToDevice); }},
    {"kind H2D, device to host",
     [] { return cudaMemcpy(host(40), device(40), 40, cudaMemcpyHostToDevice); }},
    {"kind H2D, device to device",
     [] { return cudaMemcpy(device(40), device(40), 40, cudaMemcpyHostToDevice); }},
    {"kind D2H, host to device",
     [] { return cudaMemcpy(device(40), host(40), 40, cudaMemcpyDeviceToHost); }},
    {"kind D2H, host to host",
     [] { return cudaMemcpy(host(40), host(40), 40, cudaMemcpyDeviceToHost); }},
    {"kind D2H, device to device",
     [] { return cudaMemcpy(device(40), device(40), 40, cudaMemcpyDeviceToHost); }},
    {"kind D2D, host to device",
     [] { return cudaMemcpy(device(40), host(40), 40, cudaMemcpyDeviceToDevice); }},
    {"kind D2D, device to host",
     [] { return cudaMemcpy(host(40), device(40), 40, cudaMemcpyDeviceToDevice); }},
    {"kind H2H, host to device",
     [] { return cudaMemcpy(device(40), host(40), 40, cudaMemcpyHostToHost); }},
    {"kind H2H, device to host",
     [] { return cudaMemcpy(host(40), device(40), 40, cudaMemcpyHostToHost); }},
    {"kind Default, host to device",
     [] { return cudaMemcpy(device(40), host(40), 40, cudaMemcpyDefault); }},
    {"kind 9", [] { return cudaMemcpy(device(40), host(40), 40, (cudaMemcpyKind)9); }},
    {"H2D to null", [] { return cudaMemcpy(nullptr, host(40), 40, cudaMemcpyHostToDevice); }},
    {"H2D from null", [] { return cudaMemcpy(device(40), nullptr, 40, cudaMemcpyHostToDevice); }},
    {"H2D of 0 bytes, both null",
     [] { return cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice); }},
    {"H2D into freed memory",
     [] { return cudaMemcpy(freed(), host(40), 40, cudaMemcpyHostToDevice); }},
    {"memset of 120 bytes in a 40-byte allocation", [] { return cudaMemset(device(40), 0, 120); }},
    {"memset of host memory", [] { return cudaMemset(host(40), 0, 40); }},
    {"2D: width 12, source pitch 8",
     [] {
         Pitched d;
         return cudaMemcpy2D(d.base, d.pitch, host(60), 8, 12, 5, cudaMemcpyHostToDevice);
     }},
    {"2D: width 12, destination pitch 8",
     [] {
         Pitched d;
         return cudaMemcpy2D(d.base, 8, host(60), 12, 12, 5, cudaMemcpyHostToDevice);
     }},
    {"2D: width 12, source pitch 8, one row",
     [] {
         Pitched d;
         return cudaMemcpy2D(d.base, d.pitch, host(60), 8, 12, 1, cudaMemcpyHostToDevice);
     }},
    {"2D: pitched allocation written with pitch 12",
     [] {
         Pitched d;
         return cudaMemcpy2D(d.base, 12, host(60), 12, 12, 5, cudaMemcpyHostToDevice);
     }},
    {"2D: 6 rows into a 5-row pitched allocation",
     [] {
         Pitched d;
         return cudaMemcpy2D(d.base, d.pitch, host(72), 12, 12, 6, cudaMemcpyHostToDevice);
     }},
    {"2D: width 16 into a pitched allocation of width 12",
     [] {
         Pitched d;
         return cudaMemcpy2D(d.base, d.pitch, host(80), 16, 16, 5, cudaMemcpyHostToDevice);
     }},
    {"2D: 5 rows of 12 from a 40-byte allocation",
     [] { return cudaMemcpy2D(host(60), 12, device(40), 12, 12, 5, cudaMemcpyDeviceToHost); }},
    {"2D: device pitch used for a 60-byte host destination",
     [] {
         Pitched d;
         return cudaMemcpy2D(host(60), d.pitch, d.base, d.pitch, 12, 5, cudaMemcpyDeviceToHost);
     }},
    {"1D copy of pitch x height bytes from a pitched allocation",
     [] {
         Pitched d;
         return cudaMemcpy(host(d.pitch * 5), d.base, d.pitch * 5, cudaMemcpyDeviceToHost);
     }},
    {"3D: extent deeper than the allocation", [] { return uploadVolume(12, 4); }},
    {"3D: source pitch under the width", [] { return uploadVolume(8, 3); }},
    {"cudaMalloc into null", [] { return cudaMalloc((void**)nullptr, 40); }},
    {"cudaMalloc into a slot of a device table",
     [] { return cudaMalloc((void**)device(40) + 1, 40); }},
    {"cudaMalloc of 1 PiB",
     [] {
         void* p;
         return cudaMalloc(&p, size_t(1) << 50);
     }},
    {"host reads device memory",
     [] {
         volatile char value = *device(40);
         (void)value;
         return cudaSuccess;
     }},
    {"cudaFree of null", [] { return cudaFree(nullptr); }},
    {"cudaFree twice", [] { return cudaFree(freed()); }},
    {"cudaFree of an interior pointer", [] { return cudaFree(device(40) + 4); }},
    {"cudaFree of malloc memory", [] { return cudaFree(host(40)); }},
    {"cudaFree of pinned memory", [] { return cudaFree(pinned(40)); }},
    {"cudaFreeHost of device memory", [] { return cudaFreeHost(device(40)); }},
    {"free of device memory",
     [] {
         free(device(40));
         return cudaSuccess;
     }},
    {"kernel writes 1 element past a 40-byte allocation", [] { return storeAt(device(40) + 40); }},
    {"kernel writes 8 KiB past a 40-byte allocation",
     [] { return storeAt(device(40) + 40 + 8192); }},
    {"kernel writes 1 GiB past a 40-byte allocation",
     [] { return storeAt(device(40) + 40 + (1 << 30)); }},
    {"kernel writes malloc memory", [] { return storeAt(host(40)); }},
    {"kernel writes pinned memory", [] { return storeAt(pinned(40)); }},
    {"kernel writes null", [] { return storeAt(nullptr); }},
    {"kernel writes a misaligned float", [] { return storeAt(device(40) + 1); }},
    {"launch with 1025 threads", [] { return launch(1, 1025); }},
    {"launch with 64x64 threads", [] { return launch(1, dim3(64, 64)); }},
    {"launch with 0 blocks", [] { return launch(0, 32); }},
    {"launch with grid.y 65536", [] { return launch(dim3(1, 65536), 32); }},
    {"launch with 64 KiB of dynamic shared memory", [] { return launch(1, 32, 64 * 1024); }},
};

int main(int argc, char** argv) {
    const int count = sizeof cases / sizeof cases[0];
    if (argc < 2) {
        printf("%d\n", count);
        return 0;
    }
    int number = atoi(argv[1]);
    if (number < 0 || number >= count) {
        fprintf(stderr, "the cases are 0 to %d\n", count - 1);
        return 2;
    }
    cudaFree(nullptr); // Starts the runtime.
    cudaError_t returned = cases[number].misuse();
    cudaError_t last = cudaGetLastError();
    cudaError_t waited = cudaDeviceSynchronize();
    void* p;
    cudaError_t allocated = cudaMalloc(&p, 40);
    printf("%s\t%s\t%s\t%s\t%s\n", cases[number].name, cudaGetErrorName(returned),
           cudaGetErrorName(last), cudaGetErrorName(waited), cudaGetErrorName(allocated));
    return 0;
}
