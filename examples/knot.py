#!/usr/bin/env python3
"""Sweeps a sphere along a trefoil knot, and draws it, through ctypes and nothing else.

    python3 knot.py knot.png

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
Material = struct(
    name=c.c_char_p, color=c.c_uint32, transparency=c.c_float, shine=c.c_float,
    variation=c.c_float, glow=c.c_float, is_liquid=c.c_bool, is_cloud=c.c_bool,
    roughness=c.c_float, refraction=c.c_float, density=c.c_float,
    shape=c.c_char_p, thickness=c.c_int, pose=c.c_char * 20)

lib = c.CDLL("libvoxkiln.so.0.1")  # The version whose structs these are.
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
    rgb = bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.65, 0.95))
    material, material_id = Material(color=int.from_bytes(rgb, "big")), c.c_uint16()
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
    # With no scene, it is an empty model.
    world = c.c_void_p(call(lib.vxk_world_open_scene, None, gives=c.c_void_p))
    try:
        tie_knot(world)
        call(lib.vxk_draw_file, world, os.fsencode(path), 720, 540)
    finally:
        lib.vxk_world_close(world)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: knot.py OUT.png")
    main(sys.argv[1])
