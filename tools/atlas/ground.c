// The land, and what grows on it.
#include "tools/atlas/brush.h"

Paint paint_grass(int x, int y) {
    double blade = noise(x, y + 32 * chance(x, 0, 1), 32, 11, 2);
    double lushness = 0.55 * blade + 0.45 * clouds(x, y, 3);
    return (Paint){blend(hex(0x47782f), hex(0x7fac4a), 1.5 * lushness - 0.25),
                   .height = 0.9 * blade, .gloss = 0.1};
}

Paint paint_dirt(int x, int y) {
    Piece pebble = pebbles(x, y, 6, 10);
    double clod = 0.7 * clouds(x, y, 11) + 0.3 * chance(x, y, 12);
    if (pebble.pick > 0.75 && pebble.x * pebble.x + 2 * pebble.y * pebble.y < 3.2)
        return (Paint){shade(hex(0x8f8270), 0.8 + 0.4 * clod), .height = 2, .gloss = 0.2};
    return (Paint){blend(hex(0x5a3f29), hex(0x8d6844), 1.5 * clod - 0.25), .height = 1.8 * clod};
}

static Paint paint_grass_side(int x, int y) {
    double fringe = 4 + 5 * noise(x, 0, 8, 1, 13) + 3 * chance(x, 0, 14);
    Paint paint = y < fringe ? paint_grass(x, y) : paint_dirt(x, y);
    if (y < fringe) paint.height += 1.6;
    if (y >= fringe && y < fringe + 1.5) paint.color = shade(paint.color, 0.75);
    return paint;
}

static Paint paint_sand(int x, int y) {
    double ripple = core_sin_degrees(y * 45 + 330 * noise(x, y, 3, 2, 20));
    return (Paint){shade(hex(0xd6c08c), 0.95 + 0.015 * ripple + 0.08 * chance(x, y, 21)),
                   .height = 0.25 * ripple, .gloss = chance(x, y, 22) > 0.95 ? 0.7 : 0.05};
}

static Paint paint_gravel(int x, int y) {
    Piece pebble = pebbles(x, y, 8, 30);
    Color color = blend(hex(0x74757a), hex(0xaea493), pebble.pick);
    return (Paint){shade(color, 0.76 + 0.26 * unit(pebble.inset + 0.4)),
                   .height = fmin(pebble.inset, 1.2), .gloss = 0.2};
}

Paint paint_snow(int x, int y) {
    double drift = clouds(x, y, 40);
    return (Paint){blend(hex(0xdae2ee), hex(0xf6f8fb), 1.4 * drift - 0.1), .height = 1.6 * drift,
                   .gloss = chance(x, y, 41) > 0.93 ? 0.9 : 0.2};
}

Paint paint_leaves(int x, int y) {
    Piece leaf = pebbles(x, y, 6, 50);
    double light = 0.2 + 0.55 * leaf.pick + 0.06 * leaf.y + 0.15 * chance(x, y, 51);
    Color color = blend(hex(0x2c5424), hex(0x5f9238), light);
    return (Paint){shade(color, leaf.inset <= -0.1 ? 0.68 : 1),
                   .height = 0.7 * fmin(leaf.inset, 1.5) + leaf.pick + 0.2 * leaf.y, .gloss = 0.3};
}

// Plates of crust, with the melt showing between them.
static Paint paint_lava(int x, int y) {
    Piece plate = pebbles(x + 4 * noise(x, y, 4, 4, 60), y + 4 * noise(x, y, 4, 4, 61), 3, 62);
    double heat = 1 - plate.inset * (0.16 + 0.2 * plate.pick) + 0.5 * (clouds(x, y, 63) - 0.6);
    Color color = heat > 0.6 ? blend(hex(0xf0580e), hex(0xffcc48), 2.3 * (heat - 0.6))
                             : blend(hex(0x4a1810), hex(0xf0580e), heat / 0.6);
    return (Paint){color, .height = 1.5 * (1 - unit(heat)), .glow = 0.7 + 0.3 * unit(heat)};
}

static Paint paint_crystal_ore(int x, int y) {
    Piece gem = pebbles(x, y, 4, 70);
    double depth = 2.2 + 2 * gem.pick - 1.3 * fabs(gem.x) - 0.9 * fabs(gem.y);
    if (gem.pick < 0.5 || depth < 0) return paint_stone(x, y);
    return (Paint){blend(hex(0x2a78c8), hex(0xb4f2ff), depth / 3.2), .height = 2 + 0.6 * depth,
                   .gloss = 1, .glow = 0.9};
}

const Tile ground_tiles[] = {
    {"grass", paint_grass},
    {"grass_side", paint_grass_side},
    {"dirt", paint_dirt},
    {"sand", paint_sand},
    {"gravel", paint_gravel},
    {"snow", paint_snow},
    {"leaves", paint_leaves},
    {"lava", paint_lava},
    {"crystal_ore", paint_crystal_ore},
    {0},
};
