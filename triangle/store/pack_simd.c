// No vectors here: it is built for each code path to call that path's light functions.
#include "triangle/store/pack.h"

enum { PART_SIDE = 1 << TRIANGLE_PART_LEVEL };

typedef struct {
    TrianglePacker *packer;
    const TriangleOrder *order;
    TrianglePack *pack;
    // A first round only counts each group. The second fills each from its start.
    uint32_t next[TRIANGLE_GROUPS];
    bool is_counting, has_failed;
} Job;

// The piece of a quad that lies in one part.
typedef struct {
    CoreCell cell;
    int width, height, face;
    CoreMaterialId material;
} Piece;

static int part_of(CoreCell cell) {
    return svo_mask_index(cell.x / PART_SIDE, cell.y / PART_SIDE, cell.z / PART_SIDE);
}

static CoreCell in_world(const Job *job, CoreCell cell) {
    TriangleChunkAddress address = job->order->address;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = address.origin.at[axis] + cell.at[axis] * (1 << address.detail);
    return cell;
}

static CoreMaterialId material_at(const Job *job, CoreCell cell) {
    return job->packer->chunk->cells[triangle_cell_index(cell.x, cell.y, cell.z)];
}

static uint32_t to_byte(float share) { return (uint32_t)(share * 255 + 0.5f); }

// As the raycaster blends it, in eight bits a channel.
static uint32_t mean_albedo(const Job *job, CoreCell cell, SvoMask surface) {
    uint32_t roots[3] = {0}, count = 0, packed = 0;
    for (SvoMask rest = surface | (SvoMask)1 << svo_mask_index(1, 1, 1); rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        CoreCell near =
            core_cell(cell.x + index % 4 - 1, cell.y + index / 4 % 4 - 1, cell.z + index / 16 - 1);
        uint32_t albedo = job->packer->looks[material_at(job, near)].albedo;
        uint32_t weight = near.y < cell.y ? 1 : 3;
        for (int channel = 0; channel < 3; channel++)
            roots[channel] += weight * (albedo >> RAYCAST_ROOT_BITS * channel & RAYCAST_ROOT_MAX);
        count += weight;
    }
    for (int channel = 0; channel < 3; channel++)
        packed |= roots[channel] / count >> (RAYCAST_ROOT_BITS - 8) << 8 * channel;
    return packed;
}

static void write_slope(const Job *job, const Piece *piece, uint32_t words[TRIANGLE_QUAD_WORDS]) {
    const RaycastLook *look = &job->packer->looks[piece->material];
    int axis = piece->face / 2;
    CoreCell middle = piece->cell;
    middle.at[(axis + 1) % 3] += piece->width / 2;
    middle.at[(axis + 2) % 3] += piece->height / 2;
    RaycastSlope slope = {.normal = {0, 1, 0}, .openness = 1};
    if (look->transparency == 0)
        slope = raycast_slope_at(&job->packer->surround, in_world(job, middle),
                                 job->order->address.detail, axis, piece->face % 2 ? 1 : -1);
    words[2] = to_byte(slope.openness) << 24;
    for (int i = 0; i < 3; i++) words[2] |= to_byte(slope.normal[i] / 2 + 0.5f) << 8 * i;
    bool is_plain = !(look->albedo >> 31);
    words[3] = mean_albedo(job, middle, is_plain ? slope.surface : 0);
}

