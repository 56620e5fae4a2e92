"""Loads one input as a Python user would, once for each line of standard input,
and prints the seconds that each load took."""

import gzip
import sys
import time

import numpy as np


def csv(path):
    return np.loadtxt(path, delimiter=",", skiprows=1)


def digits(path):
    from PIL import Image

    sheet = np.asarray(Image.open(path))
    return sheet.reshape(50, 20, 100, 20).swapaxes(1, 2).reshape(5000, 400) / 255


def mnist(folder):
    def read(name, offset):
        with gzip.open(f"{folder}/{name}-ubyte.gz") as file:
            return np.frombuffer(file.read(), np.uint8, offset=offset)

    return [
        (read(f"{part}-images-idx3", 16).reshape(-1, 784) / 255, read(f"{part}-labels-idx1", 8))
        for part in ("train", "t10k")
    ]


def xlsx(path):
    import openpyxl

    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    for sheet in book:
        sheet.reset_dimensions()  # or it stops at the size that the file declares
    return [np.array(list(sheet.values)) for sheet in book]


load = globals()[sys.argv[1]]
load(sys.argv[2])  # imports and warms up
print(0, flush=True)
for _ in sys.stdin:
    start = time.perf_counter()
    load(sys.argv[2])
    print(time.perf_counter() - start, flush=True)
