// Gives each face of a voxel its tile.
#include "gdl/check/atlases.h"

enum { DEFAULT_TILE_SIDE = 32, WHITE = 0xffffff, ALL_FACES = (1 << CORE_FACES) - 1 };

// A later key overrides an earlier one.
static const struct {
    const char *key;
    unsigned faces;
} tile_keys[] = {
    {"Tile", ALL_FACES},
    {"TileSide", ALL_FACES & ~(1U << CORE_TOP_FACE | 1U << CORE_BOTTOM_FACE)},
    {"TileWest", 1 << 0},
    {"TileEast", 1 << 1},
    {"TileBottom", 1 << CORE_BOTTOM_FACE},
    {"TileTop", 1 << CORE_TOP_FACE},
    {"TileNorth", 1 << 4},
    {"TileSouth", 1 << 5},
};

typedef struct {
    GdlAtlas *atlas;
    int side;
    uint32_t tint;
    bool emits_color, is_cut_out;
    int numbers[CORE_FACES]; // -1 for none.
    GdlPlace place;
} Choice;

static int read_tile_side(GdlLoader *loader, const GdlProperties *properties) {
    const GdlValue *value = gdl_read_value(loader, properties, "TileSize", GDL_TYPE_NUMBER);
    if (!value) return DEFAULT_TILE_SIDE;
    for (int side = 1; side <= CORE_MAX_TILE_SIDE; side *= 2)
        if (gdl_value_number(value) == side) return side;
    gdl_error(loader, value->place, "\"TileSize\" must be a power of two from 1 to %d",
              CORE_MAX_TILE_SIDE);
    return DEFAULT_TILE_SIDE;
}

static CoreCutting cutting_of(const Choice *choice, int number) {
    int side = choice->side, columns = choice->atlas->maps[CORE_MAP_COLOR].width / side;
    return (CoreCutting){.maps = choice->atlas->maps,
                         .left = number % columns * side,
                         .top = number / columns * side,
                         .side = side,
                         .tint = choice->tint,
                         .emits_color = choice->emits_color,
                         .is_cut_out = choice->is_cut_out};
}

static int find_tile(GdlLoader *loader, const Choice *choice, const GdlValue *value) {
    GdlAtlas *atlas = choice->atlas;
    const CoreImage *image = &atlas->maps[CORE_MAP_COLOR];
    int side = choice->side, count = image->width / side * (image->height / side);
    bool is_named = value->type == GDL_TYPE_STRING;
    double number = is_named ? gdl_find_named_tile(loader, atlas, value) : gdl_value_number(value);
    if (is_named && number < 0) return -1;
    if (number < 0 || number >= count || number != floor(number)) {
        gdl_warning(loader, value->place,
                    "%s has tiles 0 to %d, of %dx%d pixels, and no tile %g, so the colour is used",
                    atlas->shown, count - 1, side, side, number);
        return -1;
    }
    CoreCutting cutting = cutting_of(choice, (int)number);
    if (core_cutting_differs(&cutting, CORE_MAP_COLOR, 1 << 3, 0)) return (int)number;
    gdl_warning(loader, value->place, "tile %g of %s is blank, so the colour is used", number,
                atlas->shown);
    return -1;
}

// False if the voxel asks for no tile, or its atlas is of no use.
static bool open_atlas(GdlLoader *loader, const GdlProperties *properties, const GdlValue *tile,
                       Choice *choice) {
    const GdlValue *path = gdl_read_value(loader, properties, "Atlas", GDL_TYPE_STRING);
    const GdlValue *tint = gdl_read_value(loader, properties, "Tint", GDL_TYPE_STRING);
    choice->side = read_tile_side(loader, properties);
    choice->tint = gdl_read_color(loader, tint, WHITE);
    if (!tile) {
        if (path || tint)
            gdl_warning(loader, (path ? path : tint)->place,
                        "\"%s\" does nothing without a \"Tile\"", path ? "Atlas" : "Tint");
        return false;
    }
    choice->place = (path ? path : tile)->place;
    choice->atlas = gdl_load_atlas(loader, path ? path->string : NULL, choice->place);
    if (!choice->atlas) return false;
    const CoreImage *image = &choice->atlas->maps[CORE_MAP_COLOR];
    if (image->width % choice->side == 0 && image->height % choice->side == 0) return true;
    gdl_warning(loader, choice->place,
                "%s is %dx%d, which a \"TileSize\" of %d does not divide, so the colour is used",
                choice->atlas->shown, image->width, image->height, choice->side);
    return false;
}

