// No vectors here: it is built for each code path to call that path's light functions.
#include "triangle/store/bake.h"

#include "core/base/list.h"
#include "triangle/store/panels.h"

// A cell of the facet's own layer, among the eight whose centres are round it. The part that holds
// that cell is sure to be walked, where one of only air is not.
static CoreCell owner_of(const TrianglePacker *packer, const MeshFacet *facet) {
    const bool *is_opaque = packer->chunk->is_opaque;
    int places[3][2];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int sum = facet->corners[0][axis] + facet->corners[1][axis] + facet->corners[2][axis];
        int upper = (sum / 3 + 3 * MESH_STEPS / 2) / MESH_STEPS - 1;
        places[axis][0] = core_clamp(upper, 0, MESH_CHUNK_SIDE - 1);
        places[axis][1] = core_clamp(upper - 1, 0, MESH_CHUNK_SIDE - 1);
    }
    for (int corner = 0;; corner++) {
        CoreCell cell =
            core_cell(places[0][corner & 1], places[1][corner >> 1 & 1], places[2][corner >> 2]);
        CoreMaterialId material = triangle_material_at(packer, cell);
        if (corner == 7 ||
            (material != CORE_AIR && is_opaque[material] == is_opaque[facet->material] &&
             !mesh_is_shape(packer->chunk, material)))
            return cell;
    }
}

static uint32_t count_of_cubes(const TrianglePacker *packer) {
    return packer->smoother ? packer->facets.count : packer->quads.count;
}

static bool is_clear(const TrianglePacker *packer, CoreMaterialId material) {
    return packer->chunk->palette->materials[material].transparency > 0;
}

static int group_of_panel(const TrianglePacker *packer, const MeshPanel *panel) {
    if (is_clear(packer, panel->material)) return TRIANGLE_CLEAR_PANEL_GROUP;
    const int axis = panel->face / 2;
    const bool lies_square = panel->corners[0][axis] == panel->corners[1][axis] &&
                             panel->corners[0][axis] == panel->corners[2][axis];
    return lies_square ? TRIANGLE_FIRST_PANEL_GROUP + panel->face : TRIANGLE_SLOPE_GROUP;
}

// Panels count on from the quads or facets.
static TriangleSorted describe(const TrianglePacker *packer, uint32_t index) {
    CoreCell cell;
    int group = 0;
    if (index >= count_of_cubes(packer)) {
        index -= count_of_cubes(packer);
        const MeshPlacedPanel *placed = &packer->shaped.panels.at[index];
        cell = core_cell(placed->cell[0], placed->cell[1], placed->cell[2]);
        group = group_of_panel(packer, &placed->panel);
    } else if (packer->smoother) {
        cell = owner_of(packer, &packer->facets.facets[index]);
        group = triangle_group(index >= packer->facets.opaque_count, 0);
    } else {
        MeshQuad quad = packer->quads.quads[index];
        cell = mesh_quad_cell(quad);
        group = triangle_group(index >= packer->quads.opaque_count, mesh_quad_face(quad));
    }
    return (TriangleSorted){
        index, {(uint8_t)cell.x, (uint8_t)cell.y, (uint8_t)cell.z}, (uint8_t)group};
}

static CoreCell cell_of(TriangleSorted item) {
    return core_cell(item.cell[0], item.cell[1], item.cell[2]);
}

enum { BINS = MESH_PARTS * TRIANGLE_GROUPS };
static int bin_of(TriangleSorted item) {
    return mesh_part_of(cell_of(item)) * TRIANGLE_GROUPS + item.group;
}

