#include "formats/minecraft/blocks/paints.h"

#include "core/base/embedded.h"
#include "core/base/list.h"
#include "core/image/png_decoder.h"
#include "core/math/maths.h"
#include "core/os/path.h"
#include "formats/minecraft/blocks/look.h"
#include "formats/minecraft/blocks/pack.h"

#include <stdio.h>
#include <stdlib.h>

extern const CoreEmbeddedFile format_atlas_files[];

enum {
    ATLAS_TILE_SIDE = 32,
    // Of a pack's textures: for a build, for every block at once, and when room runs short.
    LARGEST_SIDE = 128,
    LARGEST_SIDE_OF_ALL = 32,
    SMALL_SIDE = 16,
    FLAT = 0, // The pattern of one pixel.
    FAULTY = -1,
};

// How a pack's texture is parted into layers.
typedef enum { AS_IT_IS, GREY_IS_TINTED, BRIGHT_GLOWS, CLEAR, TREATMENTS } Treatment;

typedef struct {
    FormatCoat coat;
    CoreTile tile;
} Painted;

struct FormatPaints {
    const FormatBlockTable *table;
    const CoreHost *host;
    FormatPack *pack;
    CoreImage atlas; // {0} until it is needed.
    CoreTextures store;
    FORMAT_LIST_OF(FormatPattern) patterns;
    int *of_tile, *of_texture; // Patterns, or 0 until they are needed.
    FORMAT_LIST_OF(Painted) painted;
    CoreIndex index;
    FormatCoats last; // The states of a block mostly share their coats, whose mean takes powers.
    int largest_side;
    bool has_run_short;
};

static bool add_pattern(FormatPaints *paints, const CoreImage *image, const uint8_t *layers,
                        float hole_shade, int *number, CoreError *error) {
    FormatPattern pattern;
    if (!format_pattern_create(&paints->store, image, layers, hole_shade, &pattern, error))
        return false;
    *number = paints->patterns.count;
    return CORE_APPEND(paints->patterns, pattern) || core_fail_out_of_memory(error);
}

FormatPaints *format_paints_open(const FormatBlockTable *table, const char *pack,
                                 const CoreHost *host, CoreError *error) {
    FormatPaints *paints = malloc(sizeof *paints);
    if (!paints) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    *paints = (FormatPaints){.table = table, .host = host, .largest_side = LARGEST_SIDE};
    if (!pack || (paints->pack = format_pack_open(pack, host, error))) {
        paints->of_tile = calloc((size_t)table->tiles.count, sizeof(int));
        paints->of_texture =
            calloc(pack ? (size_t)format_pack_count(paints->pack) : 1, TREATMENTS * sizeof(int));
        const CoreImage grey = {.width = 1, .height = 1, .rgba = (uint8_t[]){128, 128, 128, 255}};
        if (!paints->of_tile || !paints->of_texture)
            core_fail_out_of_memory(error);
        else if (add_pattern(paints, &grey, (uint8_t[]){0}, 1, &(int){0}, error))
            return paints;
    }
    format_paints_close(paints);
    return NULL;
}

void format_paints_close(FormatPaints *paints) {
    if (!paints) return;
    format_pack_close(paints->pack);
    core_image_free(&paints->atlas);
    core_textures_free(&paints->store);
    core_index_free(&paints->index);
    free(paints->patterns.at);
    free(paints->painted.at);
    free(paints->of_tile);
    free(paints->of_texture);
    free(paints);
}

void format_paints_expect_all(FormatPaints *paints) { paints->largest_side = LARGEST_SIDE_OF_ALL; }

static bool load_atlas(FormatPaints *paints, CoreError *error) {
    const CoreEmbeddedFile *file =
        core_embedded_find(format_atlas_files, "atlas.png", strlen("atlas.png"));
    CoreBytes bytes = {(uint8_t *)file->bytes, file->size};
    return paints->atlas.rgba ||
           core_png_decode(&paints->atlas, &bytes, file->name, CORE_IMAGE_MAX_SIDE, error);
}

