#include "app/editor/material_bar.h"

#include "core/base/list.h"

#include <stdlib.h>

// Rows of ten: bright, building, pale and dark.
static const uint32_t colors[] = {
    0xd9372b, 0xf08424, 0xf5cf33, 0x7cc23c, 0x27994f, 0x25b5b0, 0x2f7fe0, 0x4a45c4,
    0x9448c9, 0xe85fa5, 0xf5f3ee, 0xc4c4c4, 0x8c8f94, 0x55585e, 0x1f2024, 0xe3d2a2,
    0xc49a5e, 0x8a5a32, 0x54361f, 0xa8503a, 0xf5a9a0, 0xfac99a, 0xfaeea5, 0xc5e8a0,
    0x9bd9b0, 0xa3e3e0, 0xa6cbf5, 0xb3b0ed, 0xd4b0eb, 0xf7bcd9, 0x7a1c18, 0x8f4710,
    0x8f7616, 0x456e1e, 0x14522b, 0x125e5c, 0x18417a, 0x26236b, 0x50246e, 0x822c59,
};

void app_bar_free(AppMaterialBar *bar) {
    free(bar->materials);
    *bar = (AppMaterialBar){0};
}

static bool append(AppMaterialBar *bar, const CoreMaterial *material, CoreError *error) {
    if (!CORE_RESERVE(bar->materials, bar->capacity, bar->count + 1))
        return core_fail_out_of_memory(error);
    bar->materials[bar->count++] = *material;
    return true;
}

// A Voxel is known by its name, whatever a reload has made of it. -1 if it is absent.
static int find(const AppMaterialBar *bar, const CoreMaterial *material) {
    for (int i = 0; i < bar->count; i++)
        if (strcmp(bar->materials[i].name, material->name) == 0 &&
            (material->name[0] || core_materials_look_alike(&bar->materials[i], material)))
            return i;
    return -1;
}

bool app_bar_choose(AppMaterialBar *bar, const CoreMaterial *material, CoreError *error) {
    int index = find(bar, material);
    if (index < 0 && !append(bar, material, error)) return false;
    bar->chosen = index < 0 ? bar->count - 1 : index;
    return true;
}

static bool append_all(AppMaterialBar *bar, const EngineScene *scene, CoreError *error) {
    const CorePalette *palette = engine_scene_source(scene).palette;
    for (int i = 0; i < engine_scene_voxel_count(scene); i++) {
        CoreMaterialId id = engine_scene_voxel(scene, i);
        if (id != CORE_AIR && !append(bar, core_palette_get(palette, id), error)) return false;
    }
    for (uint32_t id = 1; engine_scene_model(scene) && id < palette->count; id++)
        if (palette->variants[id].base == id &&
            !app_bar_choose(bar, &palette->materials[id], error))
            return false;
    for (size_t i = 0; i < CORE_COUNT(colors); i++)
        if (!app_bar_choose(bar, &(CoreMaterial){.color = colors[i]}, error)) return false;
    bar->chosen = 0;
    return true;
}

bool app_bar_fill(AppMaterialBar *bar, const EngineScene *scene, CoreError *error) {
    AppMaterialBar old = *bar;
    *bar = (AppMaterialBar){0};
    bool is_done = append_all(bar, scene, error);
    if (is_done && old.count > 0) bar->chosen = core_max(find(bar, &old.materials[old.chosen]), 0);
    app_bar_free(&old);
    return is_done;
}

void app_bar_choose_slot(AppMaterialBar *bar, int slot) {
    int index = bar->chosen - bar->chosen % APP_BAR_SLOTS + slot;
    if (index < bar->count) bar->chosen = index;
}

void app_bar_move(AppMaterialBar *bar, int slots) {
    bar->chosen = (bar->chosen + slots % bar->count + bar->count) % bar->count;
}

int app_bar_page_count(const AppMaterialBar *bar) { return (bar->count - 1) / APP_BAR_SLOTS + 1; }

void app_bar_turn_page(AppMaterialBar *bar, int pages) {
    int slots = app_bar_page_count(bar) * APP_BAR_SLOTS;
    int index = (bar->chosen + pages * APP_BAR_SLOTS % slots + slots) % slots;
    bar->chosen = core_min(index, bar->count - 1);
}
