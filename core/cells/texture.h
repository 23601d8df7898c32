// The pictures on the faces of cells, cut from atlases and ready for any renderer to sample.
//
// Every renderer follows these rules:
// - A tile covers one face of one cell. Its columns run along core_face_right, and its rows against
//   core_face_up, so it is upright and unmirrored from outside.
// - A tile has a level for each power of two up to its side. A pixel that is 1/n of a cell wide
//   takes the nearest texel from the two levels whose sides are next to n, and mixes their bytes
//   by where n lies between those sides. That is OpenGL's GL_NEAREST_MIPMAP_LINEAR.
// - The level of one texel is the tile's mean, and stands for it on far and coarse cells.
// - A textured material's own colour and glow are not drawn: its texels' are.
#ifndef CORE_CELLS_TEXTURE_H
#define CORE_CELLS_TEXTURE_H
#include "core/base/index.h"
#include "core/cells/pose.h"
#include "core/image/image.h"

#include <stddef.h>

enum {
    CORE_FACES = 6, // -X, +X, -Y, +Y, -Z, +Z
    CORE_BOTTOM_FACE = 2,
    CORE_TOP_FACE = 3,
    CORE_MAX_TILE_SIDE = 256,
    CORE_MAX_TEXELS = 1 << 22, // In all the tiles of a palette, with their levels: 48 MB.
    CORE_FLAT_NORMAL = 128,
    CORE_LEAST_COVER = 128, // In a cut-out, a texel with less is a hole.
};

// Unit vectors, as seen from outside a face.
extern const int8_t core_face_right[CORE_FACES][3], core_face_up[CORE_FACES][3];

// Three RGBA8 words. Colours are square roots of linear light, so squaring decodes them.
typedef struct {
    uint8_t color[3];
    uint8_t cover;     // The share of the material's transparency that is lost here.
    uint8_t normal[2]; // Its parts along right and up, as 128 + 127 x. The rest points outwards.
    uint8_t gloss, unused;
    uint8_t emission[3]; // Times core_emission_strength.
    uint8_t emits;       // 1 if any of it is above 0, in any texel that this one stands for.
} CoreTexel;

// Its levels follow one another from the smallest, each with its top row first.
typedef struct {
    uint32_t first; // Texel.
    uint32_t side;  // A power of two.
} CoreTile;

typedef struct {
    CoreTile faces[CORE_FACES]; // All of side 0 for a material with no texture.
} CoreTexture;

// Starts as {0}.
typedef struct {
    CoreTexel *texels;
    uint32_t texel_count;
    CoreTexture *of_material; // By id.
    uint32_t material_count;  // 0 if nothing is textured. Later ids have no texture.
    int texel_capacity, material_capacity;
    CoreIndex turned; // The first texel of each turned copy, by that of its tile and its turns.
} CoreTextures;

// Pictures of one size. All but the first may be {0}.
typedef enum {
    CORE_MAP_COLOR,
    CORE_MAP_NORMAL, // Red is right and green is up.
    CORE_MAP_GLOSS,  // In red.
    CORE_MAP_EMISSION,
    CORE_MAP_COUNT,
} CoreMap;

// A square of an atlas, and how to take it.
typedef struct {
    const CoreImage *maps; // CORE_MAP_COUNT of them.
    int left, top, side;
    uint32_t tint;    // 0xRRGGBB, which multiplies its colour and emission.
    bool emits_color; // In place of the emission map.
    bool is_cut_out;  // Its holes add no colour to its smaller levels.
} CoreCutting;

// Is any of these channels (bit 0 is red, and bit 3 alpha) other than `value` in the square?
bool core_cutting_differs(const CoreCutting *cutting, CoreMap map, unsigned channels,
                          uint8_t value);

// Alpha becomes `cover`, unless the whole square is opaque. Fails past CORE_MAX_TEXELS.
bool core_textures_cut(CoreTextures *textures, const CoreCutting *cutting, CoreTile *tile,
                       CoreError *error);
// Moves each tile to the face where the pose, which is not flipped, takes it. If they are to turn
// within their faces too, it cuts turned copies.
bool core_texture_pose(CoreTextures *textures, const CoreTexture *texture, CorePose pose,
                       bool turns_tiles, CoreTexture *posed, CoreError *error);
// Before the material is first drawn. Every face needs a tile.
bool core_textures_assign(CoreTextures *textures, uint16_t material, const CoreTexture *texture,
                          CoreError *error);
void core_textures_free(CoreTextures *textures);

static inline uint32_t core_tile_texel_count(uint32_t side) { return 4 * side * side / 3; }

// Adds a tile, for the caller to fill its levels. The texels may move. Fails past CORE_MAX_TEXELS.
bool core_textures_make_room(CoreTextures *textures, uint32_t side, CoreTile *tile,
                             CoreError *error);

// NULL if the material has none.
static inline const CoreTexture *core_texture_of(const CoreTextures *textures, uint32_t material) {
    return material < textures->material_count && textures->of_material[material].faces[0].side
               ? &textures->of_material[material]
               : NULL;
}

static inline const CoreTexel *core_tile_level(const CoreTextures *textures, CoreTile tile,
                                               uint32_t side) {
    return textures->texels + tile.first + side * side / 3;
}

static inline bool core_tile_emits(const CoreTextures *textures, CoreTile tile) {
    return core_tile_level(textures, tile, 1)->emits;
}

static inline bool core_tile_has_alpha(const CoreTextures *textures, CoreTile tile) {
    return core_tile_level(textures, tile, 1)->cover > 0;
}

// The mean colour of the faces whose bits are set, in linear light.
void core_texture_mean(const CoreTextures *textures, const CoreTexture *texture, unsigned faces,
                       double color[3]);

// Levels off, as a screen would clip a brighter glow and change its hue.
static inline float core_emission_strength(float glow) {
    return glow > 1 ? 1.5f * glow / (glow + 0.7f) : 1.5f / 1.7f;
}
#endif
