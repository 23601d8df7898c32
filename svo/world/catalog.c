#include "svo/world/catalog.h"

#include "core/base/bytes.h"
#include "core/base/list.h"
#include "core/cells/optics.h"
#include "core/math/maths.h"
#include "svo/world/format.h"
#include <stdlib.h>

enum { LOOK_BYTES = 20, OPTICS_BYTES = 12, SHAPE_BYTES = 3, MAX_GLOW = 100 };
enum { IS_LIQUID = 1, IS_CLOUD = 2, HAS_OPTICS = 4, HAS_SHAPE = 8, ALL_FLAGS = 15 };

void svo_catalog_free(SvoCatalog *catalog) {
    for (int i = 0; i < catalog->name_count; i++) free(catalog->names[i]);
    free(catalog->names);
    free(catalog->materials);
    *catalog = (SvoCatalog){0};
}

static bool check_count(uint16_t count, const char *what, CoreError *error) {
    return count < UINT16_MAX || core_fail(error, "a world holds at most %d %s", UINT16_MAX, what);
}

static char *copy_name(const char *name, size_t length, CoreError *error) {
    if (length > SVO_WORLD_MAX_NAME_BYTES) {
        core_fail(error, "a name in a world is at most %d bytes", SVO_WORLD_MAX_NAME_BYTES);
        return NULL;
    }
    char *copy = strndup(name, length);
    if (!copy) core_fail_out_of_memory(error);
    return copy;
}

static bool add_name(SvoCatalog *catalog, const char *name, size_t length, CoreError *error) {
    if (!check_count(catalog->name_count, "levels and files", error)) return false;
    if (!CORE_RESERVE(catalog->names, catalog->name_capacity, catalog->name_count + 1))
        return core_fail_out_of_memory(error);
    catalog->names[catalog->name_count] = copy_name(name, length, error);
    if (!catalog->names[catalog->name_count]) return false;
    catalog->name_count++;
    catalog->is_changed = true;
    return true;
}

uint16_t svo_catalog_find_name(const SvoCatalog *catalog, const char *name) {
    for (int i = 0; i < catalog->name_count; i++)
        if (strcmp(catalog->names[i], name) == 0) return (uint16_t)(i + 1);
    return 0;
}

bool svo_catalog_number_name(SvoCatalog *catalog, const char *name, uint16_t *number,
                             CoreError *error) {
    *number = svo_catalog_find_name(catalog, name);
    if (*number) return true;
    if (!add_name(catalog, name, strlen(name), error)) return false;
    *number = catalog->name_count;
    return true;
}

bool svo_catalog_add_material(SvoCatalog *catalog, const CoreMaterial *material, uint16_t *number,
                              CoreError *error) {
    if (!check_count(catalog->material_count, "materials", error)) return false;
    if (!CORE_RESERVE(catalog->materials, catalog->material_capacity, catalog->material_count + 1))
        return core_fail_out_of_memory(error);
    catalog->materials[catalog->material_count] = *material;
    *number = ++catalog->material_count;
    catalog->is_changed = true;
    return true;
}

static uint8_t *put_shares(uint8_t *at, const float *shares, size_t count) {
    for (size_t i = 0; i < count; i++) at = core_put_big(at, core_float_bits(shares[i]), 4);
    return at;
}

static size_t look_bytes(const CoreMaterial *material) {
    return LOOK_BYTES + (core_material_has_optics(material) ? OPTICS_BYTES : 0U) +
           (core_material_shape_code(material) ? SHAPE_BYTES : 0U);
}

static uint8_t *put_look(uint8_t *at, const CoreMaterial *material) {
    const float shares[] = {material->transparency, material->shine, material->glow,
                            material->variation},
                optics[] = {material->roughness, material->refraction, material->density};
    const bool has_optics = core_material_has_optics(material);
    const uint32_t shape = core_material_shape_code(material);
    const unsigned flags = (material->liquid ? IS_LIQUID : 0U) | (material->cloud ? IS_CLOUD : 0U) |
                           (has_optics ? HAS_OPTICS : 0U) | (shape ? HAS_SHAPE : 0U);
    at = put_shares(core_put_big(at, material->color, 3), shares, CORE_COUNT(shares));
    at = put_shares(core_put_big(at, flags, 1), optics, has_optics ? CORE_COUNT(optics) : 0);
    return shape ? core_put_big(at, shape, SHAPE_BYTES) : at;
}

