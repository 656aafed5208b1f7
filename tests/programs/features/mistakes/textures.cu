// Mistakes with CUDA arrays, textures and surfaces. The argument chooses one.
#include <cstring>

constexpr int width = 16, height = 10;
const char* mistake = "";
bool is(const char* name) {
    return strcmp(mistake, name) == 0;
}

enum Way { Right, Swapped, Scaled, Linear };

__global__ void fetch(cudaTextureObject_t image, float* out, Way way) {
    const int x = threadIdx.x, y = blockIdx.x;
    float& cell = out[y * width + x];
    // destroyed: error texture: destroyed before the launch
    // unfilled: error uninitialised: array
    // freed: error use-after-free: array
    // normalised: warning texture: count texels
    // format: error element-type: which gives integers
    if (way == Right) {
        cell = 2 * tex2D<float>(image, x, y);
    }
    // swapped: warning texture: column first
    if (way == Swapped) {
        cell = tex2D<float>(image, y, x);
    }
    // scaled: warning texture: first texel
    if (way == Scaled) {
        cell = tex2D<float>(image, (x + 0.5f) / width, (y + 0.5f) / height);
    }
    // function: error texture: tex1Dfetch cannot read
    // count: warning partial-element: sizeInBytes
    if (way == Linear) {
        cell = tex1Dfetch<float>(image, y * width + x);
    }
}

__global__ void paint(cudaSurfaceObject_t image, int step) {
    // texels: error misaligned: counts bytes
    // outside: error out-of-bounds: does not clamp
    surf2Dwrite(1.f, image, threadIdx.x * step, blockIdx.x);
}

int main(int count, char** arguments) {
    mistake = count > 1 ? arguments[1] : "";
    float host[height][width] = {}, *out, *rows;
    size_t pitch;
    cudaMalloc(&out, sizeof host);
    cudaMallocPitch(&rows, &pitch, sizeof host[0], height);
    cudaMemset2D(rows, pitch, 0, sizeof host[0], height);

    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    if (is("double")) {
        format = cudaCreateChannelDesc<double>();
    }
    if (is("format") || is("filter")) {
        format = cudaCreateChannelDesc<unsigned>();
    }
    cudaArray_t array = nullptr;
    // double: error texture: store a double as an int2
    // leak: warning leak: cudaFreeArray
    cudaMallocArray(&array, &format, is("tall") ? height : width, is("tall") ? width : height,
                    cudaArraySurfaceLoadStore);

    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(host, is("pitch") ? width : sizeof host[0], width, height);
    copy.dstArray = array;
    copy.extent =
        make_cudaExtent(is("bytes") ? width * sizeof(float) : width, height, is("flat") ? 0 : 1);
    if (!is("kind")) {
        copy.kind = cudaMemcpyHostToDevice;
    }
    // bytes: error copy-overrun: counts bytes, where an array needs elements
    // tall: error copy-overrun: disagree on width and height
    // pitch: error pitch-mismatch: pitch counts bytes
    // flat: error texture: depth is 0
    // kind: error copy-direction: left at 0
    if (!is("unfilled") && !is("elements")) {
        cudaMemcpy3D(&copy);
    }
    // elements: error partial-element: sizeof
    if (is("elements")) {
        cudaMemcpy2DToArray(array, 0, 0, host, sizeof host[0], width, height,
                            cudaMemcpyHostToDevice);
    }
    // pointer: error texture: used as a pointer
    if (is("pointer")) {
        cudaMemcpy(array, host, sizeof host, cudaMemcpyHostToDevice);
    }

    cudaResourceDesc whole = {};
    whole.res.array.array = array;
    cudaResourceDesc resource = whole;
    if (is("count") || is("type") || is("offset")) {
        resource.resType = is("type") ? cudaResourceTypeArray : cudaResourceTypeLinear;
        cudaMemset(out, 0, sizeof host);
        resource.res.linear = {is("offset") ? out + 1 : out, format, width * height};
    }
    if (is("packed") || is("wide")) {
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D = {rows, format, is("wide") ? sizeof host[0] : width, height,
                                is("wide") ? pitch : sizeof host[0]};
    }
    cudaTextureDesc how = {};
    how.normalizedCoords = is("normalised");
    if (is("filter")) {
        how.filterMode = cudaFilterModeLinear;
    }
    if (is("read")) {
        how.readMode = cudaReadModeNormalizedFloat;
    }
    cudaTextureObject_t image = 0;
    // filter: error texture: Integers cannot be filtered
    // read: error texture: normalizedCoords
    // type: error texture: cudaResourceTypeLinear
    // offset: error misaligned: multiple of 512
    // packed: error pitch-mismatch: the pitch of rows is 512
    // wide: error pitch-mismatch: width counts texels
    cudaCreateTextureObject(&image, &resource, &how, nullptr);
    if (is("destroyed")) {
        cudaDestroyTextureObject(image);
    }
    if (is("freed")) {
        cudaFreeArray(array);
    }
    fetch<<<height, width>>>(image, out,
                             is("swapped")                   ? Swapped
                             : is("scaled")                  ? Scaled
                             : is("function") || is("count") ? Linear
                                                             : Right);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);

    if (!is("freed")) {
        cudaSurfaceObject_t surface = 0;
        cudaCreateSurfaceObject(&surface, &whole);
        paint<<<is("outside") ? height + 1 : height, is("tall") ? height : width>>>(
            surface, is("texels") ? 1 : 4);
        // free: error bad-free: Use cudaFreeArray
        if (is("free")) {
            cudaFree(array);
        } else if (!is("leak")) {
            cudaFreeArray(array);
        }
    }
    cudaFree(rows);
    cudaFree(out);
}
