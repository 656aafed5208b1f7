// printf is given a string that lies on the device.
#include <cstdio>

__global__ void upper(char* s) {
    char c = s[threadIdx.x];
    if (c >= 'a' && c <= 'z') {
        s[threadIdx.x] = c - 'a' + 'A';
    }
}

int main() {
    char text[] = "hello, world";
    char* d_text;
    cudaMalloc(&d_text, sizeof text);
    cudaMemcpy(d_text, text, sizeof text, cudaMemcpyHostToDevice);
    upper<<<1, sizeof text>>>(d_text);
    cudaMemcpy(text, d_text, sizeof text, cudaMemcpyDeviceToHost);
#ifdef FIXED
    printf("result: %s\n", text);
#else
    printf("result: %s\n", d_text); // expect: error host-touches-device
#endif
    cudaFree(d_text);
    return 0;
}
