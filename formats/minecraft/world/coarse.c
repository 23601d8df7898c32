#include "formats/minecraft/world/coarse.h"

#include <stdlib.h>

#define SLIGHT_VOLUME 0.1F // Just under that of the thinnest snow.

// All the coarse blocks over one square, since they are made from the same chunks.
typedef struct {
    int32_t first_layer; // Its height, in coarse cells.
    int layer_count;
    CoreSoundings soundings;
    CoreMaterialId cells[]; // FORMAT_COLUMNS a layer.
} Stack;

CoreMaterialId format_seen_from_afar(const CorePalette *palette, CoreMaterialId id) {
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    if (!geometry) return id;
    for (int i = 0; geometry->has_own_materials && i < geometry->count; i++)
        if (palette->materials[geometry->pieces[i].material].liquid)
            return geometry->pieces[i].material;
    return geometry->volume >= SLIGHT_VOLUME ? id : CORE_AIR;
}

// One section, as it is made coarse.
typedef struct {
    const FormatSection *section;
    int side; // Of a coarse cell, or of the section if that is less.
    CoreMaterialId ids[FORMAT_MOST_SECTION_IDS]; // From afar.
    bool is_expanded;                            // Most sections are rock, and never need to be.
    CoreBlock cells;
} Sampler;

// These give the place of the cell that stands for the cube from `corner`, or -1.
static int search_middle(const Sampler *sampler, int corner) {
    const int half = sampler->side / 2, foot = corner + core_block_index(half, 0, half);
    for (int cell = foot + core_block_index(0, sampler->side - 1, 0); cell >= foot;
         cell -= FORMAT_COLUMNS)
        if (sampler->ids[format_section_index(sampler->section, (unsigned)cell)]) return cell;
    return -1;
}

static inline __attribute__((always_inline)) int search_cube(const CoreMaterialId *cells,
                                                             int corner, int side) {
    for (int y = side - 1; y >= 0; y--)
        for (int z = 0; z < side; z++) {
            const int row = corner + core_block_index(0, y, z);
            if (memcmp(cells + row, (const CoreMaterialId[CORE_BLOCK_SIDE]){0},
                       (size_t)side * sizeof *cells) == 0)
                continue;
            for (int cell = row;; cell++)
                if (cells[cell]) return cell;
        }
    return -1;
}

static int search_all(Sampler *sampler, int corner) {
    if (!sampler->is_expanded)
        format_section_expand(sampler->section, sampler->ids, &sampler->cells);
    sampler->is_expanded = true;
    const CoreMaterialId *cells = sampler->cells.cells;
    return sampler->side == 2   ? search_cube(cells, corner, 2)
           : sampler->side == 4 ? search_cube(cells, corner, 4)
           : sampler->side == 8 ? search_cube(cells, corner, 8)
                                : search_cube(cells, corner, CORE_BLOCK_SIDE);
}

// `to` is the stack's cell for the section's corner. Air leaves a cell as it is.
static void paint_section(const FormatStore *store, Sampler *sampler, CoreMaterialId *to) {
    const FormatSection *section = sampler->section;
    for (int i = 0; i < section->id_count; i++)
        sampler->ids[i] = format_seen_from_afar(store->palette, section->ids[i]);
    sampler->is_expanded = false;
    const int side = sampler->side, count = CORE_BLOCK_SIDE / side;
    for (int y = 0; y < count; y++)
        for (int z = 0; z < count; z++)
            for (int x = 0; x < count; x++) {
                const int index = core_block_index(x, y, z);
                int cell = search_middle(sampler, index * side);
                if (cell < 0) cell = search_all(sampler, index * side);
                if (cell < 0) continue;
                CoreMaterialId id = section->ids[format_section_index(section, (unsigned)cell)];
                if (section->biomes) id = format_section_tint(section, store->blocks, cell, id);
                to[index] = format_seen_from_afar(store->palette, id);
            }
}

// Of the liquid that lies open to the sky. What has none may yet have some under a roof.
static uint8_t sound_column(const CorePalette *palette, const FormatChunk *chunk, int32_t x,
                            int32_t z) {
    int depth = 0;
    for (int32_t y = chunk->high_y - 1; y >= chunk->low_y && depth < CORE_DEEPEST_SOUNDING; y--) {
        const FormatSection *section = format_chunk_section(chunk, y);
        const unsigned cell = (unsigned)core_block_index_of(core_cell(x, y, z));
        const CoreMaterialId id =
            section
                ? format_seen_from_afar(palette, section->ids[format_section_index(section, cell)])
                : CORE_AIR;
        if (palette->materials[id].liquid)
            depth++;
        else if (id != CORE_AIR)
            break;
    }
    return depth ? (uint8_t)depth : CORE_UNSOUNDED;
}

