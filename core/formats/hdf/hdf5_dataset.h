#pragma once

#include "core/formats/arrays.h"
#include "core/matrix/element_type.h"

#include <hdf5.h>
#include <utility>

namespace strideview {

/// Throws an Error that calls the file damaged if a call to libhdf5 has failed.
void requireHdf5(bool fine);

/// Owns one of libhdf5's objects.
class Hdf5Handle {
public:
    Hdf5Handle() = default;
    /// Throws an Error if `id` stands for a failure.
    explicit Hdf5Handle(hid_t id) : m_id(id) { requireHdf5(id >= 0); }
    Hdf5Handle(Hdf5Handle&& other) noexcept : m_id(std::exchange(other.m_id, H5I_INVALID_HID)) {}
    Hdf5Handle& operator=(Hdf5Handle&& other) noexcept {
        std::swap(m_id, other.m_id);
        return *this;
    }
    ~Hdf5Handle() {
        if (m_id >= 0) {
            H5Idec_ref(m_id);
        }
    }

    operator hid_t() const { return m_id; }

private:
    hid_t m_id = H5I_INVALID_HID;
};

/// What a dataset's header says. Describing it reads none of its elements.
struct Hdf5Dataset {
    Hdf5Dataset(hid_t dataset, const std::string& name);

    ArrayEntry entry;
    ElementType type = ElementType::UInt8;
    /// `type` in libhdf5's terms, if the entry has no problem.
    Hdf5Handle memoryType;
    /// The length of a chunk along each axis; empty if it is not chunked.
    std::vector<std::size_t> chunk;
};

/// netCDF stores each dimension as a dataset, even if it has no values.
bool isBareDimension(hid_t dataset);

/// What the user should know about a dataset's values.
std::vector<std::string> notesOnDataset(hid_t dataset);

} // namespace strideview
