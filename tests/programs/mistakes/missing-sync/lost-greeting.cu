// The program ends before the kernel's output is written out.
#include <cstdio>

__global__ void greet() {
    printf("hello\n");
}

int main() {
    greet<<<1, 1>>>(); // expect: warning missing-sync
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    return 0;
}