// By part and then by group, and otherwise in the mesher's order. Gives where each bin starts.
static bool sort(TrianglePacker *packer, uint32_t count, uint32_t firsts[BINS + 1]) {
    if (!CORE_RESERVE(packer->sorted, packer->sorted_capacity, 2 * (size_t)count + 1)) return false;
    TriangleSorted *unsorted = packer->sorted + count;
    uint32_t next[BINS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        unsorted[i] = describe(packer, i);
        next[bin_of(unsorted[i])]++;
    }
    firsts[0] = 0;
    for (int bin = 0; bin < BINS; bin++) {
        firsts[bin + 1] = firsts[bin] + next[bin];
        next[bin] = firsts[bin];
    }
    for (uint32_t i = 0; i < count; i++) packer->sorted[next[bin_of(unsorted[i])]++] = unsorted[i];
    return true;
}

enum { UNSOUNDED = 218, BARE = 255 }; // See shaders/surface.glsl and facet.frag.

// Of the sea over a cell of the chunk.
static uint32_t depth_over(TrianglePacker *packer, CoreCell cell) {
    const uint8_t depth =
        svo_reader_sounding(packer->tracer.reader, triangle_cell_in_world(packer, cell),
                            packer->chunk->address.detail, &packer->sounded);
    return depth <= CORE_DEEPEST_SOUNDING ? depth : UNSOUNDED;
}

static bool is_sea_bed(const TrianglePacker *packer, CoreCell cell, int face) {
    const MeshChunk *chunk = packer->chunk;
    if (chunk->address.detail == 0 || !svo_has_soundings(packer->tracer.reader->tree) ||
        !chunk->is_opaque[triangle_material_at(packer, cell)])
        return false;
    cell.at[face / 2] += face % 2 ? 1 : -1;
    return packer->looks[triangle_material_at(packer, cell)].liquid > 0;
}

// A byte for each face, which goes just before the rest of the quad's light.
static bool add_soundings(TrianglePacker *packer, const TrianglePiece *piece, size_t place,
                          TrianglePack *pack) {
    const int faces = piece->width * piece->height;
    uint32_t *words = triangle_pack_grow(pack, (size_t)(faces + 3) / 4);
    if (!words) return false;
    for (int face = 0; face < faces; face++) {
        CoreCell cell = piece->cell;
        cell.at[(piece->face / 2 + 1) % 3] += face % piece->width;
        cell.at[(piece->face / 2 + 2) % 3] += face / piece->width;
        words[face / 4] |= depth_over(packer, cell) << face % 4 * 8;
    }
    pack->words[place] |= 1U << 31;
    return true;
}

// Is it a clear cell with air beside or under it? A sea has none.
static bool is_bare(const TrianglePacker *packer, CoreCell cell, int face) {
    if (face == CORE_TOP_FACE || packer->chunk->is_opaque[triangle_material_at(packer, cell)])
        return false;
    cell.at[face / 2] += face % 2 ? 1 : -1;
    return triangle_material_at(packer, cell) == CORE_AIR;
}

static bool note_bare(const TrianglePacker *packer, CoreMaterialId material, bool is_bare,
                      TrianglePack *pack) {
    pack->bare_materials |= (uint64_t)is_bare << packer->clear_bits[material];
    return is_bare;
}

// A clear quad has no use for a mean albedo, and keeps only this in its place.
static void mark_bare(const TrianglePacker *packer, const TrianglePiece *piece, uint32_t *word,
                      TrianglePack *pack) {
    CoreCell middle = piece->cell;
    middle.at[(piece->face / 2 + 1) % 3] += piece->width / 2;
    middle.at[(piece->face / 2 + 2) % 3] += piece->height / 2;
    *word = (*word & ~1U) |
            note_bare(packer, piece->material, is_bare(packer, middle, piece->face), pack);
}

