find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET
    hdf5 matio libjpeg libpng libtiff-4>=4.5 libzip zlib)
add_library(strideview_formats STATIC
    array_part.cpp
    arrays.cpp
    assembly.cpp
    chosen_array.cpp
    expansion.cpp
    foreign_formats.cpp
    hdf/hdf5_dataset.cpp
    hdf/hdf5_file.cpp
    hdf/hdf5_reader.cpp
    image/images.cpp
    image/jpeg.cpp
    image/png.cpp
    image/png_frames.cpp
    image/pnm.cpp
    image/tiff.cpp
    image/tiff_directory.cpp
    image/tiff_samples.cpp
    image/tiff_stack.cpp
    mat/hdf5_strings.cpp
    mat/mat_file.cpp
    mat/mat_variables.cpp
    mat/matio_reader.cpp
    mat/version5.cpp
    matrix_file.cpp
    npy.cpp
    npy_header.cpp
    npz.cpp
    output_file.cpp
    raw.cpp
    reader_process.cpp
    safetensors.cpp
    scipy_sparse.cpp
    sparse_entries.cpp)
target_link_libraries(strideview_formats
    PUBLIC strideview_core Qt6::Core
    PRIVATE ${CSV_LIBRARY} PkgConfig::codecs)
add_subdirectory(text)
compile_by_folder(strideview_formats WITH_SUBFOLDERS core/formats)
