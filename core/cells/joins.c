#include "core/cells/joins.h"

#include <stdlib.h>

const CoreCell core_turn_steps[CORE_TURNS] = {{{0, 0, -1}}, {{1, 0, 0}}, {{0, 0, 1}}, {{-1, 0, 0}}};
static const int faces_looking_back[CORE_TURNS] = {5, 0, 4, 1};

// Has it a thin upright or rail in the middle of that side, as a gate has, where a top rail ends?
static bool has_post(const CoreGeometry *geometry, int face) {
    const int axis = face / 2, across = 2 - axis;
    for (const CorePiece *piece = geometry->pieces; piece < geometry->pieces + geometry->count;
         piece++)
        if ((face & 1 ? piece->high[axis] == 1 : piece->low[axis] == 0) && piece->low[1] <= 0.75f &&
            piece->high[1] > 0.875f && piece->low[across] + piece->high[across] == 1 &&
            piece->low[across] >= 0.375f)
            return true;
    return false;
}

// Fences and panes join their own kind and walls. All join a side that is whole, and all but panes
// a model's post.
static bool is_joined(const CorePalette *palette, CoreShapeKind kind, CoreMaterialId id, int turn) {
    const CoreMaterial *neighbour = &palette->materials[id];
    const CoreVariant *variant = &palette->variants[id];
    if (id == CORE_AIR || neighbour->liquid || neighbour->cloud) return false;
    if (variant->first_joined)
        return neighbour->shape.kind == kind || kind == CORE_SHAPE_WALL ||
               neighbour->shape.kind == CORE_SHAPE_WALL;
    const int face = faces_looking_back[turn];
    return !variant->geometry || variant->geometry->covers >> face & 1 ||
           (kind != CORE_SHAPE_PANE && neighbour->shape.kind == CORE_SHAPE_MODEL &&
            has_post(variant->geometry, face));
}

CoreMaterialId core_material_joined(const CorePalette *palette, CoreMaterialId id,
                                    const CoreMaterialId neighbours[CORE_TURNS]) {
    if (!palette->has_joins || !palette->variants[id].first_joined) return id;
    unsigned joins = 0;
    for (int turn = 0; turn < CORE_TURNS; turn++)
        if (is_joined(palette, palette->materials[id].shape.kind, neighbours[turn], turn))
            joins |= 1U << turn;
    return (CoreMaterialId)(palette->variants[id].first_joined + joins);
}

typedef struct {
    const CoreSource *loose;
    void *reader;
} Reader;

static void *open_reader(const void *self) {
    const CoreSource *loose = self;
    Reader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    *reader = (Reader){loose, loose->type->open_reader(loose->self)};
    if (reader->reader) return reader;
    free(reader);
    return NULL;
}

static void close_reader(void *context) {
    Reader *reader = context;
    reader->loose->type->close_reader(reader->reader);
    free(reader);
}

// `block` holds the cell, or is NULL.
static CoreMaterialId join(const Reader *reader, const CoreBlock *block, CoreCell cell,
                           CoreMaterialId id) {
    const CoreBox held = core_box_cube(core_cell_align(cell, CORE_BLOCK_LEVEL), CORE_BLOCK_LEVEL);
    CoreMaterialId neighbours[CORE_TURNS] = {0};
    for (int turn = 0; turn < CORE_TURNS; turn++) {
        const CoreCell beside = core_cell_add(cell, core_turn_steps[turn]);
        if (block && core_box_contains(held, beside))
            neighbours[turn] = block->cells[core_block_index_of(beside)];
        else if (core_box_contains(core_box_world(), beside))
            neighbours[turn] = reader->loose->type->cell(reader->reader, beside);
    }
    return core_material_joined(reader->loose->palette, id, neighbours);
}

static CoreMaterialId read_cell(void *context, CoreCell cell) {
    const Reader *reader = context;
    const CorePalette *palette = reader->loose->palette;
    const CoreMaterialId id = reader->loose->type->cell(reader->reader, cell);
    return palette->has_joins && palette->variants[id].first_joined ? join(reader, NULL, cell, id)
                                                                    : id;
}

static void read_block(void *context, CoreCell origin, int detail, CoreBlock *block) {
    const Reader *reader = context;
    const CorePalette *palette = reader->loose->palette;
    reader->loose->type->block(reader->reader, origin, detail, block);
    if (!(detail > 0 ? palette->has_shapes : palette->has_joins)) return;
    for (int index = 0; index < CORE_BLOCK_CELLS; index++) {
        const CoreVariant *variant = &palette->variants[block->cells[index]];
        if (detail > 0) {
            block->cells[index] = variant->cube;
        } else if (variant->first_joined) {
            const int side = CORE_BLOCK_SIDE;
            const CoreCell own = core_cell(index % side, index / side / side, index / side % side);
            block->cells[index] = join(reader, block, core_cell_add(origin, own), variant->loose);
        }
    }
}

static CoreBound bound(void *context, CoreCell origin, int level, int coarsest) {
    const Reader *reader = context;
    CoreBound found = reader->loose->type->bound(reader->reader, origin, level, coarsest);
    if (!core_geometry_of(reader->loose->palette, found.fill)) return found;
    return (CoreBound){.box = core_box_align(found.box, coarsest)};
}

static void sound(void *context, CoreCell origin, int detail, CoreSoundings *soundings) {
    const Reader *reader = context;
    reader->loose->sound(reader->reader, origin, detail, soundings);
}

static CoreBox find_lamps(void *context, CoreCell origin, int level) {
    const Reader *reader = context;
    return reader->loose->find_lamps(reader->reader, origin, level);
}

CoreSource core_joined_source(const CoreSource *loose) {
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block, bound};
    CoreSource joined = *loose;
    if (loose->type == &type) return joined;
    joined.type = &type;
    joined.self = loose;
    joined.sound = loose->sound ? sound : NULL;
    joined.find_lamps = loose->find_lamps ? find_lamps : NULL;
    return joined;
}