// One word for each face. A face gives four corners, so only every other one is asked.
static void write_corners(const Job *job, const Piece *piece, uint32_t *words) {
    int axis = piece->face / 2;
    bool is_turned = axis == 1; // There the raycaster's u and v are our v and u.
    uint32_t points[PART_SIDE + 2][PART_SIDE + 2] = {{0}};
    for (int row = 0; row <= piece->height; row += 2)
        for (int column = 0; column <= piece->width; column += 2) {
            int u = core_min(column, piece->width - 1), v = core_min(row, piece->height - 1);
            CoreCell cell = piece->cell;
            cell.at[(axis + 1) % 3] += u;
            cell.at[(axis + 2) % 3] += v;
            float openness[4];
            raycast_corner_openness(&job->packer->surround, in_world(job, cell), axis,
                                    piece->face % 2 ? 1 : -1, openness);
            for (int corner = 0; corner < 4; corner++)
                points[v + (corner >> !is_turned & 1)][u + (corner >> is_turned & 1)] =
                    to_byte(openness[corner] / RAYCAST_MOST_OPENNESS);
        }
    for (int v = 0; v < piece->height; v++)
        for (int u = 0; u < piece->width; u++)
            *words++ = points[v][u] | points[v][u + 1] << 8 | points[v + 1][u] << 16 |
                       points[v + 1][u + 1] << 24;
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

static void add_piece(Job *job, const Piece *piece) {
    size_t place = 0;
    if (!take_place(job, piece->material, piece->face, part_of(piece->cell), &place)) return;
    uint32_t words[TRIANGLE_QUAD_WORDS] = {
        (uint32_t)(piece->cell.x | piece->cell.y << 6 | piece->cell.z << 12 |
                   (piece->width - 1) << 18 | (piece->height - 1) << 22 | piece->face << 26),
        piece->material};
    if (light_at(job, piece->cell) >= TRIANGLE_SLOPES) write_slope(job, piece, words);
    if (light_at(job, piece->cell) >= TRIANGLE_CORNERS) {
        uint32_t first = (uint32_t)job->pack->count;
        uint32_t *corners =
            triangle_pack_grow(job->pack, (size_t)piece->width * (size_t)piece->height);
        job->has_failed |= !corners;
        if (corners) write_corners(job, piece, corners);
        words[1] |= first << 16;
        words[3] |= first >> 16 << 24;
    }
    memcpy(job->pack->words + place * TRIANGLE_QUAD_WORDS, words, sizeof words);
}

static void add_quad(Job *job, TriangleQuad quad) {
    Piece piece = {triangle_quad_cell(quad), .face = triangle_quad_face(quad),
                   .material = triangle_quad_material(quad)};
    int32_t *u = &piece.cell.at[(piece.face / 2 + 1) % 3];
    int32_t *v = &piece.cell.at[(piece.face / 2 + 2) % 3];
    int32_t u_start = *u, u_end = *u + triangle_quad_width(quad);
    for (int32_t v_end = *v + triangle_quad_height(quad); *v < v_end; *v += piece.height) {
        piece.height = core_min(v_end - *v, PART_SIDE - *v % PART_SIDE);
        for (*u = u_start; *u < u_end; *u += piece.width) {
            piece.width = core_min(u_end - *u, PART_SIDE - *u % PART_SIDE);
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
        CoreMaterialId material = material_at(job, cell);
        if (material != CORE_AIR && is_opaque[material] == is_opaque[facet->material]) break;
    }
    return cell;
}

static void add_facet(Job *job, const TriangleFacet *facet) {
    CoreCell cell = owner_of(job, facet);
    size_t place = 0;
    if (!take_place(job, facet->material, 0, part_of(cell), &place)) return;
    float openness = 1;
    if (light_at(job, cell) >= TRIANGLE_SLOPES && job->packer->chunk->is_opaque[facet->material])
        openness = raycast_slope_at(&job->packer->surround, in_world(job, cell),
                                    job->order->address.detail, 1, 1)
                       .openness;
    triangle_pack_facet(job->pack->words + place * TRIANGLE_FACET_WORDS, facet, to_byte(openness));
}

static void add_all(Job *job) {
    const TrianglePacker *packer = job->packer;
    for (uint32_t i = 0; i < packer->facets.count; i++) add_facet(job, &packer->facets.facets[i]);
    for (uint32_t i = 0; i < packer->quads.count; i++) add_quad(job, packer->quads.quads[i]);
}

static bool mesh(TrianglePacker *packer, unsigned closed_sides) {
    if (packer->smoother)
        return triangle_mesh_smooth(packer->smoother, packer->chunk, closed_sides, &packer->facets);
    return triangle_mesh_greedy(
        packer->chunk, (TriangleGreedyOptions){.closed_sides = closed_sides}, &packer->quads);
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
    return !job.has_failed && triangle_pack_grow(pack, (4 - pack->count % 4) % 4);
}
