// Walls and roofs.
#include "tools/atlas/brush.h"

static Paint mortar(int x, int y, uint32_t color) {
    return (Paint){.color = shade(hex(color), 0.9 + 0.2 * chance(x, y, 1))};
}

Paint paint_stone(int x, int y) {
    double strata = 0.55 * noise(x, y, 3, 7, 2) + 0.45 * clouds(x, y, 3);
    double ledge = floor(strata * 7) / 7;
    Color color = blend(hex(0x6c6d72), hex(0x9c9a96), 1.3 * ledge - 0.05);
    return (Paint){shade(color, 0.96 + 0.08 * chance(x, y, 4)), .height = 3.5 * ledge,
                   .gloss = 0.12};
}

Paint paint_cobble(int x, int y) {
    Piece stone = pebbles(x, y, 4, 11);
    if (stone.inset <= 0) return mortar(x, y, 0x57524b);
    Color color = blend(hex(0x767a82), hex(0xa69e90), stone.pick);
    double rough = clouds(x, y, 12);
    return (Paint){shade(color, 0.8 + 0.32 * rough + 0.06 * chance(x, y, 13)),
                   .height = 1.2 * sqrt(fmin(stone.inset, 3)) + 0.6 * rough, .gloss = 0.25};
}

static Paint paint_mossy_cobble(int x, int y) {
    Paint paint = paint_cobble(x, y);
    double moss = unit(7 * (clouds(x, y, 14) - 0.43 - 0.06 * paint.height));
    paint.color = blend(paint.color, blend(hex(0x42602c), hex(0x6b8a3c), chance(x, y, 15)), moss);
    paint.gloss *= 1 - moss;
    paint.height += 0.5 * moss;
    return paint;
}

static Paint dressed(int x, int y, Piece block, uint32_t dark, uint32_t light) {
    double rough = clouds(x + floor(32 * block.pick), y, 21);
    bool is_chipped = block.inset == 1 && chance(x, y, 22) < 0.16;
    Color color = blend(hex(dark), hex(light), block.pick);
    return (Paint){shade(color, 0.82 + 0.3 * rough + 0.06 * chance(x, y, 23)),
                   .height = (is_chipped ? 0.3 : 0.55 * fmin(block.inset, 2)) + 0.9 * rough,
                   .gloss = 0.15};
}

static Paint paint_stone_brick(int x, int y) {
    Piece block = bond(x, y, 16, 16, 8, 24);
    return block.inset <= 0 ? mortar(x, y, 0x5c5955) : dressed(x, y, block, 0x868890, 0xa39f96);
}

static Paint paint_brick(int x, int y) {
    Piece block = bond(x, y, 16, 8, 8, 25);
    return block.inset <= 0 ? mortar(x, y, 0xb9ad9a) : dressed(x, y, block, 0x8c4132, 0xb86645);
}

static Paint paint_sandstone(int x, int y) {
    Piece block = bond(x, y, 32, 16, 16, 26);
    if (block.inset <= 0) return mortar(x, y, 0xa08a62);
    Paint paint = dressed(x, y, block, 0xc9b083, 0xd8c497);
    paint.color = shade(paint.color, 0.95 + 0.1 * noise(x, y, 2, 16, 27));
    return paint;
}

static Paint paint_flagstone(int x, int y) {
    Piece slab = pebbles(x, y, 2, 31);
    if (slab.inset <= 0.1) return mortar(x, y, 0x4f4c47);
    Paint paint = dressed(x, y, slab, 0x7b7f85, 0x99948a);
    paint.gloss = 0.35;
    return paint;
}

Paint paint_plaster(int x, int y) {
    double trowel = clouds(x, y, 41);
    return (Paint){shade(hex(0xddd3bf), 0.94 + 0.08 * trowel + 0.03 * chance(x, y, 42)),
                   .height = 1.1 * trowel, .gloss = 0.08};
}

static Paint veined(int x, int y, uint32_t ground, uint32_t vein) {
    double turn = (x + y) * 360.0 / SIDE + 420 * noise(x, y, 3, 3, 51) + 90 * noise(x, y, 8, 8, 52);
    double strength = unit(1 - 2.6 * fabs(core_sin_degrees(turn / 2))) * noise(x, y, 4, 4, 53);
    return (Paint){blend(hex(ground), hex(vein), 0.8 * strength + 0.25 * clouds(x, y, 54) - 0.05),
                   .height = 0.4, .gloss = 0.9};
}

static Paint paint_marble(int x, int y) {
    if (x == SIDE - 1 || y == SIDE - 1) return mortar(x, y, 0xc4c0b8);
    return veined(x, y, 0xe9e6df, 0x8d909c);
}

static Paint paint_checker(int x, int y) {
    Paint paint =
        (x / 16 + y / 16) % 2 ? veined(x, y, 0x25282e, 0x69707a) : veined(y, x, 0xe4dfd3, 0x9b968e);
    if (x % 16 == 15 || y % 16 == 15) paint.height = 0.1;
    return paint;
}

// Each course lies over the one below, and ends in a row of curves.
static Paint paint_roof_tiles(int x, int y) {
    int row = y / 8, along = wrap(x + 4 * row, SIDE);
    double across = (along % 8 - 3.5) / 4, down = y % 8;
    if (down > 7.6 - 3.4 * across * across) {
        row = (row + 1) % 4;
        along = wrap(x + 4 * row, SIDE);
        across = (along % 8 - 3.5) / 4;
        down -= 8;
    }
    Color color = blend(hex(0xa04a30), hex(0xc7703f), chance(along / 8, row, 61));
    return (Paint){shade(color, 0.76 + 0.025 * down + 0.2 * clouds(x, y, 62)),
                   .height = 0.2 * down + 1.2 * (1 - across * across), .gloss = 0.35};
}

static Paint paint_slate(int x, int y) {
    Piece slate = bond(x, y, 8, 8, 4, 63);
    Color color = blend(hex(0x47505f), hex(0x646d7c), slate.pick);
    bool is_gap = slate.x == 7;
    return (Paint){shade(color, (is_gap ? 0.62 : 0.8) + 0.025 * slate.y + 0.2 * clouds(x, y, 64)),
                   .height = (is_gap ? 0.05 : 0.2) * slate.y + 0.4 * slate.pick,
                   .gloss = is_gap ? 0 : 0.5};
}

static Paint riveted(int x, int y, uint32_t color) {
    Paint paint = metal(x, y, color);
    int inset = inset_in(x, y, 0, 0, SIDE - 1, SIDE - 1);
    double rivet = distance_to(core_min(x, 31 - x), core_min(y, 31 - y), 4.5, 4.5);
    paint.height += 0.7 * core_min(inset, 2) + 1.6 * unit(1.2 - rivet / 2);
    paint.color = shade(paint.color, inset == 0 ? 0.75 : rivet < 1.7 ? 1.12 : 1);
    return paint;
}

static Paint paint_iron(int x, int y) { return riveted(x, y, 0x858b94); }
static Paint paint_gold(int x, int y) { return riveted(x, y, 0xe0b040); }

const Tile masonry_tiles[] = {
    {"stone", paint_stone},
    {"cobble", paint_cobble},
    {"mossy_cobble", paint_mossy_cobble},
    {"stone_brick", paint_stone_brick},
    {"brick", paint_brick},
    {"sandstone", paint_sandstone},
    {"flagstone", paint_flagstone},
    {"plaster", paint_plaster},
    {"marble", paint_marble},
    {"checker", paint_checker},
    {"roof_tiles", paint_roof_tiles},
    {"slate", paint_slate},
    {"iron", paint_iron},
    {"gold", paint_gold},
    {0},
};