// `place` is the first of its words in the pack.
static bool add_quad(TrianglePacker *packer, MeshQuad quad, TriangleLight light, size_t place,
                     TrianglePack *pack) {
    const TrianglePiece piece = {mesh_quad_cell(quad), mesh_quad_width(quad),
                                 mesh_quad_height(quad), mesh_quad_face(quad),
                                 mesh_quad_material(quad)};
    pack->words[place] =
        (uint32_t)(piece.cell.x | piece.cell.y << 6 | piece.cell.z << 12 | (piece.width - 1) << 18 |
                   (piece.height - 1) << 22 | piece.face << 26);
    pack->words[place + 1] = piece.material;
    if (light == TRIANGLE_UNLIT) return true;
    if (is_sea_bed(packer, piece.cell, piece.face) && !add_soundings(packer, &piece, place, pack))
        return false;
    if (!triangle_bake_piece(packer, &piece, light, place, pack)) return false;
    if (!packer->chunk->is_opaque[piece.material])
        mark_bare(packer, &piece, &pack->words[place + 3], pack);
    return true;
}

static bool add_item(TrianglePacker *packer, TriangleSorted item, TriangleLight light, size_t place,
                     TrianglePack *pack) {
    CoreMaterialId material = packer->smoother
                                  ? packer->facets.facets[item.index].material
                                  : mesh_quad_material(packer->quads.quads[item.index]);
    pack->clear_materials |= (uint64_t)!packer->chunk->is_opaque[material]
                             << packer->clear_bits[material];
    if (!packer->smoother)
        return add_quad(packer, packer->quads.quads[item.index], light, place, pack);
    const MeshFacet *facet = &packer->facets.facets[item.index];
    triangle_pack_facet(pack->words + place, facet);
    if (light == TRIANGLE_UNLIT) return true;
    triangle_bake_facet(packer, facet, cell_of(item), pack->words + place);
    const bool is_bed = is_sea_bed(packer, cell_of(item), CORE_TOP_FACE);
    pack->words[place + 3] |= (is_bed ? depth_over(packer, cell_of(item)) : UNSOUNDED) << 24;
    for (int face = 0; face < MESH_FACES && !packer->chunk->is_opaque[material]; face++)
        if (note_bare(packer, material, is_bare(packer, cell_of(item), face), pack))
            pack->words[place + 3] |= (uint32_t)BARE << 24;
    return true;
}

// The panels of one cell come together, and share the light of its faces.
typedef struct {
    CoreCell cell;
    size_t places[MESH_FACES]; // In the pack, or 0 while that light is not baked.
} CellLight;

// Gives its place in the pack, or 0 when out of memory.
static size_t light_panel(TrianglePacker *packer, CoreCell cell, const MeshPanel *panel,
                          TriangleLight light, CellLight *known, TrianglePack *pack) {
    const int face = panel->is_sheet ? CORE_TOP_FACE : panel->face;
    if (!core_cell_equal(known->cell, cell)) *known = (CellLight){.cell = cell};
    if (known->places[face]) return known->places[face];
    uint32_t *words = triangle_pack_grow(pack, TRIANGLE_SHAPE_LIGHT_WORDS);
    if (!words) return 0;
    triangle_bake_shape(packer, cell, face, light, words);
    return known->places[face] = (size_t)(words - pack->words);
}

static bool add_panels(TrianglePacker *packer, const TriangleSorted *items, size_t count,
                       TriangleLight light, TrianglePack *pack) {
    const size_t first = pack->count;
    if (!triangle_pack_grow(pack, TRIANGLE_PANEL_WORDS * count)) return false;
    CellLight known = {0};
    for (size_t i = 0; i < count; i++) {
        const MeshPlacedPanel *placed = &packer->shaped.panels.at[items[i].index];
        const MeshPanel *panel = &placed->panel;
        const size_t head = first + TRIANGLE_RECORD_WORDS * i;
        bool is_in_air = false;
        if (is_clear(packer, panel->material)) {
            pack->clear_materials |= (uint64_t)1 << packer->clear_bits[panel->material];
            is_in_air = note_bare(packer, panel->material,
                                  is_bare(packer, cell_of(items[i]), panel->face), pack);
        }
        triangle_pack_panel(pack->words + head, count, packer->chunk->palette, placed, is_in_air);
        if (light == TRIANGLE_UNLIT) continue;
        const size_t place = light_panel(packer, cell_of(items[i]), panel, light, &known, pack);
        if (!place) return false;
        pack->words[head + TRIANGLE_PANEL_LIGHT_WORD] =
            (uint32_t)((place - head) / TRIANGLE_RECORD_WORDS);
    }
    return true;
}

