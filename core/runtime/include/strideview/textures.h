// Channel formats, and the functions with which kernels read textures and surfaces. The simulator
// only works out where the texels are. They are loaded here, so that they are checked, counted and
// traced like any other memory.
#pragma once

#include "texture_api.h"

/// The channels of a texel's type. A type that is no texel has none.
template <class T>
struct __sv_texel_type {
    using Channel = char;
    static constexpr int channels = 0;
};

#define __SV_TEXEL(T, C, count)                                                                    \
    template <>                                                                                    \
    struct __sv_texel_type<T> {                                                                    \
        using Channel = C;                                                                         \
        static constexpr int channels = count;                                                     \
    };
#define __SV_TEXELS(name, C)                                                                       \
    __SV_TEXEL(C, C, 1)                                                                            \
    __SV_TEXEL(name##1, C, 1) __SV_TEXEL(name##2, C, 2) __SV_TEXEL(name##4, C, 4)

// clang-format off
__SV_TEXEL(char, char, 1) __SV_TEXELS(char, signed char) __SV_TEXELS(uchar, unsigned char)
__SV_TEXELS(short, short) __SV_TEXELS(ushort, unsigned short) __SV_TEXELS(int, int)
__SV_TEXELS(uint, unsigned) __SV_TEXELS(float, float)

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}
// clang-format on

inline cudaChannelFormatDesc __sv_format(int channels, int bits, cudaChannelFormatKind kind) {
    return {channels > 0 ? bits : 0, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
            channels > 3 ? bits : 0, channels > 0 ? kind : cudaChannelFormatKindNone};
}

template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
    using Channel = typename __sv_texel_type<T>::Channel;
    return __sv_format(__sv_texel_type<T>::channels, 8 * sizeof(Channel),
                       __is_same(Channel, float) ? cudaChannelFormatKindFloat
                       : __is_signed(Channel)    ? cudaChannelFormatKindSigned
                                                 : cudaChannelFormatKindUnsigned);
}

#define __SV_HALF_FORMAT(name, channels)                                                           \
    inline cudaChannelFormatDesc cudaCreateChannelDesc##name() {                                   \
        return __sv_format(channels, 16, cudaChannelFormatKindFloat);                              \
    }
__SV_HALF_FORMAT(Half, 1)
__SV_HALF_FORMAT(Half1, 1)
__SV_HALF_FORMAT(Half2, 2)
__SV_HALF_FORMAT(Half4, 4)

extern "C" {
/// Finds the texels of a fetch, which the next five functions then describe. Returns true if the
/// result is simply the bytes of the first.
__device__ bool __sv_sample(void* site, cudaTextureObject_t texture, __sv_axes axes,
                            unsigned channelBytes, unsigned channels, bool floats, float x, float y,
                            float z, int index);
/// The next texel that a channel is made from, or null after the last one.
__device__ const void* __sv_next_texel(unsigned channel);
__device__ double __sv_filter_weight();
__device__ unsigned __sv_channel_bytes();
/// What the read mode makes of a channel of 8 or 16 bits.
__device__ double __sv_texel_value(unsigned bits);
/// Adds the share of the border's colour.
__device__ double __sv_with_border(double sum, unsigned channel);
__device__ bool __sv_reaches_border();

/// Returns null for an access that is dropped.
__device__ void* __sv_surface_address(void* site, cudaSurfaceObject_t surface, __sv_axes axes,
                                      unsigned bytes, cudaSurfaceBoundaryMode mode, int x, int y,
                                      int z);
}

template <class Channel>
__SV_DEVICE Channel __sv_filtered(unsigned channel) {
    using Word = std::conditional_t<__is_same(Channel, float), float, int>;
    double sum = 0;
    while (const void* texel = __sv_next_texel(channel)) {
        const unsigned bytes = __sv_channel_bytes();
        sum += __sv_filter_weight() *
               (bytes == 4 ? ((const Word*)texel)[channel]
                           : __sv_texel_value(bytes == 2 ? ((const unsigned short*)texel)[channel]
                                                         : ((const unsigned char*)texel)[channel]));
    }
    if (__sv_reaches_border()) {
        sum = __sv_with_border(sum, channel);
    }
    return Word(sum);
}

