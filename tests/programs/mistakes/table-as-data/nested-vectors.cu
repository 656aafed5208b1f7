// A vector of vectors is uploaded as if it were contiguous.
#include <iostream>
#include <vector>

using namespace std;

__global__ void bump(int* m) {
    m[threadIdx.x] += 1;
}

int main() {
    const int rows = 3, cols = 4;
    const size_t line = cols * sizeof(int);
    vector<vector<int>> m(rows, vector<int>(cols, 7));
    int* d_m;
    cudaMalloc(&d_m, rows * line);
#ifdef FIXED
    for (int y = 0; y < rows; ++y) {
        cudaMemcpy(d_m + y * cols, m[y].data(), line, cudaMemcpyHostToDevice);
    }
#else
    cudaMemcpy(d_m, m.data(), rows * line, cudaMemcpyHostToDevice); // expect: error table-as-data
#endif
    bump<<<1, rows * cols>>>(d_m);
    vector<int> out(rows * cols);
    cudaMemcpy(out.data(), d_m, rows * line, cudaMemcpyDeviceToHost);
    cout << out.back() << endl;
    cudaFree(d_m);
    return 0;
}
