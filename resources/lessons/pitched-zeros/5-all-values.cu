// Send 0, 1, 2, ... through two pitched arrays, and fetch them.
#include <cstdio>

#define ROWS 4
#define COLS 4

__global__ void copy(float* out, size_t outPitch, float* in,
                     size_t inPitch) {
    int r = blockIdx.x, c = threadIdx.x;
    float* from = (float*)((char*)in + r * inPitch);
    float* to = (float*)((char*)out + r * outPitch);
    to[c] = from[c];
}

int main() {
    const size_t rowBytes = COLS * sizeof(float);
    float sent[ROWS][COLS];
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            sent[r][c] = r * COLS + c;

    float *d_in, *d_out;
    size_t inPitch, outPitch;
    cudaMallocPitch(&d_in, &inPitch, rowBytes, ROWS);
    cudaMallocPitch(&d_out, &outPitch, rowBytes, ROWS);
    cudaMemset2D(d_out, outPitch, 0, rowBytes, ROWS);
    cudaMemcpy2D(d_in, inPitch, sent, rowBytes, rowBytes, ROWS,
                 cudaMemcpyHostToDevice);

    copy<<<ROWS, COLS>>>(d_out, outPitch, d_in, inPitch);

    auto back = new float[ROWS][COLS]();
    cudaMemcpy2D(back, rowBytes, d_out, outPitch, rowBytes, ROWS,
                 cudaMemcpyDeviceToHost);

    int wrong = 0;
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) {
            printf(" %3g", back[r][c]);
            wrong += back[r][c] != r * COLS + c;
        }
        printf("\n");
    }

    delete[] back;
    cudaFree(d_in);
    cudaFree(d_out);

    cudaError_t error = cudaGetLastError();
    printf("%d wrong, %s\n", wrong, cudaGetErrorString(error));
    return wrong > 0 || error != cudaSuccess;
}
