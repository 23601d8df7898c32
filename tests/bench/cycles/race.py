"""Prints one row: how long Cycles and voxkiln take to the same error, each as a whole command.

    race.py VOXKILN FOLDER NAME EYE LOOK_AT FOV SAMPLES

FOLDER has the scene as model.vox and as cells.txt. SAMPLES is Cycles' number for each pixel.
"""
import os
import resource
import subprocess
import sys

import numpy as np

WIDTH, HEIGHT = 640, 360
REFERENCE_SIDE = 20
SIDES = 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28
voxkiln, folder, name, eye, look_at, fov, samples = sys.argv[1:]
os.chdir(folder)
os.environ.update(PATH="/usr/bin:/bin", PWD=folder)  # Blender finds its Python and files by these.


def seconds_of(*words):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL)
    return used() - before


def read_pfm(path):
    with open(path, "rb") as file:
        for _ in range(3):
            file.readline()
        return np.fromfile(file, "<f4").reshape(HEIGHT, WIDTH, 3).astype(float)


def ours(*options, threads=1, margin=0):
    seconds = seconds_of(voxkiln, "render", "model.vox", "--renderer", "path", "--threads", threads,
                         "--size", f"{WIDTH + 2 * margin}x{HEIGHT}",
                         "--region", f"{margin},0,{WIDTH},{HEIGHT}", "--camera", eye, "--look-at", look_at,
                         "--fov", fov, "--sky", "#FFFFFF", "--sun-strength", 0, "--ground", "none",
                         "-o", "ours.pfm", *options)
    return seconds, read_pfm("ours.pfm")


def cycles(is_adaptive):
    settings = ("import bpy; cycles = bpy.context.scene.cycles; "
                f"cycles.samples = {samples}; cycles.use_adaptive_sampling = {is_adaptive}")
    seconds = seconds_of("blender", "-b", "--factory-startup", "scene.blend", "-t", 1,
                         "--python-expr", settings, "-o", "//cycles#", "-f", 1)
    seconds_of("blender", "-b", "--factory-startup", "--python-expr",
               "import bpy, numpy, os; image = bpy.data.images.load(os.path.abspath('cycles1.exr')); "
               "numpy.save('cycles', image.pixels[:])")
    return seconds, np.load("cycles.npy").reshape(HEIGHT, WIDTH, 4)[:, :, :3]


def steps(image):
    light = np.clip(image, 0, 1)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def error_of(image):
    first, second = (steps(image) - steps(reference) for reference in references)
    return np.sqrt(np.mean(first * second))


def bias_of(image):
    return f"{100 * (image.mean() / np.mean(references) - 1):+.2f}%"


def seconds_to(error, *options):
    for side in SIDES:
        seconds, image = ours("--samples", side, *options)
        if error_of(image) <= error:
            return min(seconds, ours("--samples", side, *options)[0])
    return np.inf


seconds_of("blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P",
           os.path.join(os.path.dirname(os.path.abspath(__file__)), "scene.py"), "--", "cells.txt",
           WIDTH, HEIGHT, eye, look_at, fov, os.path.abspath("scene.blend"))
# A margin gives each pixel other random numbers, so the references' noise drops out of a product.
references = [ours("--unbiased", "--samples", REFERENCE_SIDE, threads=os.cpu_count(), margin=margin)[1]
              for margin in (8, 16)]
# Its better mode is the one with the lesser product of time and variance.
peer_seconds, peer_image = min((cycles(mode) for mode in (False, True)),
                               key=lambda run: run[0] * error_of(run[1]) ** 2)
peer_error = error_of(peer_image)
unbiased, usual = seconds_to(peer_error, "--unbiased"), seconds_to(peer_error)
plain_seconds, plain_image = ours()
print(f"| {name} | {peer_seconds:.1f} | {peer_error:.2f} | {bias_of(peer_image)} "
      f"| {unbiased:.2f} | {peer_seconds / unbiased:.1f} | {usual:.2f} | {peer_seconds / usual:.1f} "
      f"| {plain_seconds:.2f} | {error_of(plain_image):.2f} | {bias_of(plain_image)} |")
