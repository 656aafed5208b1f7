#!/usr/bin/env python3
"""Writes this folder's files of named and many-axis arrays with other programs' writers.

Needs: pip install numpy scipy h5py hdf5storage netCDF4 safetensors ml_dtypes

Unless said otherwise, an array holds 0, 1, 2, ... in C order.
"""

import math
import os
from typing import Any

import h5py
import hdf5storage
import ml_dtypes
import netCDF4
import numpy as np
import safetensors.numpy
import scipy.io
import scipy.sparse
from numpy.typing import DTypeLike, NDArray

MANY = (2, 3, 2, 3, 4)


def ramp(shape: tuple[int, ...], dtype: DTypeLike, step: complex = 1) -> NDArray[Any]:
    return (np.arange(math.prod(shape)).reshape(shape) * step).astype(dtype)


def write_numpy() -> None:
    np.savez_compressed("many.npz", c=ramp(MANY, "i2"), fortran=np.asfortranarray(ramp(MANY, ">f4")))
    ragged = np.array([np.arange(length) for length in (30, 40, 50)], dtype=object)
    np.savez_compressed("lesser.npz", labels=ramp((3,), "i8"), x=ragged)
    np.savez_compressed("settings.npz", x=ramp((20, 20), "f8"), settings={"rate": 1})
    scipy.sparse.save_npz("coo3.npz", scipy.sparse.coo_array(ramp((2, 3, 4), "f8")))


def write_matlab() -> None:
    run = {
        "title": "words",
        "image": ramp((3, 4), "f4"),
        "inner": {"waves": ramp((3, 4), "c16", 1 - 1j), "many": ramp(MANY, "i2")},
    }
    points = np.array([[(ramp((1, 2), "f8"),), (ramp((2, 2), "f8"),)]], dtype=[("at", "O")])
    both = {"run": run, "points": points, "many": ramp(MANY, "i2")}
    scipy.io.savemat("fields5.mat", both)
    scipy.io.savemat("fields7.mat", both, do_compression=True)
    hdf5storage.savemat("fields73.mat", both, store_python_metadata=False, truncate_existing=True)


def write_hdf5() -> None:
    with h5py.File("types.h5", "w", libver=("v110", "v110"), userblock_size=512) as file:
        file["group/inner/big"] = ramp((3, 4), ">i4")
        file["unsigned"] = ramp((5,), "u8")
        file["half"] = ramp((3, 4), ">f2")
        file["complex"] = ramp((3, 4), "c8", 1 - 1j)
        file["mask"] = ramp((1, 2), "?")
        file["scalar"] = 0.0
        file["untyped"] = ramp((3, 4), ml_dtypes.bfloat16).view("V2")
        file.create_dataset("kinds", data=ramp((3,), "i2"),
                            dtype=h5py.enum_dtype({"a": 0, "b": 1, "c": 2}, "i2"))
        file.create_dataset("chunked", data=ramp((3, 5, 7), "f8"), chunks=(2, 2, 3),
                            compression="gzip", shuffle=True, fletcher32=True)
        file.create_dataset("many", data=ramp(MANY, "i2"), chunks=(2, 2, 1, 2, 4), compression="gzip")
        file["group/inner/loop"] = file["group"]
    with h5py.File("refused.h5", "w") as file:
        file["text"] = "words"
        file["table"] = np.zeros(3, [("a", "i4"), ("b", "f4")])
        file["none"] = np.zeros((0, 3))
        file["alias"] = h5py.SoftLink("/link")
        file["link"] = h5py.ExternalLink("plain.h5", "/data")
        file.create_dataset("outside", (4,), "u1", external=[("plain.h5", 0, 4)])
        layout = h5py.VirtualLayout((4, 6), "f4")
        layout[:] = h5py.VirtualSource("plain.h5", "data", (4, 6))
        file.create_virtual_dataset("virtual", layout)
        file.create_dataset("lzf", data=np.zeros((8, 8)), compression="lzf")
        file.create_dataset("vast", (100_000, 100_000), "f8", compression="gzip")
        file.create_dataset("crumbs", (10_000, 10_000), "u1", chunks=(1, 1))
        film = file.create_dataset("film", (10**9, 2, 3, 4), "f8", chunks=(1, 2, 3, 4))
        film[999_999_999] = ramp((2, 3, 4), "f8")
    with netCDF4.Dataset("climate.nc", "w") as file:
        file.createDimension("y", 3)
        file.createDimension("x", 4)
        file.createVariable("x", "f4", ("x",))[:] = ramp((4,), "f4")
        heat = file.createVariable("heat", "i2", ("y", "x"), zlib=True, fill_value=-99)
        heat[:] = ramp((3, 4), "i2")
        heat.scale_factor = 0.5


def write_safetensors() -> None:
    tensors = {
        "brain": ramp((3, 4), ml_dtypes.bfloat16),
        "half": ramp((3, 4), "f2"),
        "many": ramp(MANY, "i2"),
        "mask": ramp((1, 2), "?"),
    }
    # Every one of the 256 values, beside the same as float16.
    for name, dtype in {"e4m3": ml_dtypes.float8_e4m3fn, "e5m2": ml_dtypes.float8_e5m2}.items():
        tensors[name] = ramp((256,), "u1").view(dtype)
        tensors[f"{name}.widened"] = tensors[name].astype("f2")
    safetensors.numpy.save_file(tensors, "model.safetensors", {"format": "np"})


os.chdir(os.path.dirname(os.path.abspath(__file__)))
write_numpy()
write_matlab()
write_hdf5()
write_safetensors()