static bool pad_to(TrianglePack *pack, size_t words) {
    return triangle_pack_grow(pack, (words - pack->count % words) % words);
}

// `firsts` are those of the part's own bins.
static bool add_part(TrianglePacker *packer, const uint32_t firsts[TRIANGLE_GROUPS + 1],
                     TriangleLight light, TrianglePart *part, TrianglePack *pack) {
    for (int group = 0; group <= TRIANGLE_GROUPS; group++)
        part->starts[group] = firsts[group] - firsts[0];
    const size_t first = pack->count, count = part->starts[TRIANGLE_FIRST_PANEL_GROUP];
    const size_t each = packer->smoother ? TRIANGLE_FACET_WORDS : TRIANGLE_QUAD_WORDS;
    if (!triangle_pack_grow(pack, each * count)) return false;
    for (size_t i = 0; i < count; i++)
        if (!add_item(packer, packer->sorted[firsts[0] + i], light, first + each * i, pack))
            return false;
    // Shaders read four words at a time, and find a quad or a facet by its number.
    if (!pad_to(pack, TRIANGLE_RECORD_WORDS)) return false;
    part->panel_word = (uint32_t)(pack->count - first);
    if (!add_panels(packer, packer->sorted + firsts[TRIANGLE_FIRST_PANEL_GROUP],
                    part->starts[TRIANGLE_GROUPS] - count, light, pack) ||
        !pad_to(pack, each))
        return false;
    part->first_word = (uint32_t)first;
    part->word_count = (uint32_t)(pack->count - first);
    return true;
}

static bool mesh(TrianglePacker *packer, unsigned closed_sides) {
    if (!mesh_shapes(packer->chunk, packer->smoother ? MESH_CUBES_SMOOTH : MESH_CUBES_WHOLE,
                     closed_sides, &packer->shaped))
        return false;
    if (packer->smoother)
        return mesh_smooth(packer->smoother, packer->chunk, closed_sides, &packer->facets);
    return mesh_greedy(packer->chunk, (MeshMerging){closed_sides, true, packer->shaped.left_out},
                       &packer->quads);
}

bool SIMD_NAME(triangle_pack_chunk)(TrianglePacker *packer, const TriangleOrder *order,
                                    TrianglePack *pack) {
    *pack = (TrianglePack){.words = pack->words, .capacity = pack->capacity};
    MeshReading reading = {order->parts[TRIANGLE_UNLIT],
                           order->parts[packer->smoother ? TRIANGLE_UNLIT : TRIANGLE_SLOPES]};
    packer->chunk->simd = packer->options->tuning.simd;
    packer->chunk->is_smooth = packer->smoother != NULL;
    mesh_chunk_read_tree(packer->chunk, packer->tracer.reader, order->address, reading);
    if (packer->chunk->is_empty || packer->tracer.reader->starved) return true;
    uint32_t firsts[BINS + 1];
    if (!mesh(packer, order->closed_sides) ||
        !sort(packer, count_of_cubes(packer) + (uint32_t)packer->shaped.panels.count, firsts))
        return false;
    raycast_surround_reset(&packer->surround, packer->shapes, &packer->tracer);
    for (SvoMask rest = reading.parts; rest; rest &= rest - 1) {
        int part = __builtin_ctzll(rest);
        TriangleLight light = TRIANGLE_CORNERS;
        while (!(order->parts[light] >> part & 1)) light--;
        if (!add_part(packer, &firsts[part * TRIANGLE_GROUPS], light, &pack->parts[part], pack))
            return false;
    }
    return true;
}