void svo_catalog_update_material(SvoCatalog *catalog, uint16_t number, const CoreMaterial *look) {
    catalog->is_changed |= !core_materials_look_alike(&catalog->materials[number - 1], look);
    catalog->materials[number - 1] = *look;
}

static uint8_t *put_text(uint8_t *at, const char *text) {
    at = core_put_big(at, strlen(text), 2);
    while (*text) *at++ = (uint8_t)*text++;
    return at;
}

bool svo_catalog_encode(const SvoCatalog *catalog, CoreBytes *record, CoreError *error) {
    size_t size = 2 + 2;
    for (int i = 0; i < catalog->name_count; i++) size += 2 + strlen(catalog->names[i]);
    for (int i = 0; i < catalog->material_count; i++)
        size += 2 + strlen(catalog->materials[i].name) + look_bytes(&catalog->materials[i]);
    if (!core_bytes_create(record, size, error)) return false;
    uint8_t *at = core_put_big(record->bytes, catalog->name_count, 2);
    for (int i = 0; i < catalog->name_count; i++) at = put_text(at, catalog->names[i]);
    at = core_put_big(at, catalog->material_count, 2);
    for (int i = 0; i < catalog->material_count; i++)
        at = put_look(put_text(at, catalog->materials[i].name), &catalog->materials[i]);
    return true;
}

// NULL unless it is there, short enough, and free of zeros.
static const char *take_text(CoreByteReader *reader, size_t limit, size_t *length) {
    *length = core_take_big(reader, 2);
    const char *text = (const char *)core_take_bytes(reader, *length);
    return text && *length <= limit && !memchr(text, 0, *length) ? text : NULL;
}

static float take_float(CoreByteReader *reader) {
    return core_float_from_bits((uint32_t)core_take_big(reader, 4));
}

static bool take_share(CoreByteReader *reader, float high, float *share) {
    *share = take_float(reader);
    return *share >= 0 && *share <= high;
}

static bool take_material(CoreByteReader *reader, CoreMaterial *material) {
    size_t length;
    const char *name = take_text(reader, CORE_MAX_NAME_BYTES - 1, &length);
    if (!name) return false;
    *material = (CoreMaterial){.color = (uint32_t)core_take_big(reader, 3)};
    memcpy(material->name, name, length);
    bool is_sound = take_share(reader, 1, &material->transparency) &&
                    take_share(reader, 1, &material->shine) &&
                    take_share(reader, MAX_GLOW, &material->glow) &&
                    take_share(reader, 1, &material->variation);
    const uint64_t flags = core_take_big(reader, 1);
    material->liquid = flags & IS_LIQUID;
    material->cloud = flags & IS_CLOUD;
    if (flags & HAS_OPTICS) {
        material->roughness = take_float(reader);
        material->refraction = take_float(reader);
        material->density = take_float(reader);
    }
    if (flags & HAS_SHAPE)
        is_sound &=
            core_material_set_shape_code(material, (uint32_t)core_take_big(reader, SHAPE_BYTES));
    return is_sound && flags <= ALL_FLAGS && core_material_optics_are_sound(material);
}

static bool fail_as_malformed(CoreError *error) {
    return core_fail_as(error, VXK_DAMAGED,
                        "is damaged: its list of names and materials is malformed");
}

bool svo_catalog_decode(SvoCatalog *catalog, CoreBytes record, CoreError *error) {
    CoreByteReader reader = {record.bytes, record.size, false};
    for (uint64_t count = core_take_big(&reader, 2); count > 0; count--) {
        size_t length;
        const char *name = take_text(&reader, SVO_WORLD_MAX_NAME_BYTES, &length);
        if (!name) return fail_as_malformed(error);
        if (!add_name(catalog, name, length, error)) return false;
    }
    for (uint64_t count = core_take_big(&reader, 2); count > 0; count--) {
        CoreMaterial material;
        uint16_t number;
        if (!take_material(&reader, &material)) return fail_as_malformed(error);
        if (!svo_catalog_add_material(catalog, &material, &number, error)) return false;
    }
    catalog->is_changed = false;
    return (!reader.has_run_out && reader.left == 0) || fail_as_malformed(error);
}
