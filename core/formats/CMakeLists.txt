find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET
    hdf5 matio libjpeg libpng libtiff-4>=4.5 libzip zlib)
add_library(strideview_formats STATIC
    arrays.cpp
    assembly.cpp
    expansion.cpp
    image/images.cpp
    image/jpeg.cpp
    image/png.cpp
    image/pnm.cpp
    image/tiff.cpp
    mat/hdf5_strings.cpp
    mat/mat_file.cpp
    mat/matio_reader.cpp
    mat/reader_process.cpp
    mat/version5.cpp
    matrix_file.cpp
    npy.cpp
    npy_header.cpp
    npz.cpp
    output_file.cpp
    raw.cpp
    scipy_sparse.cpp
    sparse_entries.cpp)
target_link_libraries(strideview_formats
    PUBLIC strideview_core Qt6::Core
    PRIVATE ${CSV_LIBRARY} PkgConfig::codecs)
add_subdirectory(text)
compile_by_folder(strideview_formats WITH_SUBFOLDERS core/formats)
