#include "game/replica/forms/cells.h"

#include "svo/edits/layer.h"
#include "svo/world/catalog.h"

#include <stdlib.h>

enum { UNTOUCHED_CODE, AIR_CODE, FIRST_MATERIAL_CODE };
// A piece starts where the last one ended along x; is one cell; one row; of the last one's
// material.
enum { GOES_ON = 1, IS_CELL = 2, IS_ROW = 4, IS_ALIKE = 8, ALL_FLAGS = 15 };
enum { EXACTLY_HOT_CELLS = 4 }; // A guest predicts blows on single cells, but not blasts.

void game_free_materials(GameMaterials *materials) {
    free(materials->at);
    free(materials->numbers);
    *materials = (GameMaterials){0};
}

static int number_material(GameArchive *archive, GameMaterials *materials, CoreMaterialId id) {
    if (!materials->numbers) materials->numbers = calloc(CORE_MAX_MATERIALS, sizeof(uint16_t));
    if (!game_archive_has_memory(archive, materials->numbers != NULL) || !materials->numbers)
        return 0;
    if (!materials->numbers[id] && game_archive_has_memory(archive, CORE_APPEND(*materials, id)))
        materials->numbers[id] = (uint16_t)materials->count;
    return materials->numbers[id] - 1;
}

SvoState game_archive_material(GameArchive *archive, GameMaterials *materials, SvoState state) {
    if (!archive->is_reading) {
        game_put_number(archive,
                        state == SVO_UNTOUCHED ? UNTOUCHED_CODE
                        : state == CORE_AIR
                            ? AIR_CODE
                            : FIRST_MATERIAL_CODE + number_material(archive, materials, state));
        return state;
    }
    const int64_t code = game_take_number(archive, 0, FIRST_MATERIAL_CODE + materials->count - 1);
    if (code >= FIRST_MATERIAL_CODE) return materials->at[code - FIRST_MATERIAL_CODE];
    return code == AIR_CODE ? CORE_AIR : SVO_UNTOUCHED;
}

// In the form that a world keeps them in.
void game_write_materials(GameArchive *archive, const GameMaterials *materials, int first) {
    const CorePalette *palette = archive->game->options.palette;
    SvoCatalog catalog = {0};
    CoreBytes bytes = {0};
    CoreError error;
    bool is_listed = true;
    for (int i = first; is_listed && i < materials->count; i++)
        is_listed = svo_catalog_add_material(&catalog, core_palette_get(palette, materials->at[i]),
                                             &(uint16_t){0}, &error);
    if (game_archive_has_memory(archive, is_listed && svo_catalog_encode(&catalog, &bytes, &error)))
        game_archive_run(archive, bytes, INT32_MAX);
    core_bytes_free(&bytes);
    svo_catalog_free(&catalog);
}

void game_read_materials(GameArchive *archive, GameMaterials *materials) {
    CorePalette *palette = archive->game->options.palette;
    const CoreBytes bytes = game_archive_run(archive, (CoreBytes){0}, INT32_MAX);
    SvoCatalog catalog = {0};
    CoreError error;
    game_archive_require(archive,
                         svo_catalog_decode(&catalog, bytes, &error) &&
                             materials->count + catalog.material_count < CORE_MAX_MATERIALS,
                         "its materials are malformed");
    for (int i = 0; i < catalog.material_count && !archive->fault.status; i++) {
        const CoreMaterial *material = &catalog.materials[i];
        CoreMaterialId id = core_palette_find_named(palette, material->name);
        const bool is_added = id ? core_palette_pose(palette, id, material->pose, &id, &error)
                                 : core_palette_add(palette, material, &id, &error);
        game_archive_require(archive, is_added && id != SVO_UNTOUCHED, "it has too many materials");
        if (!archive->fault.status) game_archive_has_memory(archive, CORE_APPEND(*materials, id));
    }
    svo_catalog_free(&catalog);
}

void game_archive_cube(GameArchive *archive, SvoPageKey *cube) {
    const int level = cube->level =
        core_max((int)game_archive_integer(archive, cube->level, SVO_TILE_LEVEL, CORE_WORLD_LEVEL),
                 SVO_TILE_LEVEL);
    if (level == CORE_WORLD_LEVEL) {
        *cube = svo_world_cube();
        return;
    }
    for (int axis = 0; axis < 3; axis++)
        cube->origin.at[axis] =
            (int32_t)game_archive_integer(archive, cube->origin.at[axis] >> level,
                                          CORE_WORLD_MIN >> level, CORE_WORLD_MAX >> level) *
            (1 << level);
}

// From `low` to `high`, both included, as its distance from `from`.
static int32_t archive_coordinate(GameArchive *archive, int32_t value, int32_t from, int32_t low,
                                  int32_t high) {
    const int64_t gap = game_archive_integer(archive, (int64_t)value - from, (int64_t)low - from,
                                             (int64_t)high - from);
    return archive->fault.status ? low : (int32_t)(from + gap);
}

