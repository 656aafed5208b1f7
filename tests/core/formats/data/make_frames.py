#!/usr/bin/env python3
"""Writes this folder's animations and unusual TIFF files with other programs' writers.

Needs: pip install numpy pillow tifffile
"""

import os

import numpy as np
import tifffile
from PIL import Image
from PIL.PngImagePlugin import Blend, Disposal


def write_animations() -> None:
    """Pillow stores only the rectangle that changed. frames.npy has what it was given."""
    frames = np.zeros((4, 6, 7, 4), "u1")
    frames[:, :4] = (10, 20, 30, 255)
    for number in range(1, 4):
        frames[number, number, number : number + 2] = (50 * number, 5, 6, 255)
    np.save("frames.npy", np.moveaxis(frames, 3, 1).reshape(16, 6, 7))
    first, *rest = (Image.fromarray(frame) for frame in frames)
    first.save("frames_kept.png", save_all=True, append_images=rest)
    first.save("frames_blended.png", save_all=True, append_images=rest, blend=Blend.OP_OVER)
    first.save("frames_cleared.png", save_all=True, append_images=rest,
               disposal=Disposal.OP_BACKGROUND)
    first.save("frames_restored.png", save_all=True, append_images=rest,
               disposal=[Disposal.OP_NONE, Disposal.OP_PREVIOUS] + 2 * [Disposal.OP_NONE])
    rest[-1].save("frames_after_still.png", save_all=True, append_images=[first, *rest],
                  default_image=True)


def write_tiff() -> None:
    """Both hold 0, 1, 2, ..., channel by channel."""
    stack = np.arange(2 * 3 * 4 * 5, dtype="u2").reshape(2, 3, 4, 5)
    tifffile.imwrite("truncated_colour.tif", np.moveaxis(stack, 1, 3), photometric="rgb",
                     truncate=True, byteorder=">", rowsperstrip=2)
    with tifffile.TiffWriter("thumbnail_page.tif") as file:
        file.write(np.zeros((1, 2), "u1"), subfiletype=1)
        file.write(stack[0, 0])


os.chdir(os.path.dirname(os.path.abspath(__file__)))
write_animations()
write_tiff()
