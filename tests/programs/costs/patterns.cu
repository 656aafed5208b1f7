// One warp, one access of each kind a launch: which element each lane takes decides what it costs.
#include <cstdio>

constexpr int bytes = 32768;

struct Lanes {
    int element[32]; // -1: the lane sits out
};

template <class T>
__global__ void globalCopy(const T* in, T* out, Lanes lanes) {
    int e = lanes.element[threadIdx.x];
    if (e >= 0) {
        out[e] = in[e];
    }
}

template <class T>
__global__ void sharedCopy(const T* in, T* out, Lanes from, Lanes to) {
    __shared__ T tile[bytes / sizeof(T)];
    if (to.element[threadIdx.x] >= 0) {
        tile[to.element[threadIdx.x]] = in[threadIdx.x];
    }
    __syncthreads();
    if (from.element[threadIdx.x] >= 0) {
        out[threadIdx.x] = tile[from.element[threadIdx.x]];
    }
}

struct Pattern {
    const char* name;
    int (*element)(int lane);
};

const Pattern patterns[] = {
    {"lane", [](int l) { return l; }},
    {"lane+1", [](int l) { return l + 1; }},
    {"31-lane", [](int l) { return 31 - l; }},
    {"2*lane", [](int l) { return 2 * l; }},
    {"3*lane", [](int l) { return 3 * l; }},
    {"4*lane", [](int l) { return 4 * l; }},
    {"16*lane", [](int l) { return 16 * l; }},
    {"32*lane", [](int l) { return 32 * l; }},
    {"33*lane", [](int l) { return 33 * l; }},
    {"0", [](int) { return 0; }},
    {"lane/2", [](int l) { return l / 2; }},
    {"lane/4", [](int l) { return l / 4; }},
    {"lane%2", [](int l) { return l % 2; }},
    {"lane%8", [](int l) { return l % 8; }},
    {"lane%16", [](int l) { return l % 16; }},
    {"lane/16*32", [](int l) { return l / 16 * 32; }},
    {"lane%16*16+lane/16", [](int l) { return l % 16 * 16 + l / 16; }},
    {"lane^(lane/4)", [](int l) { return l ^ (l / 4); }},
    {"first 8 lanes", [](int l) { return l < 8 ? l : -1; }},
    {"first 16 lanes", [](int l) { return l < 16 ? l : -1; }},
    {"even lanes", [](int l) { return l % 2 == 0 ? l : -1; }},
    {"lanes 0 and 31", [](int l) { return l == 0    ? 0
                                          : l == 31 ? 1
                                                    : -1; }},
};

template <class T>
void tryAll(const char* type, void* in, void* out) {
    for (const Pattern& pattern : patterns) {
        Lanes from, to;
        for (int lane = 0; lane < 32; lane++) {
            from.element[lane] = to.element[lane] = pattern.element(lane);
            for (int before = 0; before < lane; before++) { // one writer for each element
                if (from.element[before] == from.element[lane]) {
                    to.element[lane] = -1;
                }
            }
        }
        globalCopy<<<1, 32>>>((const T*)in, (T*)out, to);
        printf("%s\t%s\n", type, pattern.name);
        sharedCopy<<<1, 32>>>((const T*)in, (T*)out, from, to);
        printf("%s\t%s\n", type, pattern.name);
    }
}

int main() {
    void *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 1, bytes);
    tryAll<char>("char", in, out);
    tryAll<short>("short", in, out);
    tryAll<float>("float", in, out);
    tryAll<double>("double", in, out);
    tryAll<float4>("float4", in, out);
    cudaFree(in);
    cudaFree(out);
}
