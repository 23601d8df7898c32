// Ores, and the ground and trees of other climates.
#include "tools/atlas/brush.h"

static Paint ore(int x, int y, uint32_t dark, uint32_t light, double gloss, int seed) {
    Piece lump = pebbles(x, y, 4, seed);
    double depth = 1.7 + 1.6 * lump.pick + 1.2 * chance(x / 2, y / 2, seed) -
                   distance_to(0, 0, 0.8 * lump.x, 1.15 * lump.y);
    Paint paint = paint_stone(x, y);
    if (lump.pick < 0.35 || depth < -0.8) return paint;
    if (depth < 0) return (Paint){shade(paint.color, 0.72), .height = 1};
    return (Paint){blend(hex(dark), hex(light), depth / 3.5 - 0.12 * lump.y),
                   .height = 2.2 + 0.5 * depth, .gloss = gloss};
}

static Paint paint_coal_ore(int x, int y) { return ore(x, y, 0x16161a, 0x3c3c44, 0.6, 100); }
static Paint paint_iron_ore(int x, int y) { return ore(x, y, 0xa8603a, 0xf0c4a0, 0.7, 103); }
static Paint paint_gold_ore(int x, int y) { return ore(x, y, 0xd09018, 0xfff08a, 1, 106); }

static Paint paint_ember_ore(int x, int y) {
    Piece plate = pebbles(x, y, 3, 110);
    double heat = unit(1.1 - plate.inset) * unit(3 * noise(x, y, 3, 3, 111) - 0.6);
    Color rock = shade(hex(0x2c2230), 0.7 + 0.6 * clouds(x, y, 112));
    return (Paint){blend(rock, blend(hex(0xe03810), hex(0xffc040), heat), 2 * heat),
                   .height = fmin(plate.inset, 2), .gloss = 0.7, .glow = unit(2 * heat)};
}

// Pale, to be tinted.
static Paint paint_strata(int x, int y) {
    double bed = 0.7 * noise(x, y, 1, 9, 115) + 0.3 * noise(x, y, 4, 16, 116);
    return (Paint){shade(hex(0xf0e8e0), 0.8 + 0.2 * bed + 0.04 * chance(x, y, 117)),
                   .height = 2 * bed, .gloss = 0.05};
}

static Paint paint_ice(int x, int y) {
    double crack = unit(0.5 - pebbles(x, y, 2, 120).inset) * noise(x, y, 3, 3, 121);
    return (Paint){blend(hex(0x8cbce4), hex(0xe4f4ff), 0.5 * clouds(x, y, 122) + crack),
                   .height = -0.3 * crack, .gloss = 1};
}

static Paint paint_dry_grass(int x, int y) {
    Paint paint = paint_grass(x, y);
    paint.color = blend(hex(0x8a8a3a), hex(0xc0b45c), 0.7 * paint.height + 0.4 * clouds(x, y, 125));
    return paint;
}

// Dirt under a ragged fringe of something else.
static Paint capped(int x, int y, Painter *cap) {
    double fringe = 6 + 5 * noise(x, 0, 6, 1, 126) + 2 * chance(x, 0, 127);
    Paint paint = y < fringe ? cap(x, y) : paint_dirt(x, y);
    if (y < fringe) paint.height += 1.6;
    if (y >= fringe && y < fringe + 1.5) paint.color = shade(paint.color, 0.75);
    return paint;
}

static Paint paint_dry_grass_side(int x, int y) { return capped(x, y, paint_dry_grass); }
static Paint paint_snow_side(int x, int y) { return capped(x, y, paint_snow); }

static Paint paint_farmland(int x, int y) {
    double ridge = 0.5 + 0.5 * core_sin_degrees(y * 45 + 70 * noise(x, y, 4, 4, 130));
    Paint paint = paint_dirt(x, y);
    return (Paint){shade(paint.color, 0.55 + 0.3 * ridge), .height = 2 * ridge + 0.4 * paint.height,
                   .gloss = 0.25};
}

static Paint paint_birch_log(int x, int y) {
    double scar = unit(6 * (noise(x, y, 4, 16, 135) - 0.68));
    return (Paint){
        blend(shade(hex(0xe4e0d4), 0.88 + 0.14 * noise(x, y, 3, 32, 136)), hex(0x3a3632), scar),
        .height = 1 - scar, .gloss = 0.2};
}

// Pale, to be tinted.
static Paint paint_pale_leaves(int x, int y) {
    Paint paint = paint_leaves(x, y);
    paint.color = shade(hex(0xfffaf0), 0.12 + 1.6 * paint.color.y);
    return paint;
}

static Paint paint_needles(int x, int y) {
    Piece spray = pebbles(x, y, 4, 140);
    double needle = wrap((int)floor(spray.y - fabs(spray.x)), 3) / 2.0;
    double light = 0.1 + 0.35 * needle + 0.3 * spray.pick + 0.05 * spray.y;
    return (Paint){blend(hex(0x1c3e2e), hex(0x487c50), light), .height = needle + 0.2 * spray.y,
                   .gloss = 0.2};
}

static Paint paint_cactus(int x, int y) {
    double rib = 0.5 + 0.5 * core_cos_degrees((x - 3.5) * 45);
    if (x % 8 / 2 == 2 && x % 2 == 0 && (y + x / 8 * 3) % 8 == 2)
        return (Paint){hex(0xf0e8c0), .height = 3};
    return (Paint){blend(hex(0x2e6434), hex(0x68a452), 0.75 * rib + 0.25 * clouds(x, y, 145)),
                   .height = 2 * rib, .gloss = 0.35};
}

// Dark stone, cut with a sign that shines. It is pale, to be tinted.
static Paint paint_rune(int x, int y) {
    double across = fabs(x - 15.5), down = fabs(y - 15.5);
    bool is_cut = fabs(across + down - 10) < 1.2 || (across < 1 && down < 13) || across + down < 3;
    if (is_cut) return (Paint){hex(0xffffff), .glow = 1};
    Paint paint = paint_stone(x, y);
    paint.color = shade(paint.color, inset_in(x, y, 0, 0, 31, 31) < 2 ? 0.5 : 0.7);
    return paint;
}

const Tile wild_tiles[] = {
    {"coal_ore", paint_coal_ore},   {"iron_ore", paint_iron_ore},
    {"gold_ore", paint_gold_ore},   {"ember_ore", paint_ember_ore},
    {"strata", paint_strata},       {"ice", paint_ice},
    {"dry_grass", paint_dry_grass}, {"dry_grass_side", paint_dry_grass_side},
    {"snow_side", paint_snow_side}, {"farmland", paint_farmland},
    {"birch_log", paint_birch_log}, {"pale_leaves", paint_pale_leaves},
    {"needles", paint_needles},     {"cactus", paint_cactus},
    {"rune", paint_rune},           {0},
};
