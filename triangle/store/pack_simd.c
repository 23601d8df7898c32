// No vectors here: it is built for each code path to call that path's light functions.
#include "triangle/store/bake.h"

typedef struct {
    TrianglePacker *packer;
    const TriangleOrder *order;
    TrianglePack *pack;
    // A first round only counts each group. The second fills each from its start.
    uint32_t next[TRIANGLE_GROUPS];
    bool is_counting, has_failed;
} Job;

static int part_of(CoreCell cell) {
    return svo_mask_index(cell.x / TRIANGLE_PART_SIDE, cell.y / TRIANGLE_PART_SIDE,
                          cell.z / TRIANGLE_PART_SIDE);
}

// False if there is nothing to write, in this round or at all.
static bool take_place(Job *job, CoreMaterialId material, int face, int part, size_t *place) {
    if (!(job->order->parts >> part & 1)) return false;
    bool is_opaque = job->packer->chunk->is_opaque[material];
    job->pack->clear_materials |= (uint64_t)!is_opaque << material % 64;
    *place = job->next[triangle_group(is_opaque ? TRIANGLE_OPAQUE : TRIANGLE_CLEAR, face, part)]++;
    return !job->is_counting;
}

static TriangleLight light_at(const Job *job, CoreCell cell) {
    return job->order->lit_parts >> part_of(cell) & 1 ? job->order->light : TRIANGLE_UNLIT;
}

static void add_piece(Job *job, const TrianglePiece *piece) {
    size_t place = 0;
    if (!take_place(job, piece->material, piece->face, part_of(piece->cell), &place)) return;
    uint32_t words[TRIANGLE_QUAD_WORDS] = {
        (uint32_t)(piece->cell.x | piece->cell.y << 6 | piece->cell.z << 12 |
                   (piece->width - 1) << 18 | (piece->height - 1) << 22 | piece->face << 26),
        piece->material};
    TriangleLight light = light_at(job, piece->cell);
    if (light != TRIANGLE_UNLIT)
        job->has_failed |= !triangle_bake_piece(job->packer, piece, light, words, job->pack);
    memcpy(job->pack->words + place * TRIANGLE_QUAD_WORDS, words, sizeof words);
}

static void add_quad(Job *job, TriangleQuad quad) {
    TrianglePiece piece = {triangle_quad_cell(quad), .face = triangle_quad_face(quad),
                           .material = triangle_quad_material(quad)};
    int32_t *u = &piece.cell.at[(piece.face / 2 + 1) % 3];
    int32_t *v = &piece.cell.at[(piece.face / 2 + 2) % 3];
    int32_t u_start = *u, u_end = *u + triangle_quad_width(quad);
    for (int32_t v_end = *v + triangle_quad_height(quad); *v < v_end; *v += piece.height) {
        piece.height = core_min(v_end - *v, TRIANGLE_PART_SIDE - *v % TRIANGLE_PART_SIDE);
        for (*u = u_start; *u < u_end; *u += piece.width) {
            piece.width = core_min(u_end - *u, TRIANGLE_PART_SIDE - *u % TRIANGLE_PART_SIDE);
            add_piece(job, &piece);
        }
    }
}

// A cell of the facet's own layer, among the eight whose centres are round it. The part that holds
// that cell is sure to be walked, where one of only air is not.
static CoreCell owner_of(const Job *job, const TriangleFacet *facet) {
    const bool *is_opaque = job->packer->chunk->is_opaque;
    CoreCell cell = {{0, 0, 0}};
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            int sum = facet->corners[0][axis] + facet->corners[1][axis] + facet->corners[2][axis];
            int upper = (sum / 3 + 3 * TRIANGLE_STEPS / 2) / TRIANGLE_STEPS - 1;
            cell.at[axis] = core_clamp(upper - (corner >> axis & 1), 0, TRIANGLE_CHUNK_SIDE - 1);
        }
        CoreMaterialId material = triangle_material_at(job->packer, cell);
        if (material != CORE_AIR && is_opaque[material] == is_opaque[facet->material]) break;
    }
    return cell;
}

static void add_facet(Job *job, const TriangleFacet *facet) {
    CoreCell cell = owner_of(job, facet);
    size_t place = 0;
    if (!take_place(job, facet->material, 0, part_of(cell), &place)) return;
    uint32_t *words = job->pack->words + place * TRIANGLE_FACET_WORDS;
    triangle_pack_facet(words, facet);
    if (light_at(job, cell) != TRIANGLE_UNLIT) triangle_bake_facet(job->packer, facet, cell, words);
}

static void add_all(Job *job) {
    const TrianglePacker *packer = job->packer;
    for (uint32_t i = 0; i < packer->facets.count; i++) add_facet(job, &packer->facets.facets[i]);
    for (uint32_t i = 0; i < packer->quads.count; i++) add_quad(job, packer->quads.quads[i]);
}

static bool mesh(TrianglePacker *packer, unsigned closed_sides) {
    if (packer->smoother)
        return triangle_mesh_smooth(packer->smoother, packer->chunk, closed_sides, &packer->facets);
    return triangle_mesh_greedy(packer->chunk, closed_sides, &packer->quads);
}

bool SIMD_NAME(triangle_pack_chunk)(TrianglePacker *packer, const TriangleOrder *order,
                                    TrianglePack *pack) {
    *pack = (TrianglePack){.words = pack->words, .capacity = pack->capacity};
    triangle_chunk_read_tree(packer->chunk, packer->tracer.reader, order->address);
    if (packer->chunk->is_empty || packer->tracer.reader->starved) return true;
    if (!mesh(packer, order->closed_sides)) return false;
    raycast_surround_reset(&packer->surround, packer->shapes, &packer->tracer);
    Job job = {packer, order, pack, .is_counting = true};
    add_all(&job);
    for (int group = 0; group < TRIANGLE_GROUPS; group++) {
        pack->starts[group + 1] = pack->starts[group] + job.next[group];
        job.next[group] = pack->starts[group];
    }
    size_t each = packer->smoother ? TRIANGLE_FACET_WORDS : TRIANGLE_QUAD_WORDS;
    if (!triangle_pack_grow(pack, each * pack->starts[TRIANGLE_GROUPS])) return false;
    job.is_counting = false;
    add_all(&job);
    // Shaders read four words at a time.
    return !job.has_failed && triangle_pack_grow(pack, (4 - pack->count % 4) % 4);
}
