#include "core/cells/texture.h"

#include "core/base/list.h"
#include "core/math/maths.h"

#include <assert.h>
#include <stdlib.h>

bool core_textures_make_room(CoreTextures *textures, uint32_t side, CoreTile *tile,
                             CoreError *error) {
    uint32_t count = textures->texel_count + core_tile_texel_count(side);
    assert(side >= 1 && side <= CORE_MAX_TILE_SIDE && !(side & (side - 1)));
    if (count > CORE_MAX_TEXELS)
        return core_fail(error, "the tiles in use take more than %d MB",
                         (int)(CORE_MAX_TEXELS * sizeof(CoreTexel) >> 20));
    if (!CORE_RESERVE(textures->texels, textures->texel_capacity, count))
        return core_fail_out_of_memory(error);
    *tile = (CoreTile){textures->texel_count, side};
    textures->texel_count = count;
    return true;
}

_Static_assert(sizeof(CoreTexel) == 12, "a texel is three words");

const int8_t core_face_right[CORE_FACES][3] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0},
                                               {1, 0, 0}, {-1, 0, 0}, {1, 0, 0}};
const int8_t core_face_up[CORE_FACES][3] = {{0, 1, 0},  {0, 1, 0}, {0, 0, 1},
                                            {0, 0, -1}, {0, 1, 0}, {0, 1, 0}};

// A texel in the terms in which it is averaged. Levels are made from these, not from each other's
// bytes, so that rounding does not add up.
enum { COLOR = 0, EMISSION = 3, NORMAL = 6, GLOSS = 8, COVER, PARTS };
typedef struct {
    float parts[PARTS];
} Exact;

static const uint8_t *pixel_of(const CoreCutting *cutting, CoreMap map, int x, int y) {
    static const uint8_t plain[CORE_MAP_COUNT][4] = {
        [CORE_MAP_NORMAL] = {CORE_FLAT_NORMAL, CORE_FLAT_NORMAL, UINT8_MAX}};
    const CoreImage *image = &cutting->maps[map];
    if (!image->rgba) return plain[map];
    return image->rgba +
           4 * ((size_t)(cutting->top + y) * (size_t)image->width + (size_t)(cutting->left + x));
}

bool core_cutting_differs(const CoreCutting *cutting, CoreMap map, unsigned channels,
                          uint8_t value) {
    for (int y = 0; y < cutting->side; y++)
        for (int x = 0; x < cutting->side; x++)
            for (int channel = 0; channel < 4; channel++)
                if (channels >> channel & 1 && pixel_of(cutting, map, x, y)[channel] != value)
                    return true;
    return false;
}

// `known` starts as zeros. A small tile has few values, and each costs a power.
static float linear_of(float known[UINT8_MAX + 1], unsigned value) {
    if (value && known[value] == 0) known[value] = (float)core_linear_from_srgb(value / 255.0);
    return known[value];
}

static void read_square(const CoreCutting *cutting, Exact *square) {
    float linear[UINT8_MAX + 1] = {0};
    bool has_alpha = core_cutting_differs(cutting, CORE_MAP_COLOR, 1 << 3, UINT8_MAX);
    for (int index = 0; index < cutting->side * cutting->side; index++) {
        int x = index % cutting->side, y = index / cutting->side;
        const uint8_t *color = pixel_of(cutting, CORE_MAP_COLOR, x, y);
        const uint8_t *normal = pixel_of(cutting, CORE_MAP_NORMAL, x, y);
        const uint8_t *emission =
            cutting->emits_color ? color : pixel_of(cutting, CORE_MAP_EMISSION, x, y);
        float *parts = square[index].parts;
        for (int channel = 0; channel < 3; channel++) {
            float tint = linear_of(linear, cutting->tint >> (16 - 8 * channel) & 0xff);
            parts[COLOR + channel] = linear_of(linear, color[channel]) * tint;
            parts[EMISSION + channel] =
                linear_of(linear, emission[channel]) * tint * (float)emission[3] / 255;
        }
        parts[NORMAL] = normal[0];
        parts[NORMAL + 1] = normal[1];
        parts[GLOSS] = pixel_of(cutting, CORE_MAP_GLOSS, x, y)[0];
        parts[COVER] = has_alpha ? (float)color[3] : 0;
    }
}

static uint8_t to_byte(float value) { return (uint8_t)(value + 0.5f); }

static CoreTexel pack(const float parts[PARTS]) {
    CoreTexel texel = {.cover = to_byte(parts[COVER]),
                       .normal = {to_byte(parts[NORMAL]), to_byte(parts[NORMAL + 1])},
                       .gloss = to_byte(parts[GLOSS])};
    for (int channel = 0; channel < 3; channel++) {
        texel.color[channel] = to_byte(255 * sqrtf(parts[COLOR + channel]));
        texel.emission[channel] = to_byte(255 * sqrtf(parts[EMISSION + channel]));
        texel.emits |= parts[EMISSION + channel] > 0;
    }
    return texel;
}

// Gives each texel of every four the mean of those that are not holes.
static void fill_holes(Exact *square, size_t side) {
    for (size_t y = 0; y < side / 2; y++)
        for (size_t x = 0; x < side / 2; x++) {
            Exact *upper = &square[2 * (y * side + x)];
            Exact *const four[] = {upper, upper + 1, upper + side, upper + side + 1};
            float sums[PARTS] = {0}, cover = 0;
            for (int i = 0; i < 4; i++) {
                cover += four[i]->parts[COVER];
                for (int part = 0; part < PARTS; part++)
                    sums[part] += four[i]->parts[COVER] * four[i]->parts[part];
            }
            for (int i = 0; i < 4 * PARTS && cover > 0; i++)
                if (i / 4 != COVER) four[i % 4]->parts[i / 4] = sums[i / 4] / cover;
        }
}

