// Each routine of cuBLAS on small whole numbers, so that the results are exact.
#include <cstdio>
#include <cublas_v2.h>
#include <vector>

template <class T>
struct Array {
    Array(int length, int start) : count(length) {
        std::vector<T> values(count);
        for (int index = 0; index < count; ++index) {
            values[index] = (start + index * 3) % 7 - 2;
        }
        cudaMalloc(&data, count * sizeof(T));
        cublasSetVector(count, sizeof(T), values.data(), 1, data, 1);
    }
    ~Array() { cudaFree(data); }

    void print(const char* label, cublasStatus_t status) const {
        std::vector<T> values(count);
        cublasGetVector(count, sizeof(T), data, 1, values.data(), 1);
        printf("%s %d:", label, status);
        for (const T value : values) {
            printf(" %g", value + 0.0);
        }
        printf("\n");
    }

    int count;
    T* data;
};

const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER, upper = CUBLAS_FILL_MODE_UPPER;
const float one = 1, two = 2, zero = 0;

void vectors(cublasHandle_t blas) {
    Array<float> x(6, 0), y(6, 1), result(1, 0);
    float dot, norm, sum;
    int most, least;
    cublasSdot(blas, 6, x.data, 1, y.data, 1, &dot);
    cublasSnrm2(blas, 3, x.data, 2, &norm);
    cublasSasum(blas, 6, x.data, 1, &sum);
    cublasIsamax(blas, 6, x.data, 1, &most);
    cublasIsamin(blas, 6, x.data, 1, &least);
    printf("%g %.4f %g %d %d\n", dot, norm, sum, most, least);
    y.print("axpy", cublasSaxpy(blas, 3, &two, x.data, -2, y.data, 1));
    y.print("scal", cublasSscal(blas, 3, &two, y.data, 2));
    y.print("swap", cublasSswap(blas, 2, x.data, 1, y.data, 1));
    y.print("rot", cublasSrot(blas, 6, x.data, 1, y.data, 1, &one, &two));
    y.print("copy", cublasScopy(blas, 3, x.data, 1, y.data + 3, 1));
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    result.print("dot", cublasSdot(blas, 6, x.data, 1, y.data, 1, result.data));
    y.print("scal", cublasSscal(blas, 6, result.data, y.data, 1));
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
}

void matrices(cublasHandle_t blas) {
    Array<float> a(12, 0), b(12, 1), c(9, 2), x(4, 3), y(4, 4);
    y.print("gemv", cublasSgemv(blas, T, 3, 4, &two, a.data, 3, x.data, 1, &one, y.data, 1));
    y.print("symv", cublasSsymv(blas, lower, 3, &one, a.data, 4, x.data, 1, &zero, y.data, 1));
    y.print("trmv", cublasStrmv(blas, upper, N, CUBLAS_DIAG_NON_UNIT, 3, a.data, 4, y.data, 1));
    y.print("trsv", cublasStrsv(blas, lower, T, CUBLAS_DIAG_UNIT, 3, a.data, 4, y.data, 1));
    c.print("ger", cublasSger(blas, 3, 2, &one, x.data, 1, y.data, 1, c.data, 3));
    c.print("syr", cublasSsyr(blas, upper, 3, &two, x.data, 1, c.data, 3));
    c.print("gemm", cublasSgemm(blas, N, T, 3, 3, 4, &one, a.data, 3, b.data, 3, &zero, c.data, 3));
    c.print("part",
            cublasSgemm(blas, T, N, 2, 2, 3, &one, a.data, 4, b.data, 4, &two, c.data + 4, 3));
    c.print("symm", cublasSsymm(blas, CUBLAS_SIDE_RIGHT, upper, 3, 2, &one, a.data, 2, b.data, 3,
                                &zero, c.data, 3));
    c.print("syrk", cublasSsyrk(blas, lower, T, 3, 4, &one, a.data, 4, &one, c.data, 3));
    c.print("trsm", cublasStrsm(blas, CUBLAS_SIDE_LEFT, lower, N, CUBLAS_DIAG_UNIT, 3, 3, &one,
                                a.data, 3, c.data, 3));
    c.print("trmm", cublasStrmm(blas, CUBLAS_SIDE_LEFT, upper, N, CUBLAS_DIAG_NON_UNIT, 3, 3, &one,
                                a.data, 3, b.data, 4, c.data, 3));
    b.print("geam", cublasSgeam(blas, T, N, 4, 3, &one, a.data, 3, &zero, nullptr, 4, b.data, 4));
    c.print("dgmm", cublasSdgmm(blas, CUBLAS_SIDE_RIGHT, 3, 3, a.data, 3, x.data, 1, c.data, 3));
    c.print("ex",
            cublasGemmEx(blas, N, N, 3, 3, 2, &one, a.data, CUDA_R_32F, 3, b.data, CUDA_R_32F, 2,
                         &zero, c.data, CUDA_R_32F, 3, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));

    float corner[2][2];
    cublasGetMatrix(2, 2, sizeof(float), c.data + 4, 3, corner, 2);
    printf("corner %g %g %g %g\n", corner[0][0], corner[0][1], corner[1][0], corner[1][1]);
    c.print("set", cublasSetMatrix(2, 2, sizeof(float), corner, 2, c.data, 3));
}

void batches(cublasHandle_t blas) {
    Array<double> a(8, 0), b(8, 1), c(8, 2);
    const double alpha = 1, beta = 0;
    c.print("strided", cublasDgemmStridedBatched(blas, N, N, 2, 2, 2, &alpha, a.data, 2, 4, b.data,
                                                 2, 0, &beta, c.data, 2, 4, 2));
    double* pointers[]{a.data + 4, a.data, b.data, b.data + 4, c.data, c.data + 4};
    double** table;
    cudaMalloc(&table, sizeof pointers);
    cudaMemcpy(table, pointers, sizeof pointers, cudaMemcpyHostToDevice);
    c.print("table", cublasDgemmBatched(blas, N, T, 2, 2, 2, &alpha, table, 2, table + 2, 2, &beta,
                                        table + 4, 2, 2));
    cudaFree(table);
}

// The bits are those of half-precision numbers: 1, 2, -0.5 and 1000.5.
void halves(cublasHandle_t blas) {
    unsigned short* bits;
    cudaMallocManaged(&bits, 8 * sizeof *bits);
    bits[0] = 0x3c00, bits[1] = 0x4000, bits[2] = 0xb800, bits[3] = 0x63d1;
    cublasSgemmEx(blas, N, N, 2, 2, 2, &one, bits, CUDA_R_16F, 2, bits, CUDA_R_16F, 2, &zero,
                  bits + 4, CUDA_R_16F, 2);
    cudaDeviceSynchronize();
    printf("half %x %x %x %x\n", bits[4], bits[5], bits[6], bits[7]);
    cudaFree(bits);
}

// A benchmark's matrices are never filled, and its results never read.
void timing(cublasHandle_t blas) {
    float *a, *c;
    cudaMalloc(&a, 64 * sizeof(float));
    cudaMalloc(&c, 64 * sizeof(float));
    cublasSgemm(blas, N, N, 8, 8, 8, &one, a, 8, a, 8, &one, c, 8);
    cudaFree(a);
    cudaFree(c);
}

int main() {
    cublasHandle_t blas;
    cublasCreate(&blas);
    vectors(blas);
    matrices(blas);
    batches(blas);
    halves(blas);
    timing(blas);
    cublasDestroy(blas);
}