static bool choose_tiles(GdlLoader *loader, const GdlProperties *properties, Choice *choice) {
    const GdlValue *values[CORE_COUNT(tile_keys)], *first = NULL;
    for (size_t key = 0; key < CORE_COUNT(tile_keys); key++) {
        values[key] = gdl_read_value(loader, properties, tile_keys[key].key,
                                     GDL_TYPE_NUMBER | GDL_TYPE_STRING);
        if (!first) first = values[key];
    }
    if (!open_atlas(loader, properties, first, choice)) return false;
    for (size_t key = 0; key < CORE_COUNT(tile_keys); key++) {
        if (!values[key]) continue;
        int number = find_tile(loader, choice, values[key]);
        for (unsigned rest = tile_keys[key].faces; rest; rest &= rest - 1)
            choice->numbers[__builtin_ctz(rest)] = number;
    }
    return true;
}

static bool has_emission(const Choice *choice) {
    for (int face = 0; face < CORE_FACES; face++) {
        if (choice->numbers[face] < 0) continue;
        CoreCutting cutting = cutting_of(choice, choice->numbers[face]);
        if (core_cutting_differs(&cutting, CORE_MAP_EMISSION, 7, 0)) return true;
    }
    return false;
}

// Equal cuttings share a tile. `scope` stands for their maps.
static bool cut(GdlLoader *loader, const void *scope, const CoreCutting *cutting, CoreTile *tile,
                CoreError *error) {
    const char *key =
        gdl_format(loader, "%d %d %d %x %d %d", cutting->left, cutting->top, cutting->side,
                   cutting->tint, cutting->emits_color, cutting->is_cut_out);
    CoreTile *known = gdl_table_find(loader, scope, key);
    if (!known) {
        known = GDL_NEW(loader, CoreTile);
        if (!core_textures_cut(&loader->options.palette->textures, cutting, known, error))
            return false;
        gdl_table_add(loader, scope, key, known);
    }
    *tile = *known;
    return true;
}

static uint32_t mean_color(const CoreTextures *textures, const CoreTexture *texture,
                           unsigned faces) {
    double all[3], top[3];
    core_texture_mean(textures, texture, faces, all);
    // The top is what is mostly seen of a landscape.
    core_texture_mean(textures, texture, faces & 1 << CORE_TOP_FACE ? 1 << CORE_TOP_FACE : faces,
                      top);
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++) {
        double mean = core_srgb_from_linear((all[channel] + top[channel]) / 2);
        color = color << 8 | (uint32_t)(255 * mean + 0.5);
    }
    return color;
}

static bool cut_faces(GdlLoader *loader, const Choice *choice, unsigned tiled, bool has_color,
                      CoreMaterial *material, CoreTexture *texture, CoreError *error) {
    for (unsigned rest = tiled; rest; rest &= rest - 1) {
        CoreCutting cutting = cutting_of(choice, choice->numbers[__builtin_ctz(rest)]);
        if (!cut(loader, choice->atlas, &cutting, &texture->faces[__builtin_ctz(rest)], error))
            return false;
    }
    if (!has_color)
        material->color = mean_color(&loader->options.palette->textures, texture, tiled);
    uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const CoreImage maps[CORE_MAP_COUNT] = {{.width = 1, .height = 1, .rgba = white}};
    const CoreCutting plain = {maps, 0, 0, 1, material->color, choice->emits_color, false};
    for (unsigned rest = ALL_FACES & ~tiled; rest; rest &= rest - 1)
        if (!cut(loader, tile_keys, &plain, &texture->faces[__builtin_ctz(rest)], error))
            return false;
    return true;
}

bool gdl_read_texture(GdlLoader *loader, const GdlProperties *properties, CoreMaterial *material,
                      CoreTexture *texture) {
    Choice choice = {.numbers = {-1, -1, -1, -1, -1, -1}};
    if (!choose_tiles(loader, properties, &choice)) return false;
    unsigned tiled = 0;
    for (int face = 0; face < CORE_FACES; face++)
        tiled |= (unsigned)(choice.numbers[face] >= 0) << face;
    if (!tiled) return false;
    choice.emits_color = material->glow > 0 && !has_emission(&choice);
    choice.is_cut_out = material->transparency == 0 && !core_shape_is_cube(material->shape);
    bool has_color = gdl_find_property(properties, "Color");
    CoreError error;
    if (cut_faces(loader, &choice, tiled, has_color, material, texture, &error)) return true;
    gdl_stop_if_out_of_memory(loader, &error);
    gdl_warning_once(loader, choice.place, "%s, so the colour is used", error.message);
    return false;
}
