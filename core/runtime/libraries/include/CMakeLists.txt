foreach(header
        cublas_v2.h cufft.h curand.h curand_kernel.h
        strideview/cublas_api.h strideview/cufft_api.h strideview/curand_api.h
        strideview/library_types.h strideview/random_engines.h
        strideview/thrust_api.h strideview/thrust_copies.h strideview/thrust_elementwise.h
        strideview/thrust_launch.h strideview/thrust_memory.h strideview/thrust_sort.h
        thrust/device_vector.h thrust/system/cuda/memory_resource.h
        thrust/system/cuda/detail/util.h)
    configure_file(${header} ${support_folder}/include/${header} COPYONLY)
endforeach()
file(CONFIGURE OUTPUT ${support_folder}/include/cublas_api.h CONTENT "#include <cublas_v2.h>\n")

# Thrust looks for its device system in thrust/system/cuda. These files are found before the
# distribution's, which need CUB and PTX. All the rest of Thrust is the distribution's own.
function(replace_thrust_header name content)
    file(CONFIGURE OUTPUT ${support_folder}/include/thrust/system/cuda/${name}.h
        CONTENT "#pragma once\n${content}\n")
endfunction()

foreach(name config detail/guarded_cuda_runtime_api detail/guarded_driver_types
        detail/per_device_resource detail/temporary_buffer)
    replace_thrust_header(${name} "#include <thrust/detail/config.h>")
endforeach()
replace_thrust_header(execution_policy "#include <thrust/system/cuda/detail/par.h>")
replace_thrust_header(detail/terminate "#include <thrust/system/cuda/detail/util.h>")
foreach(name assign_value get_value iter_swap malloc_and_free)
    replace_thrust_header(detail/${name} "#include <strideview/thrust_memory.h>")
endforeach()
foreach(name fill for_each generate sequence tabulate uninitialized_fill)
    replace_thrust_header(detail/${name} "#include <strideview/thrust_elementwise.h>")
endforeach()
foreach(name copy uninitialized_copy)
    replace_thrust_header(detail/${name} "#include <strideview/thrust_copies.h>")
endforeach()
replace_thrust_header(detail/sort "#include <strideview/thrust_sort.h>")
replace_thrust_header(detail/transform
    "#include <strideview/thrust_elementwise.h>\n__SV_THRUST_SERIAL(transform_if)")

# Each entry is a header, and the algorithms in it that one device thread runs.
foreach(entry
        "adjacent_difference: adjacent_difference"
        "binary_search: binary_search equal_range lower_bound upper_bound"
        "copy_if: copy_if"
        "count: count count_if"
        "equal: equal"
        "extrema: max_element min_element minmax_element"
        "find: find find_if find_if_not"
        "gather: gather gather_if"
        "inner_product: inner_product"
        "logical: all_of any_of none_of"
        "merge: merge merge_by_key"
        "mismatch: mismatch"
        "partition: is_partitioned partition partition_copy partition_point stable_partition
            stable_partition_copy"
        "reduce: reduce"
        "reduce_by_key: reduce_by_key"
        "remove: remove remove_copy remove_copy_if remove_if"
        "replace: replace replace_copy replace_copy_if replace_if"
        "reverse: reverse reverse_copy"
        "scan: exclusive_scan inclusive_scan"
        "scan_by_key: exclusive_scan_by_key inclusive_scan_by_key"
        "scatter: scatter scatter_if"
        "set_operations: set_difference set_difference_by_key set_intersection
            set_intersection_by_key set_symmetric_difference set_symmetric_difference_by_key
            set_union set_union_by_key"
        "swap_ranges: swap_ranges"
        "transform_reduce: transform_reduce"
        "transform_scan: transform_exclusive_scan transform_inclusive_scan"
        "unique: unique unique_copy unique_count"
        "unique_by_key: unique_by_key unique_by_key_copy")
    string(REGEX MATCHALL "[a-z_]+" algorithms "${entry}")
    list(POP_FRONT algorithms name)
    list(TRANSFORM algorithms REPLACE "(.+)" "__SV_THRUST_SERIAL(\\1)")
    list(JOIN algorithms "\n" lines)
    replace_thrust_header(detail/${name} "#include <strideview/thrust_launch.h>\n${lines}")
endforeach()