// In place: no texel is written before it has been read.
static void halve(Exact *square, size_t side) {
    for (size_t y = 0; y < side / 2; y++)
        for (size_t x = 0; x < side / 2; x++) {
            const Exact *upper = &square[2 * (y * side + x)], *lower = upper + side;
            for (int part = 0; part < PARTS; part++)
                square[y * (side / 2) + x].parts[part] =
                    0.25f * (upper[0].parts[part] + upper[1].parts[part] + lower[0].parts[part] +
                             lower[1].parts[part]);
        }
}

bool core_textures_cut(CoreTextures *textures, const CoreCutting *cutting, CoreTile *tile,
                       CoreError *error) {
    uint32_t side = (uint32_t)cutting->side;
    Exact *square = calloc((size_t)side * side, sizeof *square);
    if (!square) return core_fail_out_of_memory(error);
    if (!core_textures_make_room(textures, side, tile, error)) {
        free(square);
        return false;
    }
    CoreTexel *texels = textures->texels;
    read_square(cutting, square);
    for (; side; side /= 2) {
        for (uint32_t index = 0; index < side * side; index++)
            texels[tile->first + side * side / 3 + index] = pack(square[index].parts);
        if (cutting->is_cut_out) fill_holes(square, side);
        halve(square, side);
    }
    free(square);
    return true;
}

static void turn_level(const CoreTexel *from, uint32_t side, int turns, CoreTexel *to) {
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++, from++) {
            uint32_t x = column, y = row;
            int right = from->normal[0], up = from->normal[1];
            for (int turn = 0; turn < turns; turn++) {
                const uint32_t old_x = x;
                const int old_right = right;
                x = side - 1 - y;
                y = old_x;
                right = up;
                up = core_min(2 * CORE_FLAT_NORMAL - old_right, UINT8_MAX);
            }
            CoreTexel *texel = &to[y * side + x];
            *texel = *from;
            texel->normal[0] = (uint8_t)right;
            texel->normal[1] = (uint8_t)up;
        }
}

// Clockwise.
static bool turn_tile(CoreTextures *textures, CoreTile tile, int turns, CoreTile *turned,
                      CoreError *error) {
    // No two share a hash: multiplying by an odd number, and swapping halves, lose nothing.
    const uint32_t product = (tile.first * CORE_TURNS + (uint32_t)turns) * 0x9e3779b1U;
    const uint32_t hash = product >> 16 | product << 16;
    const int known = core_index_next(&textures->turned, hash, &(int){0});
    *turned = known < 0 ? tile : (CoreTile){(uint32_t)known, tile.side};
    if (known >= 0 || turns == 0) return true;
    if (!core_textures_make_room(textures, tile.side, turned, error)) return false;
    for (uint32_t side = tile.side; side; side /= 2)
        turn_level(core_tile_level(textures, tile, side), side, turns,
                   &textures->texels[turned->first + side * side / 3]);
    return core_index_add(&textures->turned, hash, (int)turned->first) ||
           core_fail_out_of_memory(error);
}

static float along(const float vector[3], const int8_t direction[3]) {
    return vector[0] * direction[0] + vector[1] * direction[1] + vector[2] * direction[2];
}

bool core_texture_pose(CoreTextures *textures, const CoreTexture *texture, CorePose pose,
                       bool turns_tiles, CoreTexture *posed, CoreError *error) {
    assert(pose.tilt != CORE_FLIPPED);
    for (int face = 0; face < CORE_FACES; face++) {
        float normal[3] = {0}, up[3];
        normal[face / 2] = face & 1 ? 1 : -1;
        for (int axis = 0; axis < 3; axis++) up[axis] = core_face_up[face][axis];
        core_pose_vector(pose, normal);
        core_pose_vector(pose, up);
        const int axis = normal[0] != 0 ? 0 : normal[1] != 0 ? 1 : 2;
        const int to = 2 * axis + (normal[axis] > 0);
        const float right = along(up, core_face_right[to]);
        const int turns = right > 0 ? 1 : right < 0 ? 3 : along(up, core_face_up[to]) < 0 ? 2 : 0;
        if (!turn_tile(textures, texture->faces[face], turns_tiles ? turns : 0, &posed->faces[to],
                       error))
            return false;
    }
    return true;
}

bool core_textures_assign(CoreTextures *textures, uint16_t material, const CoreTexture *texture,
                          CoreError *error) {
    if (!CORE_RESERVE(textures->of_material, textures->material_capacity, material + 1U))
        return core_fail_out_of_memory(error);
    while (textures->material_count <= material)
        textures->of_material[textures->material_count++] = (CoreTexture){0};
    textures->of_material[material] = *texture;
    return true;
}

void core_textures_free(CoreTextures *textures) {
    free(textures->texels);
    free(textures->of_material);
    core_index_free(&textures->turned);
    *textures = (CoreTextures){0};
}

void core_texture_mean(const CoreTextures *textures, const CoreTexture *texture, unsigned faces,
                       double color[3]) {
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (unsigned rest = faces; rest; rest &= rest - 1) {
            int root =
                core_tile_level(textures, texture->faces[__builtin_ctz(rest)], 1)->color[channel];
            sum += root * root;
        }
        color[channel] = sum / (255.0 * 255 * __builtin_popcount(faces));
    }
}
