// Each vector type in a kernel: its size, its alignment, and its last member after make_...().
#include <cstdio>

#define SHOW(type, last, ...)                                                                      \
    printf(" %s %d/%d %.10g", #type, (int)sizeof(type), (int)alignof(type),                        \
           (double)make_##type(__VA_ARGS__).last)

#define SHOW_FAMILY(name)                                                                          \
    SHOW(name##1, x, n);                                                                           \
    SHOW(name##2, y, 0, n * 2);                                                                    \
    SHOW(name##3, z, 0, 0, n * 3);                                                                 \
    SHOW(name##4, w, 0, 0, 0, n * 4);                                                              \
    printf("\n")

// A negative number tells the signed types from the unsigned ones, and shows their widths.
__global__ void families(int n) {
    SHOW_FAMILY(char);
    SHOW_FAMILY(uchar);
    SHOW_FAMILY(short);
    SHOW_FAMILY(ushort);
    SHOW_FAMILY(int);
    SHOW_FAMILY(uint);
    SHOW_FAMILY(long);
    SHOW_FAMILY(ulong);
    SHOW_FAMILY(longlong);
    SHOW_FAMILY(ulonglong);
    SHOW_FAMILY(float);
    SHOW_FAMILY(double);
}

int main() {
    families<<<1, 1>>>(-1);
    cudaDeviceSynchronize();
    return 0;
}
