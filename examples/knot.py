#!/usr/bin/env python3
"""Sweeps a sphere along a trefoil knot, and exports it, through ctypes and nothing else.

    python3 knot.py knot.vox        (or .glb, or any other format that voxkiln writes)

If libvoxkiln is not in a system folder, name its folder in LD_LIBRARY_PATH.
"""
import colorsys
import ctypes as c
import math
import os
import sys


def struct(**fields):
    """A struct of voxkiln.h, with its fields in their order there."""
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


Error = struct(message=c.c_char * 1024, status=c.c_int)
Cell = struct(x=c.c_int32, y=c.c_int32, z=c.c_int32)
Box = struct(low=Cell, high=Cell)
Host = struct(message=c.c_void_p, progress=c.c_void_p, context=c.c_void_p)
WorldDef = struct(
    size=c.c_size_t, scene=c.c_char_p, save=c.c_char_p, level=c.c_char_p, access=c.c_int,
    has_seed=c.c_bool, seed=c.c_uint64, memory=c.c_size_t, threads=c.c_int, simd=c.c_int,
    host=Host, scenes_folder=c.c_char_p, output=c.c_char_p, keeps_model_file=c.c_bool,
    plays=c.c_bool, input_file=c.c_char_p, record_file=c.c_char_p, traced_kind=c.c_char_p)
Material = struct(
    size=c.c_size_t, name=c.c_char_p, color=c.c_uint32, transparency=c.c_float, shine=c.c_float,
    variation=c.c_float, glow=c.c_float, is_liquid=c.c_bool)
ExportDef = struct(
    size=c.c_size_t, path=c.c_char_p, extension=c.c_char_p, box=Box, is_smooth=c.c_bool)

lib = c.CDLL("libvoxkiln.so.0.1")  # The version whose structs these are.
lib.vxk_default_world_def.restype = WorldDef
lib.vxk_default_material.restype = Material
lib.vxk_default_export_def.restype = ExportDef
lib.vxk_world_close.restype = None


def call(function, *arguments, gives=c.c_bool):
    """Calls a function that can fail, and stops with its message if it does."""
    error = Error()
    function.restype = gives
    result = function(*arguments, c.byref(error))
    if not result:
        sys.exit(f"knot: {error.message.decode(errors='replace')}")
    return result


def add_hue(world, hue):
    material, material_id = lib.vxk_default_material(), c.c_uint16()
    rgb = bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.65, 0.95))
    material.color = int.from_bytes(rgb, "big")
    call(lib.vxk_material_add, world, c.byref(material), c.byref(material_id))
    return material_id


def tie_knot(world, steps=240):
    for step in range(steps):
        t = math.tau * step / steps
        centre = Cell(round(16 * (math.sin(t) + 2 * math.sin(2 * t))),
                      round(16 * math.sin(3 * t)),
                      round(16 * (math.cos(t) - 2 * math.cos(2 * t))))
        call(lib.vxk_fill_sphere, world, centre, c.c_double(7), add_hue(world, step / steps))


def main(path):
    world_def = lib.vxk_default_world_def()  # With no scene, it is an empty model.
    world = c.c_void_p(call(lib.vxk_world_open, c.byref(world_def), gives=c.c_void_p))
    try:
        tie_knot(world)
        export_def = lib.vxk_default_export_def()
        export_def.path = os.fsencode(path)
        call(lib.vxk_export, world, c.byref(export_def))
    finally:
        lib.vxk_world_close(world)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: knot.py OUT.vox")
    main(sys.argv[1])
