#include "engine/scene/import_options.h"

#include "core/base/c_locale.h"
#include "engine/files/world_names.h"

#include <stdlib.h>

// As the world holds them, each with a zero after it. An empty one is the default. The dimension is
// not one of them: like a game's level, it is chosen anew each time.
enum { EXTENSION, TEXTURES, CELLS, FILL, HEIGHTS, HEIGHT_SCALE, FIELD_COUNT };

bool engine_check_import_def(const VxkImportDef *def, CoreError *error) {
    if (def->cells < 0 || def->cells > VXK_MAX_MESH_CELLS)
        return core_fail_as(error, VXK_BAD_ARGUMENT, "cells must be from 0 to %d",
                            VXK_MAX_MESH_CELLS);
    if (!(def->height_scale >= 0 && def->height_scale <= VXK_MAX_HEIGHT_SCALE))
        return core_fail_as(error, VXK_BAD_ARGUMENT, "height_scale must be from 0 to %d",
                            VXK_MAX_HEIGHT_SCALE);
    return ((unsigned)def->fill <= VXK_SOLID && (unsigned)def->heights <= VXK_ALPHA_HEIGHTS) ||
           core_fail_as(error, VXK_BAD_ARGUMENT, "there is no such fill or kind of heights");
}

FormatOptions engine_options_from(const VxkImportDef *def) {
    return (FormatOptions){.textures = def->textures,
                           .dimension = def->dimension,
                           .cells = def->cells,
                           .fill = def->fill,
                           .heights = def->heights,
                           .height_scale = def->height_scale};
}

static int whole_number(const char *text) {
    double number = text ? core_strtod(text, NULL) : 0;
    return number >= 0 && number <= INT_MAX ? (int)number : -1;
}

static bool read_file(SvoWorld *world, const char *name, FormatFile *file, CoreError *error) {
    if (!svo_world_read_blob(world, name, &file->contents, error)) return false;
    file->name = file->contents.size ? name : NULL;
    return true;
}

bool engine_read_saved_import(SvoWorld *world, EngineImport *import, CoreError *error) {
    if (!svo_world_read_blob(world, ENGINE_OPTIONS_BLOB, &import->saved, error)) return false;
    const char *fields[FIELD_COUNT] = {0};
    for (size_t at = 0, i = 0; i < FIELD_COUNT && at < import->saved.size; i++) {
        const char *field = (const char *)import->saved.bytes + at;
        fields[i] = *field ? field : NULL;
        at += strlen(field) + 1;
    }
    VxkImportDef def = {.textures = fields[TEXTURES],
                        .cells = whole_number(fields[CELLS]),
                        .fill = (VxkFill)whole_number(fields[FILL]),
                        .heights = (VxkHeights)whole_number(fields[HEIGHTS]),
                        .height_scale =
                            fields[HEIGHT_SCALE] ? core_strtod(fields[HEIGHT_SCALE], NULL) : 0};
    if (!engine_check_import_def(&def, error))
        return core_fail_as(error, VXK_DAMAGED, "%s: the options of its model are unsound",
                            svo_world_path(world));
    import->extension = fields[EXTENSION];
    import->options = engine_options_from(&def);
    return read_file(world, ENGINE_BLOCKS_BLOB, &import->options.blocks, error) &&
           read_file(world, ENGINE_COLORS_BLOB, &import->options.colors, error);
}

bool engine_pack_import(const EngineImport *import, CoreBytes *packed, CoreError *error) {
    const FormatOptions *options = &import->options;
    const double numbers[FIELD_COUNT] = {[CELLS] = options->cells,
                                         [FILL] = options->fill,
                                         [HEIGHTS] = options->heights,
                                         [HEIGHT_SCALE] = options->height_scale};
    const char *fields[FIELD_COUNT] = {import->extension, options->textures};
    char digits[FIELD_COUNT][32] = {0};
    size_t size = 0;
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (numbers[i] != 0) (void)core_snprintf(digits[i], sizeof digits[i], "%.17g", numbers[i]);
        if (!fields[i]) fields[i] = digits[i];
        size += strlen(fields[i]) + 1;
    }
    *packed = (CoreBytes){0};
    if (size == FIELD_COUNT) return true;
    if (!core_bytes_create(packed, size, error)) return false;
    for (size_t at = 0, i = 0; i < FIELD_COUNT; at += strlen(fields[i++]) + 1)
        memcpy(packed->bytes + at, fields[i], strlen(fields[i]) + 1);
    return true;
}

void engine_import_free(EngineImport *import) {
    core_bytes_free(&import->options.blocks.contents);
    core_bytes_free(&import->options.colors.contents);
    core_bytes_free(&import->saved);
    *import = (EngineImport){0};
}
