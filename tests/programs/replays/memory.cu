// Values on their way through every kind of memory that a kernel can have.
struct Span {
    const float* data;
    int count;
    float weights[8];
};

struct Body {
    char tag;
    double mass;
    float2 place;
};

__constant__ float scale[2] = {10, 20};
__device__ float kept[4];

__global__ void jagged(float** rows, float** doubled) {
    const int row = blockIdx.x, column = threadIdx.x;
    doubled[row][column] = rows[row][column] + rows[(row + 1) % 3][column];
}

__device__ float2 swapped(float2 pair) {
    return make_float2(pair.y, pair.x);
}

__device__ float sumDownTo(const float* values, int last) {
    return last < 0 ? 0 : values[last] + sumDownTo(values, last - 1);
}

__device__ float second(float, float b) {
    return b;
}
__device__ float (*chosen)(float, float) = second;

__global__ void structs(const float4* vectors, Body* bodies, Span span, float* out) {
    const float4 vector = vectors[1];
    Body body{'b', vector.w, swapped(make_float2(vector.x, vector.y))};
    bodies[1] = body;
    float window[3];
    for (int k = 0; k < 3; ++k) {
        window[k] = span.data[k + span.count];
    }
    out[0] = window[2] * span.weights[1];
    out[1] = sumDownTo(span.data, 2);
    out[2] = chosen(span.data[4], span.data[5]) * scale[1];
    float* own = (float*)malloc(sizeof(float));
    *own = span.data[6];
    out[3] = *own;
    free(own);
    kept[2] = span.data[7];
}

__global__ void pitched(float* image, size_t pitch) {
    float* row = (float*)((char*)image + threadIdx.x * pitch);
    row[2] = row[1] + 1;
}

__global__ void logarithms(const float* in, float* logs) {
    float total = 0;
    for (int k = 0; k < 4; ++k) {
        total += sqrtf(2 - in[k]);
    }
    logs[0] = 2 * total;
}

int main() {
    float values[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *rows[3], *results[3], **dRows, **dResults;
    for (int row = 0; row < 3; ++row) {
        cudaMalloc(&rows[row], 4 * sizeof(float));
        cudaMalloc(&results[row], 4 * sizeof(float));
        cudaMemcpy(rows[row], values + row, 4 * sizeof(float), cudaMemcpyHostToDevice);
    }
    cudaMalloc(&dRows, sizeof rows);
    cudaMalloc(&dResults, sizeof rows);
    cudaMemcpy(dRows, rows, sizeof rows, cudaMemcpyHostToDevice);
    cudaMemcpy(dResults, results, sizeof rows, cudaMemcpyHostToDevice);
    jagged<<<3, 4>>>(dRows, dResults);

    float *in, *out, *image, *logs;
    Body* bodies;
    size_t pitch;
    cudaMalloc(&in, sizeof values);
    cudaMallocManaged(&out, 5 * sizeof(float));
    cudaMalloc(&bodies, 2 * sizeof(Body));
    cudaMalloc(&logs, sizeof(float));
    cudaMallocPitch(&image, &pitch, 4 * sizeof(float), 2);
    cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
    cudaMemcpy2D(image, pitch, values, 16, 16, 2, cudaMemcpyHostToDevice);
    structs<<<1, 1>>>((const float4*)in, bodies, {in, 1, {0, 100}}, out);
    pitched<<<1, 2>>>(image, pitch);
    logarithms<<<1, 1>>>(in, logs);
    cudaDeviceSynchronize();
    for (int row = 0; row < 3; ++row) {
        cudaFree(rows[row]);
        cudaFree(results[row]);
    }
    for (void* memory : {(void*)dRows, (void*)dResults, (void*)in, (void*)out, (void*)image,
                         (void*)logs, (void*)bodies}) {
        cudaFree(memory);
    }
}