template <class T>
__SV_DEVICE T __sv_texture(cudaTextureObject_t texture, __sv_axes axes, float x, float y, float z,
                           int index) {
    using Channel = typename __sv_texel_type<T>::Channel;
    constexpr int channels = __sv_texel_type<T>::channels;
    static_assert(channels != 0, "a texture gives 1, 2 or 4 floats or integers of up to 32 bits; "
                                 "fetch a double as an int2, and a half as a float");
    if (__sv_sample(__sv_site(), texture, axes, sizeof(Channel), channels,
                    __is_same(Channel, float), x, y, z, index)) {
        return *(const T*)__sv_next_texel(0);
    }
    if constexpr (channels == 1) {
        return T{__sv_filtered<Channel>(0)};
    } else {
        T result;
        for (unsigned channel = 0; channel < channels; ++channel) {
            ((Channel*)&result)[channel] = __sv_filtered<Channel>(channel);
        }
        return result;
    }
}

#define __SV_LIST(...) __VA_ARGS__
#define __SV_TEXTURE(name, axes, parameters, coordinates)                                          \
    template <class T>                                                                             \
    __SV_DEVICE T name(cudaTextureObject_t texture, __SV_LIST parameters) {                        \
        return __sv_texture<T>(texture, __sv_axes::axes, __SV_LIST coordinates);                   \
    }                                                                                              \
    template <class T>                                                                             \
    __SV_DEVICE void name(T* result, cudaTextureObject_t texture, __SV_LIST parameters) {          \
        *result = __sv_texture<T>(texture, __sv_axes::axes, __SV_LIST coordinates);                \
    }
__SV_TEXTURE(tex1Dfetch, Linear, (int x), (0, 0, 0, x))
__SV_TEXTURE(tex1D, One, (float x), (x, 0, 0, 0))
__SV_TEXTURE(tex2D, Two, (float x, float y), (x, y, 0, 0))
__SV_TEXTURE(tex3D, Three, (float x, float y, float z), (x, y, z, 0))
__SV_TEXTURE(tex1DLayered, OneLayered, (float x, int layer), (x, 0, 0, layer))
__SV_TEXTURE(tex2DLayered, TwoLayered, (float x, float y, int layer), (x, y, 0, layer))

#define __SV_SURFACE(name, axes, parameters, coordinates)                                          \
    template <class T>                                                                             \
    __SV_DEVICE T name##read(cudaSurfaceObject_t surface, __SV_LIST parameters,                    \
                             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
        const void* texel = __sv_surface_address(__sv_site(), surface, __sv_axes::axes, sizeof(T), \
                                                 mode, __SV_LIST coordinates);                     \
        return texel != nullptr ? *(const T*)texel : T{};                                          \
    }                                                                                              \
    template <class T>                                                                             \
    __SV_DEVICE void name##read(T* result, cudaSurfaceObject_t surface, __SV_LIST parameters,      \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {             \
        const void* texel = __sv_surface_address(__sv_site(), surface, __sv_axes::axes, sizeof(T), \
                                                 mode, __SV_LIST coordinates);                     \
        *result = texel != nullptr ? *(const T*)texel : T{};                                       \
    }                                                                                              \
    template <class T>                                                                             \
    __SV_DEVICE void name##write(T value, cudaSurfaceObject_t surface, __SV_LIST parameters,       \
                                 cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {            \
        if (void* texel = __sv_surface_address(__sv_site(), surface, __sv_axes::axes, sizeof(T),   \
                                               mode, __SV_LIST coordinates)) {                     \
            *(T*)texel = value;                                                                    \
        }                                                                                          \
    }
__SV_SURFACE(surf1D, One, (int x), (x, 0, 0))
__SV_SURFACE(surf2D, Two, (int x, int y), (x, y, 0))
__SV_SURFACE(surf3D, Three, (int x, int y, int z), (x, y, z))
__SV_SURFACE(surf1DLayered, OneLayered, (int x, int layer), (x, 0, layer))
__SV_SURFACE(surf2DLayered, TwoLayered, (int x, int y, int layer), (x, y, layer))