static void sound_chunk(const CorePalette *palette, const FormatChunk *chunk, int side,
                        uint8_t *depths) {
    for (int z = 0; z < CORE_BLOCK_SIDE / side; z++)
        for (int x = 0; x < CORE_BLOCK_SIDE / side; x++)
            depths[core_block_index(x, 0, z)] =
                sound_column(palette, chunk, x * side + side / 2, z * side + side / 2);
}

// Gives how many of the stack's layers it reaches.
static int paint_chunk(const FormatStore *store, const FormatChunk *chunk, int detail, int column,
                       Sampler *sampler, Stack *stack) {
    const int layers = CORE_BLOCK_SIDE / sampler->side;
    if (chunk) sound_chunk(store->palette, chunk, sampler->side, &stack->soundings.depths[column]);
    int end = 0;
    for (int i = 0; chunk && i < chunk->section_count; i++) {
        const int layer =
            ((chunk->first_section + i) * CORE_BLOCK_SIDE >> detail) - stack->first_layer;
        sampler->section = &chunk->sections[i];
        if (!sampler->section->ids || layer < 0 || layer + layers > stack->layer_count) continue;
        paint_section(store, sampler, &stack->cells[layer * FORMAT_COLUMNS + column]);
        end = layer + layers;
    }
    return end;
}

// Of a square of them: the middle one, unless that is not stored.
static const FormatChunk *choose_chunk(FormatStoreReader *reader, CoreCell corner, int side) {
    FormatRegions *regions = &reader->store->regions;
    const CoreBox square = {corner, core_cell_add(corner, core_cell(side, 1, side))};
    CoreCell chunk = core_cell_add(corner, core_cell(side / 2, 0, side / 2));
    return format_regions_find(regions, chunk) ||
                   (side > 1 && format_regions_pick(regions, square, &chunk))
               ? format_store_chunk(reader, chunk)
               : NULL;
}

static size_t bytes_for(int layer_count) {
    return sizeof(Stack) + (size_t)layer_count * FORMAT_COLUMNS * sizeof(CoreMaterialId);
}

// The key is a block's origin, with its detail in place of y.
static void *make_stack(void *context, CoreCell key, size_t *bytes) {
    FormatStoreReader *reader = context;
    const FormatStore *store = reader->store;
    const int detail = key.y;
    const CoreBox room = core_box_align(store->extent, core_max(detail, CORE_BLOCK_LEVEL));
    const int layer_count = (room.high.y - room.low.y) >> detail;
    Stack *stack = calloc(1, bytes_for(layer_count));
    if (!stack) {
        format_store_note_no_memory(reader->store);
        return NULL;
    }
    *stack = (Stack){.first_layer = room.low.y >> detail, .layer_count = layer_count};
    memset(&stack->soundings, CORE_UNSOUNDED, sizeof stack->soundings);
    const int columns = core_max(CORE_BLOCK_SIDE >> detail, 1); // Of one step, along a side.
    const int chunks = columns << detail >> CORE_BLOCK_LEVEL;
    Sampler sampler = {.side = 1 << core_min(detail, CORE_BLOCK_LEVEL)};
    int end = 0;
    for (int z = 0; z < CORE_BLOCK_SIDE; z += columns)
        for (int x = 0; x < CORE_BLOCK_SIDE; x += columns) {
            const CoreCell corner =
                format_chunk_holding(core_cell_add(key, core_cell(x << detail, 0, z << detail)));
            end = core_max(end, paint_chunk(store, choose_chunk(reader, corner, chunks), detail,
                                            core_block_index(x, 0, z), &sampler, stack));
        }
    stack->layer_count = end;
    Stack *trimmed = malloc(*bytes = bytes_for(end));
    if (!trimmed) return stack;
    memcpy(trimmed, stack, *bytes);
    free(stack);
    return trimmed;
}

static const Stack *find_stack(FormatStoreReader *reader, CoreCell origin, int detail) {
    return format_store_hold(reader, reader->store->stacks, &reader->stack,
                             core_cell(origin.x, detail, origin.z), make_stack);
}

void format_sound_coarse(void *reader, CoreCell origin, int detail, CoreSoundings *soundings) {
    const Stack *stack = find_stack(reader, origin, detail);
    if (stack)
        *soundings = stack->soundings;
    else
        memset(soundings, CORE_UNSOUNDED, sizeof *soundings);
}

void format_read_coarse(FormatStoreReader *reader, CoreCell origin, int detail, CoreBlock *block) {
    memset(block, 0, sizeof *block);
    const CoreBox cube = core_box_cube(origin, CORE_BLOCK_LEVEL + detail);
    if (!core_box_overlaps(cube, reader->store->extent)) return;
    const Stack *stack = find_stack(reader, origin, detail);
    for (int y = 0; stack && y < CORE_BLOCK_SIDE; y++) {
        const int64_t layer = (origin.y >> detail) + y - stack->first_layer;
        if (layer >= 0 && layer < stack->layer_count)
            memcpy(&block->cells[core_block_index(0, y, 0)], &stack->cells[layer * FORMAT_COLUMNS],
                   FORMAT_COLUMNS * sizeof *stack->cells);
    }
}