// Gives its layer.
static uint8_t draw_pixel(const FormatPaints *paints, const FormatTileDesign *tile, int x, int y,
                          uint8_t pixel[4]) {
    if (tile->in_atlas < 0) {
        const char code = tile->rows[y][x];
        memset(pixel, code == '.' ? 0 : 68 + 12 * (code - (code >= 'a' ? 'a' : '0')), 3);
        pixel[3] = code == '.' ? 0 : UINT8_MAX;
        return code >= 'a';
    }
    const int width = paints->atlas.width, columns = width / ATLAS_TILE_SIDE;
    x += tile->in_atlas % columns * ATLAS_TILE_SIDE;
    y += tile->in_atlas / columns * ATLAS_TILE_SIDE;
    memcpy(pixel, paints->atlas.rgba + 4 * (size_t)(y * width + x), 4);
    return tile->split == FORMAT_SPLIT_BROWN  ? pixel[0] >= pixel[1]
           : tile->split == FORMAT_SPLIT_BLUE ? pixel[2] > pixel[0] + 40 || pixel[2] > 220
                                              : 0;
}

static bool pattern_of_tile(FormatPaints *paints, int number, int *pattern, CoreError *error) {
    *pattern = paints->of_tile[number];
    if (*pattern || number == 0) return true;
    const FormatTileDesign *tile = &paints->table->tiles.at[number];
    if (tile->in_atlas >= 0 && !load_atlas(paints, error)) return false;
    uint8_t pixels[ATLAS_TILE_SIDE * ATLAS_TILE_SIDE][4], layers[ATLAS_TILE_SIDE * ATLAS_TILE_SIDE];
    const int side = tile->in_atlas >= 0 ? ATLAS_TILE_SIDE : tile->side;
    for (int i = 0; i < side * side; i++)
        layers[i] = draw_pixel(paints, tile, i % side, i / side, pixels[i]);
    const CoreImage image = {.width = side, .height = side, .rgba = (uint8_t *)pixels};
    if (!add_pattern(paints, &image, layers, 1, pattern, error)) return false;
    paints->of_tile[number] = *pattern;
    return true;
}

static bool is_short(const CoreTextures *textures, double share) {
    return textures->texel_count > share * CORE_MAX_TEXELS;
}

static void part_layers(const CoreImage *image, Treatment treatment, uint8_t *layers) {
    enum { MOST_GREY_SPREAD = 16, LEAST_BRIGHT = 200 };
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const uint8_t *pixel = image->rgba + 4 * i;
        const int most = core_max(pixel[0], core_max(pixel[1], pixel[2]));
        const int spread = most - core_min(pixel[0], core_min(pixel[1], pixel[2]));
        layers[i] = treatment == GREY_IS_TINTED ? spread > MOST_GREY_SPREAD
                                                : treatment == BRIGHT_GLOWS && most >= LEAST_BRIGHT;
    }
}

// The game lays a grey fringe over the side of a block of grass, and tints only that.
static bool lay_over(FormatPaints *paints, const char *name, CoreImage *image, uint8_t *layers,
                     CoreError *error) {
    char overlay_name[2 * (size_t)CORE_MAX_NAME_BYTES + sizeof "_overlay"];
    (void)snprintf(overlay_name, sizeof overlay_name, "%s_overlay", name);
    const int texture = format_pack_find(paints->pack, overlay_name);
    CoreImage overlay = {0};
    if (texture >= 0 && !format_pack_read(paints->pack, texture, image->width, &overlay, error))
        return false;
    const size_t count =
        overlay.width == image->width ? (size_t)image->width * (size_t)image->height : 0;
    for (size_t i = 0; i < count; i++) {
        layers[i] = overlay.rgba[4 * i + 3] < CORE_LEAST_COVER;
        if (layers[i] == 0) memcpy(image->rgba + 4 * i, overlay.rgba + 4 * i, 3);
    }
    core_image_free(&overlay);
    return true;
}

static bool add_pack_pattern(FormatPaints *paints, const char *name, CoreImage *image,
                             Treatment treatment, int *number, CoreError *error) {
    uint8_t layers[LARGEST_SIDE * LARGEST_SIDE];
    part_layers(image, treatment, layers);
    if (treatment == GREY_IS_TINTED && !lay_over(paints, name, image, layers, error)) return false;
    // A cube has no holes, so those of leaves are shadows.
    if (!add_pattern(paints, image, layers, treatment == CLEAR ? 1 : 0.55f, number, error))
        return false;
    paints->patterns.at[*number].layers[0].keeps_color = treatment != GREY_IS_TINTED;
    paints->patterns.at[*number].layers[1].keeps_color = true;
    return true;
}

