// No vectors here: it is built for each code path to call that path's light functions.
#include "triangle/store/bake.h"

#include "raycast/light/ambient.h"

enum { HAS_DAYLIGHT = 1 << 29, HAS_LAMPS = 1 << 30 }; // In a quad's first word.
enum { OPEN_ROOT = 218 }; // The byte of a corner on a plain. An outer edge is brighter.

static CoreCell cell_of(const TrianglePiece *piece, int u, int v) {
    CoreCell cell = piece->cell;
    cell.at[(piece->face / 2 + 1) % 3] += u;
    cell.at[(piece->face / 2 + 2) % 3] += v;
    return cell;
}

static RaycastFace face_at(const TrianglePacker *packer, const TrianglePiece *piece, int u, int v) {
    return (RaycastFace){.cell = triangle_cell_in_world(packer, cell_of(piece, u, v)),
                         .detail = packer->chunk->address.detail,
                         .axis = piece->face / 2,
                         .side = piece->face % 2 ? 1 : -1,
                         .shape = core_geometry_of(packer->chunk->palette, piece->material)
                                      ? piece->material
                                      : CORE_AIR};
}

static uint32_t to_byte(float share) { return (uint32_t)(share * 255 + 0.5f); }

// As the raycaster blends it, in eight bits a channel.
static uint32_t mean_albedo(const TrianglePacker *packer, CoreCell cell, SvoMask surface,
                            float tops) {
    RaycastAlbedoSum sum = {0};
    for (SvoMask rest = surface | RAYCAST_OWN_CELL; rest; rest &= rest - 1) {
        CoreCell steps = raycast_steps_to(__builtin_ctzll(rest));
        CoreMaterialId material = triangle_material_at(packer, core_cell_add(cell, steps));
        raycast_sum_albedo(&sum, render_slope_albedo(&packer->looks[material], tops), steps.y < 0);
    }
    uint32_t packed = 0;
    for (int channel = 0; channel < 3; channel++)
        packed |= raycast_summed_root(&sum, channel) / sum.weight >> (RENDER_ROOT_BITS - 8)
                                                                         << 8 * channel;
    return packed;
}

// A wall that closes a seam is buried, but its edge can show through the ground. So it takes the
// light of the top of its highest cell, or it would be a dark speck.
static TrianglePiece lit_as(const TrianglePacker *packer, const TrianglePiece *piece) {
    enum { TOP = 3 };
    const int axis = piece->face / 2;
    const CoreCell top = axis == 0 ? cell_of(piece, piece->width - 1, piece->height / 2)
                                   : cell_of(piece, piece->width / 2, piece->height - 1);
    const CorePalette *palette = packer->chunk->palette;
    if (axis == 1 || core_geometry_of(palette, piece->material)) return *piece;
    CoreCell before = top;
    before.at[axis] += piece->face % 2 ? 1 : -1;
    const CoreMaterialId cover = triangle_material_at(packer, before);
    const bool is_buried =
        cover && packer->looks[cover].transparency == 0 && !core_geometry_of(palette, cover);
    return is_buried ? (TrianglePiece){top, 1, 1, TOP, piece->material} : *piece;
}

// Its slope and daylight from afar, and its mean albedo.
static void write_slope(TrianglePacker *packer, const TrianglePiece *whole, uint32_t words[2]) {
    const TrianglePiece lit = lit_as(packer, whole), *piece = &lit;
    const RenderLook *look = &packer->looks[piece->material];
    const int u = piece->width / 2, v = piece->height / 2;
    const RaycastFace middle = face_at(packer, piece, u, v);
    const RaycastSlope slope = raycast_slope_of_face(&packer->surround, &middle, look);
    float daylight = slope.openness * raycast_daylight_under_roofs(
                                          packer->tracer.reader, packer->options, &middle, &slope);
    words[0] = to_byte(daylight) << 24;
    for (int i = 0; i < 3; i++) words[0] |= to_byte(slope.normal[i] / 2 + 0.5f) << 8 * i;
    words[1] =
        mean_albedo(packer, cell_of(piece, u, v), render_is_plain_matte(look) ? slope.surface : 0,
                    raycast_share_of_tops(&slope));
}

// A word for each corner of a piece's faces, by v and then u.
typedef struct {
    uint32_t at[MESH_PART_SIDE + 1][MESH_PART_SIDE + 1];
} Corners;

typedef void FaceReader(TrianglePacker *packer, const RaycastFace *face, uint32_t corners[4]);

static void read_daylight(TrianglePacker *packer, const RaycastFace *face, uint32_t corners[4]) {
    float roots[4];
    raycast_corner_daylight(&packer->surround, packer->options, face, roots);
    for (int i = 0; i < 4; i++) corners[i] = (uint32_t)(roots[i] * OPEN_ROOT + 0.5f);
}

static void read_lamps(TrianglePacker *packer, const RaycastFace *face, uint32_t corners[4]) {
    RaycastFace seen = *face;
    seen.density = face->detail ? RAYCAST_DISTANT_CELL : RAYCAST_LARGE_FACE;
    raycast_corner_lamps(packer->tracer.reader, &seen, corners);
}

// A face gives four corners, so only every other one is asked, unless it is coarse and has the same
// at each. False if all are 0.
static bool read_corners(TrianglePacker *packer, const TrianglePiece *piece, FaceReader *read,
                         Corners *corners) {
    int is_turned = piece->face / 2 == 1; // There the raycaster's u and v are our v and u.
    const int step = packer->chunk->address.detail ? 1 : 2;
    uint32_t any = 0;
    for (int row = 0; row <= piece->height; row += step)
        for (int column = 0; column <= piece->width; column += step) {
            int u = core_min(column, piece->width - 1), v = core_min(row, piece->height - 1);
            const RaycastFace face = face_at(packer, piece, u, v);
            uint32_t four[4];
            read(packer, &face, four);
            for (int i = 0; i < 4; i++) {
                corners->at[v + (i >> (1 - is_turned) & 1)][u + (i >> is_turned & 1)] = four[i];
                any |= four[i];
            }
        }
    return any != 0;
}

