#!/usr/bin/env python3
"""Writes the files of this folder with other programs' writers.

Needs: pip install numpy scipy h5py hdf5storage pillow pypng tifffile imagecodecs

Unless said otherwise, an array holds 0, 1, 2, ... in C order, times a step.
"""

import math
import os

import h5py
import hdf5storage
import numpy as np
import png
import scipy.io
import scipy.sparse
import tifffile
from PIL import Image


def ramp(shape, dtype, step=1):
    return (np.arange(math.prod(shape)).reshape(shape) * step).astype(dtype)


def write_numpy():
    np.savez("two.npz", stack=ramp((2, 3, 4), "f4"), row=ramp((5,), ">i2"), names=np.array(["a"]))
    np.savez_compressed("one.npz", np.asfortranarray(ramp((3, 4), "c16", 1 - 1j)))
    np.savez("pickle.npz", things=np.array([{}, None], dtype=object))
    for form in ("csr", "csc", "coo", "dia"):
        matrix = scipy.sparse.coo_matrix(ramp((3, 4), "f8")).asformat(form)
        scipy.sparse.save_npz(f"{form}.npz", matrix)
    scipy.sparse.save_npz("vast.npz", scipy.sparse.coo_matrix((100_000, 100_000)))


def write_matlab():
    plain = {"plain": ramp((3, 4), "f8"), "complex": ramp((3, 4), "c16", 1 - 1j)}
    sparse = {
        "sparse": scipy.sparse.csc_matrix(plain["plain"]),
        "sparseComplex": scipy.sparse.csc_matrix(plain["complex"]),
    }
    later = {
        "stack": ramp((2, 3, 4), "i2"),
        "single": ramp((3, 4), "c8", 1 - 1j),
        "mask": ramp((1, 2), "?"),
        "none": np.zeros((0, 3)),
        "text": "words",
        "record": {"field": 1.0},
        "cells": np.array([1.0, "a"], dtype=object),
    }
    scipy.io.savemat("v4.mat", plain | sparse, format="4")
    scipy.io.savemat("v5.mat", plain | sparse | later)
    scipy.io.savemat("v7.mat", plain | sparse | later, do_compression=True)
    scipy.io.savemat("labelled.mat", {"title": "words", "plain": plain["plain"]})
    scipy.io.savemat("vast.mat", {"vast": scipy.sparse.csc_matrix((2**31 - 1, 5))})
    hdf5storage.savemat("v73.mat", plain | later, store_python_metadata=False, truncate_existing=True)
    with h5py.File("v73.mat", "a") as file:
        group = file.create_group("sparse")
        group.attrs["MATLAB_class"] = np.bytes_("double")
        group.attrs["MATLAB_sparse"] = np.uint64(3)
        group["data"] = sparse["sparse"].data
        group["ir"] = sparse["sparse"].indices.astype("u8")
        group["jc"] = sparse["sparse"].indptr.astype("u8")
        vast = file.create_dataset("vast", (100_000, 100_000), "f8", compression="gzip")
        vast.attrs["MATLAB_class"] = np.bytes_("double")


def write_png(name, array, **options):
    with open(name, "wb") as file:
        writer = png.Writer(array.shape[1], array.shape[0], **options)
        writer.write(file, array.reshape(len(array), -1).tolist())


def write_images():
    write_png("grey16.png", ramp((3, 4), "u2", 5000), bitdepth=16, gamma=0.45)
    write_png("grey4.png", ramp((3, 5), "u1"), bitdepth=4)
    write_png("interlaced.png", ramp((9, 11, 4), "u2", 100), bitdepth=16, greyscale=False,
              alpha=True, interlace=True)
    write_png("palette.png", 11 - ramp((3, 4), "u1"), bitdepth=4,
              palette=ramp((12, 3), "u1")[::-1].tolist())
    Image.fromarray(ramp((3, 4), "u2", 5000)).save("grey16.pgm")
    Image.fromarray(ramp((3, 4, 3), "u1")).save("colour.ppm")
    Image.fromarray(ramp((8, 16), "u1")).save("grey.jpg", quality=100)
    Image.fromarray(ramp((8, 8, 3), "u1")).save("colour.jpg", quality=100, subsampling=0,
                                                progressive=True)


def write_tiff():
    grey = {"photometric": "minisblack"}
    tifffile.imwrite("pages.tif", ramp((3, 5, 6), "u2", 700), byteorder=">", compression="lzw",
                     predictor=True, rowsperstrip=2, **grey)
    tifffile.imwrite("tiles.tif", ramp((18, 20), "f4", -0.5), tile=(16, 16), compression="zlib",
                     bigtiff=True)
    tifffile.imwrite("planar.tif", np.moveaxis(ramp((4, 5, 3), "u1"), 2, 0), photometric="rgb",
                     planarconfig="separate")
    tifffile.imwrite("colour_pages.tif", np.moveaxis(ramp((2, 3, 4, 5), "u1"), 1, 3),
                     photometric="rgb")
    tifffile.imwrite("bits12.tif", ramp((3, 5), "u2", 200), bitspersample=12)
    tifffile.imwrite("complex.tif", ramp((3, 4), "c8", 1 - 1j), byteorder=">")
    tifffile.imwrite("jpeg.tif", ramp((8, 8, 3), "u1"), compression="jpeg",
                     compressionargs={"level": 100}, subsampling=(1, 1))
    with tifffile.TiffWriter("unlike.tif") as file:
        file.write(ramp((3, 4), "u1"))
        file.write(ramp((1, 2), "u1"), subfiletype=1)
        file.write(ramp((2, 5), "i4", -1))


os.chdir(os.path.dirname(os.path.abspath(__file__)))
write_numpy()
write_matlab()
write_images()
write_tiff()