// Leaves `*pattern` alone if the pack has no such texture.
static bool pattern_of_texture(FormatPaints *paints, const char *name, Treatment treatment,
                               int *pattern, CoreError *error) {
    const int texture = format_pack_find(paints->pack, name);
    if (texture < 0) return true;
    int *known = &paints->of_texture[TREATMENTS * texture + (int)treatment];
    if (*known == 0 && !is_short(&paints->store, 0.95)) {
        CoreImage image;
        const int side = is_short(&paints->store, 0.6) ? SMALL_SIDE : paints->largest_side;
        if (!format_pack_read(paints->pack, texture, side, &image, error)) return false;
        *known = FAULTY;
        const bool is_added =
            !image.rgba || add_pack_pattern(paints, name, &image, treatment, known, error);
        core_image_free(&image);
        if (!is_added) return false;
    }
    if (*known > 0) *pattern = *known;
    return true;
}

static bool try_stem(FormatPaints *paints, FormatWord stem, const FormatLook *look, FormatSide side,
                     int *pattern, CoreError *error) {
    static const char *const endings[FORMAT_SIDES][5] = {
        [FORMAT_SIDE] = {"_side", ""},
        [FORMAT_TOP] = {"_top", "_end", "", "_side"},
        [FORMAT_BOTTOM] = {"_bottom", "_top", "_end", "", "_side"},
        [FORMAT_FRONT] = {"_front", "_side", ""}};
    const Treatment treatment = look->tint                           ? GREY_IS_TINTED
                                : look->transparency > 0             ? CLEAR
                                : look->glow > 0 && !look->is_liquid ? BRIGHT_GLOWS
                                                                     : AS_IT_IS;
    char name[2 * CORE_MAX_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%.*s", (int)stem.length, stem.at);
    if (core_path_has_extension(name, ".png")) {
        *strrchr(name, '.') = '\0';
        return pattern_of_texture(paints, name, treatment, pattern, error);
    }
    for (int is_plain = !look->texture_end; is_plain < 2; is_plain++)
        for (size_t i = 0; i < CORE_COUNT(endings[side]) && endings[side][i]; i++) {
            (void)snprintf(name, sizeof name, "%.*s%s%s", (int)stem.length, stem.at,
                           endings[side][i], is_plain ? "" : look->texture_end);
            if (!pattern_of_texture(paints, name, treatment, pattern, error)) return false;
            if (*pattern != FAULTY) return true;
        }
    return true;
}

// In the order of sides. The first stands for a front that is left out, and the last for the rest.
static FormatWord stem_for(const char *names, FormatSide side) {
    FormatWord rest = format_word(names), stem = {0};
    for (int i = 0; i <= (int)side; i++)
        if (!format_word_split(&rest, ',', &stem) && side == FORMAT_FRONT)
            return (FormatWord){names, strcspn(names, ",")};
    return stem;
}

// By the block's own name, and then by those of the blocks that it is like, if it has their colour.
static bool find_in_pack(FormatPaints *paints, int number, const FormatLook *look, FormatSide side,
                         int *pattern, CoreError *error) {
    *pattern = FAULTY;
    while (paints->pack && number >= 0 && *pattern == FAULTY) {
        const FormatBlock *block = &paints->table->blocks.at[number];
        const char *names = block->look.texture ? block->look.texture : block->name;
        if (strcmp(look->texture ? look->texture : "", "none") == 0) return true;
        if (!try_stem(paints, stem_for(names, side), look, side, pattern, error)) return false;
        number = format_look_has_own_color(&block->look) ? -1 : block->parent;
    }
    return true;
}

static uint32_t multiply(uint32_t color, uint32_t tint) {
    uint32_t product = 0;
    for (int shift = 0; shift < 24; shift += 8)
        product |= ((color >> shift & 0xff) * (tint >> shift & 0xff) + 127) / 255 << shift;
    return product;
}

// Where any side has a second colour, only that glows.
static void finish_coats(FormatPaints *paints, const FormatLook *look, FormatCoats *coats) {
    enum { BOTH = 3, SECOND = 2 };
    unsigned shown = BOTH;
    for (int side = 0; side < FORMAT_SIDES && look->glow > 0; side++)
        if (paints->patterns.at[coats->sides[side].pattern].layers[1].share > 0) shown = SECOND;
    coats->is_flat = true;
    for (FormatCoat *coat = coats->sides; coat < coats->sides + FORMAT_SIDES; coat++) {
        const FormatPatternLayer *layers = paints->patterns.at[coat->pattern].layers;
        coat->glows = look->glow > 0 ? shown : 0;
        for (int layer = 0; layer < FORMAT_LAYERS; layer++)
            if (layers[layer].keeps_color || layers[layer].share == 0) coat->colors[layer] = 0;
        coats->is_flat &= coat->pattern == FLAT && coat->colors[0] == coats->sides[0].colors[0];
    }
    coats->color = coats->sides[0].colors[0];
    if (coats->is_flat) return;
    if (memcmp(coats->sides, paints->last.sides, sizeof coats->sides) == 0) {
        coats->color = paints->last.color;
        return;
    }
    // The top is what is mostly seen of a landscape.
    float sum[3] = {0}, share = 0;
    for (int side = FORMAT_TOP; side < FORMAT_SIDES && share == 0; side++)
        share = format_pattern_add_mean(&paints->patterns.at[coats->sides[side].pattern],
                                        coats->sides[side].colors, shown, sum);
    coats->color = 0;
    for (int channel = 0; channel < 3 && share > 0; channel++)
        coats->color =
            coats->color << 8 |
            (uint32_t)(255 * core_srgb_from_linear(fminf(sum[channel] / share, 1)) + 0.5);
    paints->last = *coats;
}

bool format_paints_choose(FormatPaints *paints, int block, const FormatLook *look, uint32_t tint,
                          FormatCoats *coats, CoreError *error) {
    for (FormatSide side = 0; side < FORMAT_SIDES; side++) {
        const bool is_end = side == FORMAT_TOP || side == FORMAT_BOTTOM;
        const FormatSide shown =
            look->is_upturned && is_end ? FORMAT_TOP + FORMAT_BOTTOM - side : side;
        const FormatTileUse use = look->tiles[shown];
        FormatCoat *coat = &coats->sides[side];
        *coat = (FormatCoat){.colors = {use.color ? use.color & ~(uint32_t)FORMAT_HAS_COLOR
                                                  : multiply(look->color, tint),
                                        look->second}};
        if (!find_in_pack(paints, block, look, shown, &coat->pattern, error) ||
            (coat->pattern == FAULTY && !pattern_of_tile(paints, use.tile, &coat->pattern, error)))
            return false;
    }
    finish_coats(paints, look, coats);
    return true;
}

static bool paint(FormatPaints *paints, const FormatCoat *coat, CoreTextures *textures,
                  CoreTile *tile, CoreError *error) {
    const uint64_t hash = core_mix64(core_mix64((uint64_t)coat->colors[0] << 32 | coat->colors[1]) +
                                     (uint64_t)coat->pattern);
    CORE_EACH_CANDIDATE (known, &paints->index, hash)
        if (memcmp(&paints->painted.at[known].coat, coat, sizeof *coat) == 0) {
            *tile = paints->painted.at[known].tile;
            return true;
        }
    if (!format_pattern_paint(&paints->store, &paints->patterns.at[coat->pattern], coat->colors,
                              coat->glows, textures, tile, error))
        return false;
    return (CORE_APPEND(paints->painted, ((Painted){*coat, *tile})) &&
            core_index_add(&paints->index, hash, paints->painted.count - 1)) ||
           core_fail_out_of_memory(error);
}

bool format_paints_apply(FormatPaints *paints, const FormatCoats *coats, CorePalette *palette,
                         CoreMaterialId base, CoreError *error) {
    static const FormatSide sides[CORE_FACES] = {FORMAT_SIDE, FORMAT_SIDE,  FORMAT_BOTTOM,
                                                 FORMAT_TOP,  FORMAT_FRONT, FORMAT_SIDE};
    if (coats->is_flat) return true;
    // The rest is for the turned copies of tiles.
    if (is_short(&palette->textures, 0.8)) {
        if (!paints->has_run_short)
            core_warn(paints->host, "there is no room for more tiles, so some blocks are plain");
        paints->has_run_short = true;
        return true;
    }
    CoreTexture texture;
    for (int face = 0; face < CORE_FACES; face++)
        if (!paint(paints, &coats->sides[sides[face]], &palette->textures, &texture.faces[face],
                   error))
            return false;
    return core_palette_set_texture(palette, base, &texture, error);
}
