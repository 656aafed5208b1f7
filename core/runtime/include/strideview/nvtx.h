// Stands in for the headers of NVTX, which marks ranges of time for a profiler. As on a GPU with no
// profiler attached, the calls do nothing. It is valid C too.
#pragma once
#pragma clang system_header

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union {
    const char* ascii;
    const wchar_t* unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct {
    uint16_t version;
    uint16_t size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType;
    int32_t reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define __SV_IDLE(Result, value, name, ...)                                                        \
    static __inline__ Result name(__VA_ARGS__) {                                                   \
        return (Result)(value);                                                                    \
    }
/// Most calls come in one form for narrow text and one for wide.
#define __SV_IDLE_TEXT(Result, value, name, ...)                                                   \
    __SV_IDLE(Result, value, name##A, ##__VA_ARGS__, const char* text)                             \
    __SV_IDLE(Result, value, name##W, ##__VA_ARGS__, const wchar_t* text)
#define __SV_IDLE_EVENT(Result, value, name)                                                       \
    __SV_IDLE(Result, value, nvtx##name##A, const char* text)                                      \
    __SV_IDLE(Result, value, nvtx##name##W, const wchar_t* text)                                   \
    __SV_IDLE(Result, value, nvtx##name##Ex, const nvtxEventAttributes_t* event)                   \
    __SV_IDLE(Result, value, nvtxDomain##name##Ex, nvtxDomainHandle_t domain,                      \
              const nvtxEventAttributes_t* event)

__SV_IDLE_EVENT(void, 0, Mark)
__SV_IDLE_EVENT(nvtxRangeId_t, 0, RangeStart)
__SV_IDLE_EVENT(int, NVTX_NO_PUSH_POP_TRACKING, RangePush)
__SV_IDLE(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
__SV_IDLE(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t domain)
__SV_IDLE(void, 0, nvtxRangeEnd, nvtxRangeId_t range)
__SV_IDLE(void, 0, nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
__SV_IDLE(void, 0, nvtxInitialize, const void* reserved)
__SV_IDLE(nvtxDomainHandle_t, 0, nvtxDomainCreateA, const char* text)
__SV_IDLE(nvtxDomainHandle_t, 0, nvtxDomainCreateW, const wchar_t* text)
__SV_IDLE(void, 0, nvtxDomainDestroy, nvtxDomainHandle_t domain)
__SV_IDLE_TEXT(nvtxStringHandle_t, 0, nvtxDomainRegisterString, nvtxDomainHandle_t domain)
__SV_IDLE_TEXT(void, 0, nvtxNameCategory, uint32_t category)
__SV_IDLE_TEXT(void, 0, nvtxDomainNameCategory, nvtxDomainHandle_t domain, uint32_t category)
__SV_IDLE_TEXT(void, 0, nvtxNameOsThread, uint32_t thread)
__SV_IDLE_TEXT(void, 0, nvtxNameCudaDevice, int device)
__SV_IDLE_TEXT(void, 0, nvtxNameCudaStream, const void* stream)
__SV_IDLE_TEXT(void, 0, nvtxNameCudaEvent, const void* event)

#undef __SV_IDLE_EVENT
#undef __SV_IDLE_TEXT
#undef __SV_IDLE

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

#if defined(__cplusplus) && __cplusplus >= 201103L
#define NVTX3_FUNC_RANGE() static_cast<void>(0)
#define NVTX3_FUNC_RANGE_IN(Domain) static_cast<void>(0)
#define NVTX3_FUNC_RANGE_IF(condition) static_cast<void>(condition)

extern "C++" {
namespace nvtx3 {

/// Each of the C++ interface's classes is made from any arguments, and keeps none.
template <class Kind, class Domain = void>
struct __sv_ignored {
    template <class... Arguments>
    constexpr __sv_ignored(const Arguments&...) {}

    template <class Described>
    static const __sv_ignored& get() {
        static const __sv_ignored only;
        return only;
    }
};

struct domain {
    struct global {};
};

template <class Domain = domain::global>
using scoped_range_in = __sv_ignored<struct __sv_range, Domain>;
template <class Domain = domain::global>
using unique_range_in = scoped_range_in<Domain>;
template <class Domain = domain::global>
using named_category_in = __sv_ignored<struct __sv_category, Domain>;
template <class Domain = domain::global>
using registered_string_in = __sv_ignored<struct __sv_string, Domain>;

using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;
using named_category = named_category_in<>;
using registered_string = registered_string_in<>;
using range_handle = __sv_ignored<struct __sv_handle>;
using event_attributes = __sv_ignored<struct __sv_attributes>;
using category = __sv_ignored<struct __sv_category>;
using color = __sv_ignored<struct __sv_color>;
using rgb = color;
using argb = color;
using message = __sv_ignored<struct __sv_message>;
using payload = __sv_ignored<struct __sv_payload>;

template <class... Arguments>
void mark(const Arguments&...) {}
template <class Domain = domain::global, class... Arguments>
void mark_in(const Arguments&...) {}
template <class... Arguments>
range_handle start_range(const Arguments&...) {
    return {};
}
template <class Domain = domain::global, class... Arguments>
range_handle start_range_in(const Arguments&...) {
    return {};
}
inline void end_range(range_handle) {}
template <class Domain = domain::global>
void end_range_in(range_handle) {}

} // namespace nvtx3
}
#endif
