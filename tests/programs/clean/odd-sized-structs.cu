// Structs of 3, 6, 12 and packed 5 bytes are as aligned as they need to be.
#include <cstdio>
#include <cstring>

struct Vec {
    float x, y, z;
};

struct Sample {
    short a, b, c;
};

#pragma pack(push, 1)

struct Record {
    char tag;
    int value;
};

#pragma pack(pop)

__global__ void fill(Vec* v, float3* f, uchar3* rgb, Sample* s, Record* r, char* raw) {
    int i = threadIdx.x;
    v[i] = Vec{1.0f * i, 2.0f * i, 3.0f * i};
    Vec copy = v[i];
    f[i] = make_float3(copy.z, copy.y, copy.x);
    rgb[i] = make_uchar3(i, 2 * i, 3 * i);
    s[i] = Sample{1, 2, (short)i};
    r[i].value = 1000 * i;
    int word = i;
    memcpy(raw + 1 + 5 * i, &word, sizeof word);
}

template <class T>
T* managed(int n) {
    T* p;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
}

int main() {
    Vec* v = managed<Vec>(5);
    float3* f = managed<float3>(5);
    uchar3* rgb = managed<uchar3>(5);
    Sample* s = managed<Sample>(5);
    Record* r = managed<Record>(5);
    char* raw = managed<char>(25);
    fill<<<1, 5>>>(v, f, rgb, s, r, raw);
    cudaDeviceSynchronize();
    printf("%g %g %d %d %d %d\n", v[3].y, f[3].x, rgb[3].z, s[3].c, r[3].value, raw[16]);
    cudaFree(v);
    cudaFree(f);
    cudaFree(rgb);
    cudaFree(s);
    cudaFree(r);
    cudaFree(raw);
    return 0;
}
