// Launches that leave elements out, and never-written values that do or do not reach a result.
#include <cstdio>
#include <vector>

#ifdef FIXED
constexpr bool fixed = true;
#else
constexpr bool fixed = false;
#endif

__global__ void number(int* out, int rows, int columns, size_t pitch) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows && column < columns) {
        ((int*)((char*)out + row * pitch))[column] = row + column;
    }
}

__global__ void inner(int* out, int n) {
    if (threadIdx.x > 0 && threadIdx.x < n - 1) {
        out[threadIdx.x] = 1;
    }
}

dim3 gridFor(int across, int down) {
    return dim3((across + 3) / 4, (down + 3) / 4);
}

void print(const std::vector<int>& values) {
    int sum = 0;
    for (int value : values) {
        sum += value;
    }
    printf("%d\n", sum);
}

void shortLaunches() {
    const int few = 7, many = 19, n = few * many;
    const size_t bytes = n * sizeof(int);
    std::vector<int> host(n);
    int *wide, *tall, *pitched, *rounded, *flat, *bordered, *idle;
    for (int** each : {&wide, &tall, &rounded, &flat, &bordered, &idle}) {
        cudaMalloc(each, bytes);
    }
    size_t pitch;
    cudaMallocPitch(&pitched, &pitch, many * sizeof(int), few);
    const dim3 block(4, 4), forWide = gridFor(many, few), forTall = gridFor(few, many);

    number<<<fixed ? forWide : forTall, block>>>(wide, few, many, many * 4);
    // next: warning uninitialised: with x and y swapped
    cudaMemcpy(host.data(), wide, bytes, cudaMemcpyDeviceToHost);
    print(host);

    number<<<fixed ? forTall : forWide, block>>>(tall, many, few, few * 4);
    // next: warning uninitialised: tall has 7 columns and 19 rows
    cudaMemcpy(host.data(), tall, bytes, cudaMemcpyDeviceToHost);
    print(host);

    number<<<fixed ? forWide : forTall, block>>>(pitched, few, many, pitch);
    // next: warning uninitialised: with x and y swapped
    cudaMemcpy2D(host.data(), many * 4, pitched, pitch, many * 4, few, cudaMemcpyDeviceToHost);
    print(host);

    number<<<fixed ? forWide : dim3(many / 4, few / 4), block>>>(rounded, few, many, many * 4);
    // next: warning uninitialised: rounding up
    cudaMemcpy(host.data(), rounded, bytes, cudaMemcpyDeviceToHost);
    print(host);

    number<<<1, fixed ? n : 10>>>(flat, 1, n, 0);
    // next: warning uninitialised: Nothing has written flat[40]
    cudaMemcpy(host.data(), flat, bytes, cudaMemcpyDeviceToHost);
    printf("%d\n", host[0] + host[40]);

    inner<<<1, n>>>(bordered, n);
    // next: warning uninitialised: such as a border
    cudaMemcpy(host.data(), bordered, bytes, cudaMemcpyDeviceToHost);
    printf("%d\n", host[fixed ? 1 : 0]);

    // next: warning uninitialised: an array that nothing has written
    cudaMemcpy(host.data(), fixed ? flat : idle, bytes, cudaMemcpyDeviceToHost);
    print(host);
    for (int* each : {wide, tall, pitched, rounded, flat, bordered, idle}) {
        cudaFree(each);
    }
}

struct Point {
    float x, y, z;

    __device__ void reset(float to) { x = y = z = to; }
};

__global__ void replaceMembers(float4* cells, Point* points, Point* halves, Point* kept) {
    float4 cell = cells[threadIdx.x];
    if (threadIdx.x % 2 == 0) {
        cell.x = cell.y = 1;
    } else {
        cell.x = cell.y = 2;
    }
    cell.z = cell.w = cell.x + cell.y;
    cells[threadIdx.x] = cell;

    Point point = points[threadIdx.x];
    point.reset(cell.z);
    points[threadIdx.x] = point;

    Point half = halves[threadIdx.x];
    half.x = 5;
    halves[threadIdx.x] = half;

    // next: error uninitialised: kept is used before it is written
    Point old = kept[threadIdx.x];
    old.x = 1;
    old.y = fixed ? old.x : old.z;
    kept[threadIdx.x] = old;
}

void structs() {
    float4* cells;
    Point *points, *halves, *kept;
    cudaMallocManaged(&cells, 4 * sizeof(float4));
    cudaMallocManaged(&points, 4 * sizeof(Point));
    cudaMallocManaged(&halves, 4 * sizeof(Point));
    cudaMallocManaged(&kept, 4 * sizeof(Point));
    replaceMembers<<<1, 4>>>(cells, points, halves, kept);
    cudaDeviceSynchronize();
    printf("%g %g %g %g\n", cells[1].w, points[2].y, halves[3].x, kept[0].y);
    cudaFree(cells);
    cudaFree(points);
    cudaFree(halves);
    cudaFree(kept);
}

__device__ float clipped(float value) {
    return value > 9 ? 9 : value;
}

__global__ void square(const float* in, float* out, float* total) {
    const float value = clipped(in[threadIdx.x]);
    out[threadIdx.x] = value * value;
    atomicAdd(total, value);
}

__global__ void twice(const float* in, float* out) {
    // next: error uninitialised: put the data there before the launch
    out[threadIdx.x] = 2 * in[threadIdx.x];
}

// The first launch computes on fresh memory, and all that it writes is replaced or dropped.
void warmUp() {
    float host[4] = {1, 2, 3, 4}, *in, *out, *scratch, *total;
    for (float** each : {&in, &out, &scratch, &total}) {
        cudaMalloc(each, sizeof host);
    }
    square<<<1, 4>>>(in, out, scratch);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemset(total, 0, sizeof host);
    square<<<1, 4>>>(in, out, total);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    cudaMemcpy(host, total, sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g %g\n", host[0], host[3]);
    for (float* each : {in, out, scratch, total}) {
        cudaFree(each);
    }
}

__global__ void halve(const float* in, float* out) {
    // next: error uninitialised: source is used before it is written
    out[threadIdx.x] = in[threadIdx.x] / 2;
}

__global__ void negate(const float* in, float* out) {
    out[threadIdx.x] = -in[threadIdx.x];
}

// Here a second launch reads the results before they are replaced.
void passedOn() {
    float host[4] = {2, 4, 6, 8}, *source, *middle, *end;
    cudaMalloc(&source, sizeof host);
    cudaMalloc(&middle, sizeof host);
    cudaMalloc(&end, sizeof host);
    if (fixed) {
        cudaMemcpy(source, host, sizeof host, cudaMemcpyHostToDevice);
    }
    halve<<<1, 4>>>(source, middle);
    negate<<<1, 4>>>(middle, end);
    cudaMemset(middle, 0, sizeof host);
    cudaMemcpy(host, end, sizeof host, cudaMemcpyDeviceToHost);
    printf("%g\n", host[3]);
    cudaFree(source);
    cudaFree(middle);
    cudaFree(end);
}

int main() {
    // Its last launch has no reader, but no launch follows that it could be the warm-up for.
    float *in, *out;
    cudaMalloc(&in, 4 * sizeof(float));
    cudaMalloc(&out, 4 * sizeof(float));
    if (fixed) {
        cudaMemset(in, 0, 4 * sizeof(float));
    }
    warmUp();
    shortLaunches();
    passedOn();
    structs();
    twice<<<1, 4>>>(in, out);
    cudaFree(in);
    cudaFree(out);
}
