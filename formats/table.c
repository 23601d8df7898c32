#include "formats/table.h"

#include "core/base/text.h"
#include "core/image/png_decoder.h"
#include "core/math/maths.h"
#include "formats/gltf/glb.h"
#include "formats/goxel/gox.h"
#include "formats/heights/heights.h"
#include "formats/luanti/mts.h"
#include "formats/meshes/obj.h"
#include "formats/meshes/stl.h"
#include "formats/minecraft/schematics/schematic.h"
#include "formats/minecraft/schematics/sponge_writer.h"
#include "formats/minecraft/world/anvil.h"
#include "formats/qubicle/qb.h"
#include "formats/text/text.h"
#include "formats/vox/read/rig.h"
#include "formats/vox/vox.h"
#include "formats/voxelise/read.h"

#include <string.h>

// Probes are asked in this order.
static const Format formats[] = {
    {.extensions = {".txt"},
     .name = "cells as text",
     .words = "a list of cells",
     .probe = format_text_probe,
     .read = format_text_read,
     .shares_name = true,
     .write = format_text_write,
     .reads_blocks = true},
    {.extensions = {".vox"},
     .name = "MagicaVoxel",
     .words = "a MagicaVoxel model",
     .probe = format_vox_probe,
     .read = format_vox_read,
     .length = format_vox_length,
     .read_rig = format_vox_read_rig,
     .write = format_vox_write,
     .warn = format_vox_warn_of_losses,
     .can_revise = format_vox_can_revise},
    {.extensions = {".mca"},
     .name = "Minecraft world",
     .words = "a Minecraft save's folder or region",
     .owns_path = format_anvil_owns_path,
     .find_folder = format_anvil_find_save,
     .read = format_anvil_read,
     .takes = FORMAT_TAKES_TEXTURES | FORMAT_TAKES_BLOCKS | FORMAT_TAKES_DIMENSION},
    {.extensions = {".glb"},
     .name = "binary glTF",
     .words = "a glTF scene",
     .probe = format_glb_probe,
     .read = format_glb_read,
     .takes = FORMAT_TAKES_CELLS,
     .write = format_glb_write,
     .can_have_palette = true,
     .is_mesh = true},
    {.extensions = {".obj"},
     .name = "Wavefront OBJ",
     .words = "a Wavefront OBJ mesh",
     .probe = format_obj_probe,
     .read = format_obj_read,
     .takes = FORMAT_TAKES_CELLS,
     .goes_by_name = true,
     .write = format_obj_write,
     .warn = format_obj_warn,
     .side_path = format_mtl_path,
     .is_mesh = true},
    {.extensions = {".stl"},
     .name = "STL",
     .words = "an STL mesh",
     .probe = format_stl_probe,
     .read = format_stl_read,
     .takes = FORMAT_TAKES_CELLS,
     .goes_by_name = true,
     .write = format_stl_write,
     .warn = format_stl_warn,
     .is_mesh = true},
    {.extensions = {".schem"},
     .name = "Sponge schematic",
     .words = "a Sponge schematic",
     .probe = format_sponge_probe,
     .read = format_schematic_read,
     .takes = FORMAT_TAKES_TEXTURES | FORMAT_TAKES_BLOCKS,
     .goes_by_name = true,
     .write = format_sponge_write,
     .warn = format_sponge_warn,
     .reads_blocks = true},
    {.extensions = {".schematic"},
     .name = "MCEdit schematic",
     .words = "an MCEdit schematic",
     .probe = format_mcedit_probe,
     .read = format_schematic_read,
     .takes = FORMAT_TAKES_TEXTURES | FORMAT_TAKES_BLOCKS,
     .goes_by_name = true},
    {.extensions = {".litematic"},
     .name = "Litematica",
     .words = "a Litematica schematic",
     .probe = format_litematic_probe,
     .read = format_schematic_read,
     .takes = FORMAT_TAKES_TEXTURES | FORMAT_TAKES_BLOCKS,
     .goes_by_name = true},
    {.extensions = {".nbt"},
     .name = "Minecraft structure",
     .words = "a Minecraft structure",
     .probe = format_structure_probe,
     .read = format_schematic_read,
     .takes = FORMAT_TAKES_TEXTURES | FORMAT_TAKES_BLOCKS,
     .goes_by_name = true},
    {.extensions = {".gltf"},
     .name = "glTF",
     .words = "a glTF scene in JSON",
     .probe = format_gltf_probe,
     .read = format_gltf_read,
     .takes = FORMAT_TAKES_CELLS,
     .goes_by_name = true},
    {.extensions = {".ply"},
     .name = "PLY",
     .words = "a PLY mesh or point cloud",
     .probe = format_ply_probe,
     .read = format_ply_read,
     .takes = FORMAT_TAKES_CELLS},
    {.extensions = {".mts"},
     .name = "Luanti schematic",
     .words = "a Luanti schematic",
     .probe = format_mts_probe,
     .read = format_mts_read,
     .takes = FORMAT_TAKES_TEXTURES | FORMAT_TAKES_BLOCKS},
    {.extensions = {".qb"},
     .name = "Qubicle",
     .words = "a Qubicle model",
     .probe = format_qb_probe,
     .read = format_qb_read,
     .goes_by_name = true},
    {.extensions = {".gox"},
     .name = "Goxel",
     .words = "a Goxel model",
     .probe = format_gox_probe,
     .read = format_gox_read},
    {.extensions = {".png"},
     .name = "heights as a picture",
     .words = "a height image",
     .probe = core_is_png,
     .read = format_heights_read,
     .takes = FORMAT_TAKES_HEIGHTS,
     .shares_name = true},
};

const Format *format_at(int index) {
    return index >= 0 && (size_t)index < CORE_COUNT(formats) ? &formats[index] : NULL;
}

bool format_is(const Format *format, FormatUse use) {
    return use == FORMAT_READ ? format->read != NULL : format->write != NULL;
}

const Format *format_of_extension(const char *extension, FormatUse use) {
    for (size_t i = 0; extension && i < CORE_COUNT(formats); i++)
        for (const char *const *known = formats[i].extensions; *known; known++)
            if (format_is(&formats[i], use) &&
                core_text_equal_any_case(extension, strlen(extension), *known))
                return &formats[i];
    return NULL;
}

const Format *format_of_path(const char *path, FormatUse use) {
    return format_of_extension(strrchr(path, '.'), use);
}

const Format *format_of_content(CoreBytes start) {
    for (size_t i = 0; i < CORE_COUNT(formats); i++)
        if (formats[i].probe && formats[i].probe(start)) return &formats[i];
    return NULL;
}

const Format *format_of_place(const char *path) {
    for (size_t i = 0; i < CORE_COUNT(formats); i++)
        if (formats[i].owns_path && formats[i].owns_path(path)) return &formats[i];
    return NULL;
}

CoreChoices format_list_extensions(FormatUse use) {
    CoreChoices list = {0};
    for (size_t i = 0; i < CORE_COUNT(formats); i++)
        for (const char *const *known = formats[i].extensions; *known; known++)
            if (format_is(&formats[i], use)) core_choices_add(&list, *known);
    return list;
}

bool format_make_empty_model(CoreBytes *file, CoreError *error) {
    return format_vox_make_empty(file, error);
}
