// No vectors here: it is built for each code path to call that path's light functions.
#include "triangle/store/bake.h"

#include "raycast/light/daylight.h"
#include "svo/light/light.h"

enum { HAS_DAYLIGHT = 1 << 29, HAS_LAMPS = 1 << 30, OPEN_ROOT = 218 }; // An outer edge is brighter.

static CoreCell in_world(const TrianglePacker *packer, CoreCell cell) {
    TriangleChunkAddress address = packer->chunk->address;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = address.origin.at[axis] + cell.at[axis] * (1 << address.detail);
    return cell;
}

static CoreCell cell_of(const TrianglePiece *piece, int u, int v) {
    CoreCell cell = piece->cell;
    cell.at[(piece->face / 2 + 1) % 3] += u;
    cell.at[(piece->face / 2 + 2) % 3] += v;
    return cell;
}

static int side_of(int face) { return face % 2 ? 1 : -1; }

static CoreCell in_front(CoreCell cell, int face) {
    cell.at[face / 2] += side_of(face);
    return cell;
}

static uint32_t to_byte(float share) { return (uint32_t)(share * 255 + 0.5f); }

// As the raycaster blends it, in eight bits a channel.
static uint32_t mean_albedo(const TrianglePacker *packer, CoreCell cell, SvoMask surface,
                            float tops) {
    uint32_t roots[3] = {0}, count = 0, packed = 0;
    for (SvoMask rest = surface | (SvoMask)1 << svo_mask_index(1, 1, 1); rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        CoreCell near =
            core_cell(cell.x + index % 4 - 1, cell.y + index / 4 % 4 - 1, cell.z + index / 16 - 1);
        uint32_t albedo =
            raycast_slope_albedo(&packer->looks[triangle_material_at(packer, near)], tops);
        uint32_t weight = near.y < cell.y ? 1 : 3;
        for (int channel = 0; channel < 3; channel++)
            roots[channel] += weight * (albedo >> RAYCAST_ROOT_BITS * channel & RAYCAST_ROOT_MAX);
        count += weight;
    }
    for (int channel = 0; channel < 3; channel++)
        packed |= roots[channel] / count >> (RAYCAST_ROOT_BITS - 8) << 8 * channel;
    return packed;
}

static void write_slope(TrianglePacker *packer, const TrianglePiece *piece,
                        uint32_t words[TRIANGLE_QUAD_WORDS]) {
    const RaycastLook *look = &packer->looks[piece->material];
    int detail = packer->chunk->address.detail;
    CoreCell middle = cell_of(piece, piece->width / 2, piece->height / 2);
    CoreCell cell = in_world(packer, middle);
    RaycastSlope slope = {.normal = {0, 1, 0}, .openness = 1};
    if (look->transparency == 0)
        slope = raycast_slope_at(&packer->surround, cell, detail, piece->face / 2,
                                 side_of(piece->face));
    if (detail == 0 && !packer->options->is_model)
        slope.openness *= raycast_daylight_share(
            packer->options, svo_sky_light(packer->tracer.reader, in_front(cell, piece->face)));
    words[2] = to_byte(slope.openness) << 24;
    for (int i = 0; i < 3; i++) words[2] |= to_byte(slope.normal[i] / 2 + 0.5f) << 8 * i;
    bool is_plain = !(look->albedo >> 31);
    float tops = slope.normal[1] > 0 ? slope.normal[1] * slope.normal[1] : 0;
    words[3] = mean_albedo(packer, middle, is_plain ? slope.surface : 0, tops);
}

// A word for each corner of a piece's faces, by v and then u.
typedef struct {
    uint32_t at[TRIANGLE_PART_SIDE + 1][TRIANGLE_PART_SIDE + 1];
} Corners;

typedef void FaceReader(TrianglePacker *packer, CoreCell cell, int face, uint32_t corners[4]);

static void read_daylight(TrianglePacker *packer, CoreCell cell, int face, uint32_t corners[4]) {
    float openness[4], sky[4] = {1, 1, 1, 1};
    raycast_corner_openness(&packer->surround, cell, face / 2, side_of(face), openness);
    if (!packer->options->is_model)
        svo_sky_at_corners(packer->tracer.reader, in_front(cell, face), face / 2, sky);
    for (int i = 0; i < 4; i++) {
        float daylight =
            (0.1f + 0.9f * openness[i]) * raycast_daylight_share(packer->options, sky[i]);
        corners[i] = (uint32_t)(sqrtf(daylight) * OPEN_ROOT + 0.5f);
    }
}

static void read_lamps(TrianglePacker *packer, CoreCell cell, int face, uint32_t corners[4]) {
    svo_lamps_at_corners(packer->tracer.reader, in_front(cell, face), face / 2, corners);
}

// A face gives four corners, so only every other one is asked. False if all are 0.
static bool read_corners(TrianglePacker *packer, const TrianglePiece *piece, FaceReader *read,
                         Corners *corners) {
    int is_turned = piece->face / 2 == 1; // There the raycaster's u and v are our v and u.
    uint32_t any = 0;
    for (int row = 0; row <= piece->height; row += 2)
        for (int column = 0; column <= piece->width; column += 2) {
            int u = core_min(column, piece->width - 1), v = core_min(row, piece->height - 1);
            uint32_t four[4];
            read(packer, in_world(packer, cell_of(piece, u, v)), piece->face, four);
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
    const TriangleChunk *chunk = packer->chunk;
    // A sea would take long to bake and gain little, but the frame of a window needs it.
    return chunk->address.detail == 0 && chunk->palette->has_glow &&
           (chunk->is_opaque[id] || core_texture_of(&chunk->palette->textures, id)) &&
           chunk->palette->materials[id].glow == 0;
}

bool triangle_bake_piece(TrianglePacker *packer, const TrianglePiece *piece, TriangleLight light,
                         uint32_t words[TRIANGLE_QUAD_WORDS], TrianglePack *pack) {
    write_slope(packer, piece, words);
    words[1] |= (uint32_t)pack->count << 16;
    words[3] |= (uint32_t)pack->count >> 16 << 24;
    Corners corners;
    if (light == TRIANGLE_CORNERS && read_corners(packer, piece, read_daylight, &corners)) {
        words[0] |= HAS_DAYLIGHT;
        if (!add_daylight(piece, &corners, pack)) return false;
    }
    if (!takes_lamplight(packer, piece->material) ||
        !read_corners(packer, piece, read_lamps, &corners))
        return true;
    words[0] |= HAS_LAMPS;
    return add_lamps(piece, &corners, pack);
}

void triangle_bake_facet(TrianglePacker *packer, const TriangleFacet *facet, CoreCell cell,
                         uint32_t words[TRIANGLE_FACET_WORDS]) {
    TriangleChunkAddress address = packer->chunk->address;
    float daylight = 1;
    if (packer->chunk->is_opaque[facet->material])
        daylight = 0.2f + 0.8f * raycast_slope_at(&packer->surround, in_world(packer, cell),
                                                  address.detail, 1, 1)
                                     .openness;
    if (address.detail == 0) {
        CoreVec3 middle;
        for (int axis = 0; axis < 3; axis++)
            middle.at[axis] =
                address.origin.at[axis] +
                (facet->corners[0][axis] + facet->corners[1][axis] + facet->corners[2][axis]) /
                    (3.0 * TRIANGLE_STEPS);
        SvoLight light = svo_light_at(packer->tracer.reader, middle);
        daylight *= raycast_daylight_share(packer->options, light.sky);
        if (takes_lamplight(packer, facet->material)) words[7] = svo_lamp_pack(light.lamps);
    }
    words[3] |= to_byte(daylight) << 16;
}
