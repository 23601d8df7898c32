"""Saves cells as a Blender file, as Lambertian cubes under a sky of radiance 1.

    blender -b --factory-startup -P scene.py -- CELLS WIDTH HEIGHT EYE LOOK_AT FOV OUT.blend

Each line of CELLS is "x y z rrggbb glow". Y is up, and the pixel filter is a box. Bounces are as
good as unlimited, and nothing is clamped.
"""
import sys

import bpy
import numpy as np
from mathutils import Matrix, Vector


def read_cells(path):
    table = np.loadtxt(path, converters={3: lambda word: int(word, 16)}, ndmin=2)
    srgb = (table[:, 3].astype(int)[:, None] >> np.array([16, 8, 0]) & 255) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return table[:, :3].astype(int), np.column_stack((linear, table[:, 4]))


def exposed_faces(cells, looks):
    low = cells.min(0) - 1
    solid = np.zeros(cells.max(0) - low + 2, bool)
    solid[tuple((cells - low).T)] = True
    corners, face_looks = [], []
    for axis in range(3):
        normal, u, v = np.roll(np.eye(3, dtype=int), -axis, 0)
        for side in (-1, 1):
            shown = ~solid[tuple((cells - low + side * normal).T)]
            square = np.array([0 * u, u, u + v, v])[::side] + normal * (side > 0)
            corners.append(cells[shown][:, None] + square)
            face_looks.append(looks[shown])
    return np.concatenate(corners), np.concatenate(face_looks)


def make_material(glow):
    material = bpy.data.materials.new("matte")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    tint, surface = nodes.new("ShaderNodeAttribute"), nodes.new("ShaderNodeBsdfDiffuse")
    tint.attribute_name = "tint"
    links.new(tint.outputs["Vector"], surface.inputs["Color"])
    if glow:
        matte, lamp = surface, nodes.new("ShaderNodeEmission")
        surface = nodes.new("ShaderNodeAddShader")
        lamp.inputs["Strength"].default_value = glow
        links.new(tint.outputs["Vector"], lamp.inputs["Color"])
        links.new(matte.outputs[0], surface.inputs[0])
        links.new(lamp.outputs[0], surface.inputs[1])
    links.new(surface.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def add_model(scene, corners, looks):
    points, quads = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    mesh = bpy.data.meshes.new("cells")
    mesh.from_pydata(points.tolist(), [], quads.reshape(-1, 4).tolist())
    tints = mesh.attributes.new("tint", "FLOAT_VECTOR", "FACE")
    tints.data.foreach_set("vector", looks[:, :3].ravel())
    # One material for each glow, so that only glowing faces are sampled as lamps.
    glows, kinds = np.unique(looks[:, 3], return_inverse=True)
    for glow in glows:
        mesh.materials.append(make_material(glow))
    mesh.polygons.foreach_set("material_index", kinds)
    scene.collection.objects.link(bpy.data.objects.new("cells", mesh))


def add_camera(scene, eye, look_at, fov):
    back = (eye - look_at).normalized()
    right = Vector((0, 1, 0)).cross(back).normalized()
    lens = bpy.data.cameras.new("eye")
    lens.sensor_fit, lens.clip_start, lens.clip_end = "VERTICAL", 1e-3, 1e6
    lens.angle_y = np.radians(fov)
    scene.camera = bpy.data.objects.new("eye", lens)
    turn = Matrix((right, back.cross(right), back)).transposed().to_4x4()
    scene.camera.matrix_world = Matrix.Translation(eye) @ turn
    scene.collection.objects.link(scene.camera)


def main(cells, width, height, eye, look_at, fov, output):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    add_model(scene, *exposed_faces(*read_cells(cells)))
    add_camera(scene, *(Vector(map(float, at.split(","))) for at in (eye, look_at)), float(fov))
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = [1, 1, 1, 1]
    render, cycles = scene.render, scene.cycles
    render.engine, render.resolution_x, render.resolution_y = "CYCLES", int(width), int(height)
    render.image_settings.file_format, render.image_settings.color_depth = "OPEN_EXR", "32"
    cycles.use_denoising = False  # Debian's build has none.
    cycles.max_bounces = cycles.diffuse_bounces = 128
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.light_sampling_threshold = 0
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1
    bpy.ops.wm.save_as_mainfile(filepath=output)


main(*sys.argv[sys.argv.index("--") + 1:])
