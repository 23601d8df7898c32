// What a settler makes: a workbench, a furnace, a chest, a ladder and plain glass.
#include "tools/atlas/brush.h"

enum { BOARD = 0xb98c52, FRAME = 0x6a4628, STEEL = 0xb4bac4, STRAP = 0x4b4e55 };

static bool is_in(int x, int y, int left, int top, int right, int bottom) {
    return inset_in(x, y, left, top, right, bottom) >= 0;
}

static Paint paint_bench_top(int x, int y) {
    if (inset_in(x, y, 0, 0, 31, 31) < 3) return raised(wood(x, y, FRAME, 150), 1);
    bool is_line = is_in(x, y, 6, 6, 24, 24) && (x % 6 == 0 || y % 6 == 0);
    return is_line ? wood(x, y, 0x86602f, 151) : raised(wood(x, y, 0xc89c5e, 151), 0.8);
}

// A saw and a hammer hang between its legs.
static Paint paint_bench_side(int x, int y) {
    if (y < 6) return raised(wood(x, y, y < 5 ? BOARD : FRAME, 152), 3);
    if (x < 4 || x > 27) return raised(wood(y, x, FRAME, 153), 2);
    if (is_in(x, y, 7, 8, 12, 12) || is_in(x, y, 20, 13, 21, 26))
        return raised(wood(y, x, 0xd0a060, 154), 1.5);
    if (is_in(x, y, 7, 13, 13 - (y - 13) / 4 - y % 2, 28) || is_in(x, y, 17, 9, 24, 12))
        return raised(metal(x, y, STEEL), 1.5);
    return wood(x, y, y % 8 == 5 ? 0x402a18 : 0x5a3c22, 155);
}

static Paint paint_furnace(int x, int y) {
    double arch = y > 20 ? fabs(x - 15.5) : distance_to(x, y, 15.5, 20);
    if (y > 27 || arch > 12) return raised(paint_cobble(x, y), 1.5);
    if (arch > 9)
        return (Paint){shade(hex(0xa85a40), 0.8 + 0.3 * chance(x / 3, y / 3, 160)), .height = 3.5};
    // It is cold: a game shows the fire while there is one.
    double ash = (y - 23) / 5.0 + 0.9 * (noise(x, y, 10, 5, 161) - 0.5);
    return (Paint){.color = ash < 0.1 ? hex(0x181210) : blend(hex(0x2a2422), hex(0x5c5652), ash)};
}

static Paint paint_chest_top(int x, int y) {
    int inset = inset_in(x, y, 0, 0, 31, 31);
    if (inset < 2 || x / 2 == 3 || x / 2 == 12)
        return raised(metal(x, y, STRAP), inset >= 2 && y % 6 == 3 ? 2.4 : 1.5);
    return raised(wood(x, y, y % 7 == 4 ? 0x7a5028 : 0xa87036, 165), y % 7 != 4);
}

static Paint paint_chest_side(int x, int y) {
    if (y == 11) return (Paint){.color = hex(0x241a12)};
    return y == 10 || y == 12 ? raised(metal(x, y, STRAP), 1.5) : paint_chest_top(x, y);
}

static Paint paint_chest_front(int x, int y) {
    if (is_in(x, y, 15, 13, 16, 16)) return (Paint){hex(0x241a12), .height = 2};
    return is_in(x, y, 13, 8, 18, 18) ? raised(metal(x, y, 0xe0b448), 3) : paint_chest_side(x, y);
}

static Paint paint_ladder(int x, int y) {
    int across = core_min(x, 31 - x);
    if (across >= 4 && across <= 6) return raised(wood(y, x, 0x8a6236, 170), 1);
    return across >= 2 && y % 8 >= 3 && y % 8 <= 5 ? wood(x, y, BOARD, 171) : hole(BOARD);
}

static Paint paint_glass(int x, int y) {
    bool is_rim = inset_in(x, y, 0, 0, 31, 31) == 0;
    bool is_streak = (x + y == 13 || x + y == 17) && x > 3 && y > 3;
    return (Paint){hex(0xd8ecf2), .gloss = 1, .clear = is_rim ? 0 : is_streak ? 0.6 : 1};
}

const Tile workshop_tiles[] = {
    {"bench_top", paint_bench_top},
    {"bench_side", paint_bench_side},
    {"furnace", paint_furnace},
    {"chest_top", paint_chest_top},
    {"chest_side", paint_chest_side},
    {"chest_front", paint_chest_front},
    {"ladder", paint_ladder},
    {"glass", paint_glass},
    {0},
};
