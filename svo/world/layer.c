#include "svo/world/layer.h"

#include "core/cells/optics.h"
#include "svo/world/internal.h"
#include <stdlib.h>

struct SvoWorldLayer {
    SvoWorld *world;
    const CorePalette *palette;
    char *name;
    _Atomic uint16_t name_number; // 0 until the first write: a level only visited leaves no trace.
    // 0 where there is none. Of full size, so that they never move under a reader.
    _Atomic CoreMaterialId ids[CORE_MAX_MATERIALS];
    _Atomic uint16_t numbers[CORE_MAX_MATERIALS];
};

// The version that wrote format 1 folded a model's optics into its transparency and shine. An edit
// in one of those materials must still be of a piece with the cells round it.
static CoreMaterialId find_unfolded(const CorePalette *palette, const CoreMaterial *saved) {
    if (saved->name[0] || saved->transparency + saved->shine == 0) return CORE_AIR;
    for (uint32_t id = 1; id < palette->count; id++) {
        const CoreMaterial *own = &palette->materials[id];
        if (!own->name[0] && own->color == saved->color && own->liquid == saved->liquid &&
            own->variation == saved->variation && (own->glow == saved->glow || own->cloud) &&
            (fabsf(core_plain_transparency(own) - saved->transparency) < 1e-6f ||
             (own->transparency == saved->transparency && !own->cloud)) &&
            fabsf(core_plain_shine(own) - saved->shine) < 1e-6f)
            return (CoreMaterialId)id;
    }
    return CORE_AIR;
}

static bool match_materials(SvoWorldLayer *layer, CorePalette *palette, CoreError *error) {
    SvoCatalog *catalog = &layer->world->catalog;
    for (int number = 1; number <= catalog->material_count; number++) {
        const CoreMaterial *saved = &catalog->materials[number - 1];
        CoreMaterialId id = core_palette_find_named(palette, saved->name);
        if (id == CORE_AIR && layer->world->was_format_1) id = find_unfolded(palette, saved);
        if (!(id ? core_palette_pose(palette, id, saved->pose, &id, error)
                 : core_palette_add(palette, saved, &id, error)))
            return false;
        svo_catalog_update_material(catalog, (uint16_t)number, core_palette_get(palette, id));
        layer->ids[number] = id;
        layer->numbers[id] = (uint16_t)number;
    }
    return true;
}

CoreMaterial *svo_world_copy_materials(SvoWorld *world, int *count) {
    core_mutex_lock(&world->stage_lock);
    *count = world->catalog.material_count;
    CoreMaterial *copy = malloc(((size_t)*count + 1) * sizeof *copy);
    for (int i = 0; copy && i < *count; i++) copy[i] = world->catalog.materials[i];
    core_mutex_unlock(&world->stage_lock);
    return copy;
}

SvoWorldLayer *svo_world_layer_open(SvoWorld *world, const char *name, CorePalette *palette,
                                    CoreError *error) {
    SvoWorldLayer *layer = calloc(1, sizeof *layer);
    if (layer) layer->name = strdup(name);
    if (!layer || !layer->name) {
        core_fail_out_of_memory(error);
        free(layer);
        return NULL;
    }
    layer->world = world;
    layer->palette = palette;
    core_mutex_lock(&world->stage_lock);
    layer->name_number = svo_catalog_find_name(&world->catalog, name);
    bool is_matched = match_materials(layer, palette, error);
    core_mutex_unlock(&world->stage_lock);
    if (is_matched) return layer;
    svo_world_blame(world, error);
    svo_world_layer_close(layer);
    return NULL;
}

void svo_world_layer_close(SvoWorldLayer *layer) {
    if (!layer) return;
    free(layer->name);
    free(layer);
}

bool svo_world_layer_is_same(const SvoWorldLayer *a, const SvoWorldLayer *b) {
    return strcmp(a->name, b->name) == 0;
}

static bool read_page(void *self, SvoPageKey key, CoreBytes *page, CoreError *error) {
    SvoWorldLayer *layer = self;
    uint16_t name = layer->name_number;
    *page = (CoreBytes){0};
    return !name || svo_world_read_record(layer->world, svo_record_key(name, key), page, error);
}

static bool write_page(void *self, SvoPageKey key, const uint8_t *bytes, size_t size,
                       CoreError *error) {
    SvoWorldLayer *layer = self;
    uint16_t name = layer->name_number;
    if (!name && size == 0) return true;
    if (!name && !svo_world_number_name(layer->world, layer->name, &name, error)) return false;
    layer->name_number = name;
    return svo_world_write_record(layer->world, svo_record_key(name, key), bytes, size, error);
}

static bool number_material(void *self, CoreMaterialId material, uint16_t *number,
                            CoreError *error) {
    SvoWorldLayer *layer = self;
    material = core_material_loose(layer->palette, material);
    *number = layer->numbers[material];
    if (*number || material == CORE_AIR) return true;
    SvoWorld *world = layer->world;
    core_mutex_lock(&world->stage_lock);
    bool is_added = svo_catalog_add_material(
        &world->catalog, core_palette_get(layer->palette, material), number, error);
    core_mutex_unlock(&world->stage_lock);
    if (!is_added) return svo_world_blame(world, error);
    layer->ids[*number] = material;
    layer->numbers[material] = *number;
    return true;
}

static bool find_material(void *self, uint16_t number, CoreMaterialId *material) {
    SvoWorldLayer *layer = self;
    *material = layer->ids[number];
    return *material != CORE_AIR || number == 0;
}

SvoPageStore svo_world_layer_store(SvoWorldLayer *layer) {
    return (SvoPageStore){layer, read_page, write_page, number_material, find_material};
}
