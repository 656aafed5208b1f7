// A struct goes to the device and back with host pointers that no kernel follows.
#include <cstdio>

struct Student {
    const char* name;
    int* history;
    int marks[3];
    int total;
};

__global__ void grade(const Student* in, Student* out) {
    Student s = in[threadIdx.x];
    s.total = s.marks[0] + s.marks[1] + s.marks[2] + (s.history != nullptr);
    out[1 - threadIdx.x] = s;
}

int main() {
    int history[2] = {4, 5};
    Student s[2] = {{"Ada", history, {7, 8, 9}, 0}, {"Bo", nullptr, {1, 2, 3}, 0}};
    Student *d_in, *d_out;
    cudaMalloc(&d_in, sizeof s);
    cudaMalloc(&d_out, sizeof s);
    cudaMemcpy(d_in, s, sizeof s, cudaMemcpyHostToDevice);
    grade<<<1, 2>>>(d_in, d_out);
    cudaMemcpy(s, d_out, sizeof s, cudaMemcpyDeviceToHost);
    printf("%s %d, %s %d %d\n", s[0].name, s[0].total, s[1].name, s[1].total, s[1].history[1]);
    cudaFree(d_in);
    cudaFree(d_out);
    return 0;
}
