// The program has its own min, max and error check, and uses namespace std.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>
using namespace std;

#define gpuErrchk(answer)                                                                          \
    {                                                                                              \
        gpuAssert((answer), __FILE__, __LINE__);                                                   \
    }

inline void gpuAssert(cudaError_t code, const char* file, int line, bool stop = true) {
    if (code != cudaSuccess) {
        cerr << cudaGetErrorString(code) << " " << file << " " << line << endl;
        if (stop) {
            exit(code);
        }
    }
}

struct Score {
    int points;
};

__host__ __device__ Score max(Score a, Score b) {
    return a.points > b.points ? a : b;
}

#define min(a, b) ((a) < (b) ? (a) : (b))

__global__ void clampAll(int* v) {
    v[threadIdx.x] = min(max(Score{v[threadIdx.x]}, Score{2}).points, max(5, 3));
}

int main() {
    vector<int> v = {9, 0, 4, 7};
    size_t size = v.size() * sizeof(int);
    int* data;
    gpuErrchk(cudaMalloc(&data, size));
    gpuErrchk(cudaMemcpy(data, &v[0], size, cudaMemcpyHostToDevice));
    clampAll<<<1, v.size()>>>(data);
    gpuErrchk(cudaMemcpy(&v[0], data, size, cudaMemcpyDeviceToHost));
    sort(v.begin(), v.end());
    cout << v[0] << " " << max(v[1], v[2]) << " " << min(v[3], 100) << endl;
    gpuErrchk(cudaFree(data));
    return 0;
}