static int flags_of(SvoPiece piece, SvoPiece last) {
    const CoreBox box = piece.box;
    const bool is_row = box.high.y == box.low.y + 1 && box.high.z == box.low.z + 1;
    return core_cell_equal(box.low, core_cell(last.box.high.x, last.box.low.y, last.box.low.z)) *
               GOES_ON +
           (is_row && box.high.x == box.low.x + 1) * IS_CELL + is_row * IS_ROW +
           (piece.state == last.state) * IS_ALIKE;
}

static SvoPiece archive_piece(GameArchive *archive, GameMaterials *materials, CoreBox within,
                              SvoPiece piece, SvoPiece last) {
    const int64_t flags = game_archive_integer(
        archive, archive->is_reading ? 0 : flags_of(piece, last), 0, ALL_FLAGS);
    CoreCell *low = &piece.box.low, *high = &piece.box.high;
    if (flags & GOES_ON) *low = core_cell(last.box.high.x, last.box.low.y, last.box.low.z);
    for (int axis = 0; axis < 3 && !(flags & GOES_ON); axis++)
        low->at[axis] = archive_coordinate(archive, low->at[axis], last.box.low.at[axis],
                                           within.low.at[axis], within.high.at[axis] - 1);
    game_archive_require(archive, core_box_contains(within, *low), "an edit is out of its place");
    for (int axis = 0; axis < 3; axis++) {
        const int32_t least = low->at[axis] + 1;
        high->at[axis] =
            flags & (axis ? IS_CELL | IS_ROW : IS_CELL)
                ? least
                : archive_coordinate(archive, high->at[axis], least, least, within.high.at[axis]);
    }
    piece.state =
        flags & IS_ALIKE ? last.state : game_archive_material(archive, materials, piece.state);
    return piece;
}

void game_archive_pieces(GameArchive *archive, GameMaterials *materials, CoreBox box,
                         SvoPieces *pieces) {
    const int count = game_archive_count(archive, pieces->count, GAME_MAX_PIECES);
    SvoPiece last = {{box.low, box.low}, CORE_AIR};
    if (archive->is_reading) pieces->count = 0;
    for (int i = 0; i < count && !archive->fault.status; i++) {
        last = archive_piece(archive, materials, box, archive->is_reading ? last : pieces->at[i],
                             last);
        if (archive->is_reading) game_archive_has_memory(archive, CORE_APPEND(*pieces, last));
    }
}

void game_archive_box(GameArchive *archive, CoreBox *box) {
    game_archive_cell_near_world(archive, &box->low, 0);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t least = box->low.at[axis] + 1;
        box->high.at[axis] =
            archive_coordinate(archive, box->high.at[axis], least, least, CORE_WORLD_MAX + 1);
    }
}

static void archive_hot_cell(GameArchive *archive, SvoHotCell *cell, SvoHotCell last) {
    SvoWarmth *warmth = &cell->warmth;
    cell->index =
        (uint16_t)archive_coordinate(archive, cell->index, last.index, 0, CORE_BLOCK_CELLS - 1);
    warmth->heat = game_archive_short_real(archive, warmth->heat, 1);
    warmth->duration = game_archive_short_real(archive, warmth->duration, 0x1p60);
    const int64_t from = last.warmth.since;
    warmth->since =
        from + game_archive_integer(archive, warmth->since - from, -from, INT64_MAX / 4 - from);
    game_archive_flag(archive, &warmth->is_cracked);
    game_archive_require(archive, warmth->heat > 0 && warmth->duration > 0, "a hot cell is cold");
}

bool game_write_heat(GameArchive *archive, const SvoHotBrick *brick, int64_t since) {
    int count = 0;
    for (int i = 0; i < brick->count; i++) count += brick->cells[i].warmth.since >= since;
    if (count == 0) return false;
    game_put_number(archive, GAME_RECORD_HEAT);
    game_archive_cube(archive, &(SvoPageKey){CORE_BLOCK_LEVEL, brick->origin});
    game_put_number(archive, count);
    SvoHotCell last = {0};
    for (int i = 0; i < brick->count; i++) {
        SvoHotCell cell = brick->cells[i];
        if (cell.warmth.since < since) continue;
        if (count > EXACTLY_HOT_CELLS) cell.warmth.heat = ceil(cell.warmth.heat * 32) / 32;
        archive_hot_cell(archive, &cell, last);
        last = cell;
    }
    return true;
}

void game_read_heat(GameArchive *archive, CoreCell *origin, SvoHotCell cells[CORE_BLOCK_CELLS],
                    int *count) {
    SvoPageKey cube = {0};
    game_archive_cube(archive, &cube);
    game_archive_require(archive, cube.level == CORE_BLOCK_LEVEL, "heat is not of a brick");
    *origin = cube.origin;
    *count = game_archive_count(archive, 0, CORE_BLOCK_CELLS);
    for (int i = 0; i < *count; i++) {
        cells[i] = (SvoHotCell){0};
        archive_hot_cell(archive, &cells[i], i ? cells[i - 1] : (SvoHotCell){0});
    }
    if (archive->fault.status) *count = 0;
}
