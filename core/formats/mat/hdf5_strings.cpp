#include "core/formats/mat/hdf5_strings.h"

#include <hdf5.h>

namespace strideview {

void keepHdf5StringsWhole() {
    // Conversions work in place. Declining a pair of types leaves it to HDF5's own.
    const auto leaveAsItIs = [](hid_t from, hid_t to, H5T_cdata_t* call, size_t, size_t, size_t,
                                void*, void*, hid_t) -> herr_t {
        return call->command == H5T_CONV_INIT && H5Tget_size(from) != H5Tget_size(to) ? -1 : 0;
    };
    H5Tregister(H5T_PERS_SOFT, "whole strings", H5T_C_S1, H5T_C_S1, leaveAsItIs);
}

} // namespace strideview