static bool add_daylight(const TrianglePiece *piece, const Corners *corners, TrianglePack *pack) {
    uint32_t *words = triangle_pack_grow(pack, (size_t)piece->width * (size_t)piece->height);
    for (int v = 0; words && v < piece->height; v++)
        for (int u = 0; u < piece->width; u++)
            words[u + v * piece->width] = corners->at[v][u] | corners->at[v][u + 1] << 8 |
                                          corners->at[v + 1][u] << 16 |
                                          corners->at[v + 1][u + 1] << 24;
    return words != NULL;
}

static bool add_lamps(const TrianglePiece *piece, const Corners *corners, TrianglePack *pack) {
    size_t columns = (size_t)piece->width + 1, rows = (size_t)piece->height + 1;
    uint32_t *words = triangle_pack_grow(pack, columns * rows);
    for (size_t v = 0; words && v < rows; v++)
        memcpy(words + v * columns, corners->at[v], columns * sizeof *words);
    return words != NULL;
}

static bool takes_lamplight(const TrianglePacker *packer, CoreMaterialId id) {
    const MeshChunk *chunk = packer->chunk;
    const CoreGeometry *geometry = core_geometry_of(chunk->palette, id);
    return chunk->address.detail <= SVO_COARSEST_LAMPS && chunk->palette->has_glow &&
           (chunk->palette->materials[id].glow == 0 || (geometry && geometry->has_own_materials));
}

bool triangle_bake_piece(TrianglePacker *packer, const TrianglePiece *piece, TriangleLight light,
                         size_t place, TrianglePack *pack) {
    const uint32_t to_faces = (uint32_t)(pack->count - place);
    write_slope(packer, piece, pack->words + place + 2);
    pack->words[place + 1] |= to_faces << 16;
    pack->words[place + 3] |= to_faces >> 16 << 24;
    Corners corners;
    if (light == TRIANGLE_CORNERS && read_corners(packer, piece, read_daylight, &corners)) {
        pack->words[place] |= HAS_DAYLIGHT;
        if (!add_daylight(piece, &corners, pack)) return false;
    }
    if (!takes_lamplight(packer, piece->material) ||
        !read_corners(packer, piece, read_lamps, &corners))
        return true;
    pack->words[place] |= HAS_LAMPS;
    return add_lamps(piece, &corners, pack);
}

void triangle_bake_shape(TrianglePacker *packer, CoreCell cell, int face, TriangleLight light,
                         uint32_t words[TRIANGLE_SHAPE_LIGHT_WORDS]) {
    const TrianglePiece piece = {cell, 1, 1, face, triangle_material_at(packer, cell)};
    const RaycastFace own = face_at(packer, &piece, 0, 0);
    uint32_t roots[4] = {OPEN_ROOT, OPEN_ROOT, OPEN_ROOT, OPEN_ROOT};
    if (light == TRIANGLE_CORNERS) read_daylight(packer, &own, roots);
    words[0] = roots[0] | roots[1] << 8 | roots[2] << 16 | roots[3] << 24;
    write_slope(packer, &piece, words + 1);
    if (takes_lamplight(packer, piece.material)) read_lamps(packer, &own, words + 4);
}

// The face of a facet's coarse cell that looks most nearly along the slope's normal.
static RaycastFace face_along(CoreCell cell, int detail, const RaycastSlope *slope) {
    RaycastFace face = {cell, detail, .axis = 1, .density = RAYCAST_DISTANT_CELL};
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(slope->normal[axis]) > fabsf(slope->normal[face.axis])) face.axis = axis;
    face.side = slope->normal[face.axis] < 0 ? -1 : 1;
    return face;
}

void triangle_bake_facet(TrianglePacker *packer, const MeshFacet *facet, CoreCell cell,
                         uint32_t words[TRIANGLE_FACET_WORDS]) {
    const MeshChunkAddress address = packer->chunk->address;
    SvoReader *reader = packer->tracer.reader;
    RaycastFace face = {triangle_cell_in_world(packer, cell), address.detail, .axis = 1, .side = 1};
    const RaycastSlope slope =
        raycast_slope_of_face(&packer->surround, &face, &packer->looks[facet->material]);
    float daylight = packer->chunk->is_opaque[facet->material] ? 0.2f + 0.8f * slope.openness : 1;
    const bool is_lamplit = takes_lamplight(packer, facet->material);
    if (address.detail == 0) {
        CoreVec3 middle;
        for (int axis = 0; axis < 3; axis++)
            middle.at[axis] =
                address.origin.at[axis] +
                (facet->corners[0][axis] + facet->corners[1][axis] + facet->corners[2][axis]) /
                    (3.0 * MESH_STEPS);
        SvoLight light = svo_light_at(reader, middle);
        daylight *= render_daylight_share(&packer->options->scene, light.sky);
        if (is_lamplit) words[7] = svo_lamp_pack(light.lamps);
    } else {
        face = face_along(face.cell, face.detail, &slope);
        daylight *= raycast_daylight_under_roofs(reader, packer->options, &face, &slope);
        if (is_lamplit)
            words[7] = svo_coarse_lamp_light(reader, face.cell, face.detail, face.axis, face.side);
    }
    words[3] |= to_byte(daylight) << 16;
}
