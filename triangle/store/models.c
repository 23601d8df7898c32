#include "triangle/store/models.h"

#include "core/base/list.h"
#include "triangle/store/pack.h"
#include "triangle/store/panels.h"

#include <stdlib.h>
#include <xxhash.h>

enum { FRAMES_KEPT = 120 };

void triangle_models_start_frame(TriangleModels *models) {
    models->frame++;
    for (size_t i = models->count; i-- > 0;) {
        if (models->frame - models->all[i].last_frame <= FRAMES_KEPT) continue;
        triangle_words_free(&models->all[i].words);
        models->all[i] = models->all[--models->count];
    }
}

static bool add_face(TrianglePack *pack, CoreCell cell, int face, CoreMaterialId material) {
    static const int corners[2][3] = {{0, 1, 3}, {0, 3, 2}}; // Bit 0 is along u, and bit 1 along v.
    int axis = face / 2, is_up = face % 2;
    for (int half = 0; half < 2; half++) {
        MeshFacet facet = {.material = material};
        for (int i = 0; i < 3; i++) {
            int corner = corners[half][is_up ? i : 2 - i];
            CoreCell point = cell;
            point.at[axis] += is_up;
            point.at[(axis + 1) % 3] += corner & 1;
            point.at[(axis + 2) % 3] += corner >> 1;
            for (int j = 0; j < 3; j++) facet.corners[i][j] = (int16_t)point.at[j];
        }
        uint32_t *words = triangle_pack_grow(pack, TRIANGLE_FACET_WORDS);
        if (!words) return false;
        triangle_pack_facet(words, &facet);
    }
    return true;
}

typedef struct {
    const CorePalette *palette;
    const CoreGrid *grid;
    MeshShapes *shaped;
    TrianglePack pack;
} Mesher;

static bool add_cell(Mesher *mesher, CoreCell cell) {
    const CoreMaterialId material = core_grid_get(mesher->grid, cell);
    if (material == CORE_AIR) return true;
    CoreMaterialId beside[MESH_FACES];
    for (int face = 0; face < MESH_FACES; face++)
        beside[face] = core_grid_get(mesher->grid, mesh_cell_across(cell, face));
    if (core_geometry_of(mesher->palette, material))
        return mesh_shapes_add(mesher->shaped, mesher->palette, material, cell, beside);
    for (int face = 0; face < MESH_FACES; face++)
        if ((beside[face] == CORE_AIR || core_geometry_of(mesher->palette, beside[face])) &&
            !add_face(&mesher->pack, cell, face, material))
            return false;
    return true;
}

static bool add_panels(Mesher *mesher) {
    const size_t count = (size_t)mesher->shaped->panels.count;
    uint32_t *heads = triangle_pack_grow(&mesher->pack, count * TRIANGLE_PANEL_WORDS);
    for (size_t i = 0; heads && i < count; i++)
        triangle_pack_panel(heads + i * TRIANGLE_RECORD_WORDS, count, mesher->palette,
                            &mesher->shaped->panels.at[i], false);
    return heads != NULL;
}

// Faces are not merged. Models are small, and unmerged faces meet at corners, with no cracks.
static bool mesh(TriangleModel *model, Mesher *mesher) {
    const CoreBox box = mesher->grid->box;
    TrianglePack *pack = &mesher->pack;
    bool is_meshed = true;
    mesher->shaped->panels.count = 0;
    for (int32_t y = 0; y < core_min(box.high.y, INT16_MAX); y++)
        for (int32_t z = 0; z < core_min(box.high.z, INT16_MAX); z++)
            for (int32_t x = 0; x < core_min(box.high.x, INT16_MAX) && is_meshed; x++)
                is_meshed = add_cell(mesher, core_cell(x, y, z));
    model->facet_count = (int)(pack->count / TRIANGLE_FACET_WORDS);
    model->panel_count = mesher->shaped->panels.count;
    is_meshed = is_meshed && add_panels(mesher);
    if (is_meshed && pack->count) triangle_words_fill(&model->words, pack->words, pack->count);
    free(pack->words);
    return is_meshed;
}

static TriangleModel *add_model(TriangleModels *models, const CorePalette *palette,
                                const CoreGrid *grid, uint64_t hash) {
    if (!CORE_RESERVE(models->all, models->capacity, models->count + 1)) return NULL;
    models->all[models->count] = (TriangleModel){.hash = hash};
    Mesher mesher = {palette, grid, .shaped = &models->shaped};
    return mesh(&models->all[models->count], &mesher) ? &models->all[models->count++] : NULL;
}

const TriangleModel *triangle_models_get(TriangleModels *models, const CorePalette *palette,
                                         const CoreGrid *grid) {
    for (size_t i = 0; i < models->count; i++)
        if (models->all[i].grid == grid && models->all[i].last_frame == models->frame)
            return &models->all[i];
    uint64_t hash =
        XXH3_64bits_withSeed(grid->cells, (size_t)core_box_volume(grid->box) * sizeof *grid->cells,
                             XXH3_64bits(&grid->box, sizeof grid->box));
    size_t index = 0;
    while (index < models->count && models->all[index].hash != hash) index++;
    TriangleModel *model =
        index < models->count ? &models->all[index] : add_model(models, palette, grid, hash);
    if (!model) return NULL;
    model->grid = grid;
    model->last_frame = models->frame;
    return model;
}

void triangle_models_free(TriangleModels *models) {
    for (size_t i = 0; i < models->count; i++) triangle_words_free(&models->all[i].words);
    mesh_shapes_free(&models->shaped);
    free(models->all);
    *models = (TriangleModels){0};
}
