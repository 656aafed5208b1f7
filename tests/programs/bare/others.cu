__global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = a * x[i] + y[i];
    }
}

__global__ void total(const float* in, float* out, int n) {
    extern __shared__ float partial[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    partial[threadIdx.x] = i < n ? in[i] : 0;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) {
            partial[threadIdx.x] += partial[threadIdx.x + half];
        }
    }
    if (threadIdx.x == 0) {
        atomicAdd(out, partial[0]);
    }
}

__global__ void interior(const float* in, float* out, int rows, int cols) {
    int c = blockIdx.x * blockDim.x + threadIdx.x, r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r > 0 && c > 0 && r < rows - 1 && c < cols - 1) {
        out[r * cols + c] = in[r * cols + c] + 1;
    }
}

__global__ void unguarded(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

__global__ void stray(const float* in, float* out, int n) {
    out[threadIdx.x + (size_t{1} << 40)] = in[0];
}

struct Matrix {
    int width, height;
    float* elements;
};

__global__ void ofStruct(Matrix m) {
    m.elements[threadIdx.x] = 0;
}

template <int Step>
__global__ void add(float* data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        data[i] += Step;
    }
}
