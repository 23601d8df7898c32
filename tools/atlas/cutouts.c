// Tiles for shaped voxels: plants and bars, which have holes, and a torch.
#include "tools/atlas/brush.h"

#include <stdlib.h>

// How far up a stalk the texel is, from 0 to 1, or -1 if it is on none. Stalks fan out.
static double on_stalk(int x, int y, int count, double tallest, int seed) {
    for (int stalk = 0; stalk < count; stalk++) {
        double root = 4 + 24 * (stalk + 0.5) / count;
        double up = (SIDE - 1 - y) / (tallest * (0.55 + 0.45 * chance(stalk, 0, seed)));
        double bend = (root - 16) * 0.25 + 7 * (chance(stalk, 1, seed) - 0.5);
        if (up <= 1 && fabs(x + 0.5 - root - bend * up * up) < 1.1 - 0.55 * up) return up;
    }
    return -1;
}

static Paint blades(int x, int y, int count, double tallest, int seed) {
    double up = on_stalk(x, y, count, tallest, seed);
    if (up < 0) return hole(0x548a34);
    return (Paint){blend(hex(0x3c6c28), hex(0x82b84a), up + 0.2 * chance(x, y, seed)),
                   .gloss = 0.2};
}

static Paint paint_tall_grass(int x, int y) { return blades(x, y, 9, 28, 80); }

static Paint flowers(int x, int y, uint32_t petal, uint32_t heart, int seed) {
    static const int heads[][2] = {{8, 17}, {16, 10}, {24, 19}};
    for (int i = 0; i < 3; i++) {
        double gap = distance_to(x, y, heads[i][0], heads[i][1]);
        if (gap < 1.2) return (Paint){hex(heart), .height = 1};
        if (gap < 3.3)
            return (Paint){shade(hex(petal), 0.85 + 0.2 * chance(x, y, seed)), .gloss = 0.2};
        if (x == heads[i][0] && y > heads[i][1]) return (Paint){hex(0x487c2c), .gloss = 0.2};
    }
    return blades(x, y, 5, 11, seed);
}

static Paint paint_poppy(int x, int y) { return flowers(x, y, 0xd8322a, 0x2a1c1c, 81); }
static Paint paint_daisy(int x, int y) { return flowers(x, y, 0xf6f4ec, 0xf0c030, 82); }

static Paint paint_wheat(int x, int y) {
    int stalk = x / 5, across = x % 5, top = 3 + (int)(6 * chance(stalk, 0, 83));
    bool is_ear = y >= top && y < top + 9 && across >= 1 && across <= 3 &&
                  (across == 2 || (y > top && (y + across / 2) % 3));
    if (x >= 30 || (!is_ear && (across != 2 || y < top))) return hole(0xc8a84c);
    return (Paint){shade(hex(is_ear ? 0xe0bc58 : 0xb09c44), 0.85 + 0.2 * chance(x, y, 84)),
                   .height = is_ear};
}

static Paint paint_bars(int x, int y) {
    bool is_bar = (x + 5) % 8 < 2, is_rail = y / 2 == 2 || y / 2 == 13;
    return is_bar || is_rail ? metal(x, y, 0x3c3e44) : hole(0x3c3e44);
}

// A torch shows the middle four columns, from row 12 down, and its top the middle square. The stick
// glows a little too, as a glowing cell takes no light from lamps.
static Paint paint_torch(int x, int y) {
    if (y < 19) return (Paint){blend(hex(0xfff0b0), hex(0xff8a24), (y - 12) / 7.0), .glow = 1};
    Paint stick = wood(y, x, y < 21 ? 0x3a2a1c : 0x7a5632, 85);
    stick.glow = 0.2;
    return stick;
}

static Paint paint_sprout(int x, int y) { return blades(x, y, 5, 9, 180); }
static Paint paint_seedling(int x, int y) { return blades(x, y, 7, 19, 181); }
static Paint paint_cornflower(int x, int y) { return flowers(x, y, 0x5878e8, 0x302c70, 182); }
static Paint paint_lavender(int x, int y) {
    double up = on_stalk(x, y, 7, 27, 183);
    bool is_bloom = up > 0.55 || (y % 2 && on_stalk(x + 1, y, 7, 27, 183) > 0.55);
    if (!is_bloom) return blades(x, y, 7, 27, 183);
    return (Paint){blend(hex(0x8458c8), hex(0xc8a0f0), chance(x, y, 184)), .gloss = 0.2};
}

static Paint paint_carrots(int x, int y) {
    if (y > 26 && abs(x % 10 - 5) < 2 + (y > 27) && x < 30)
        return (Paint){shade(hex(0xf08020), 0.85 + 0.2 * chance(x, y, 185)), .height = 1};
    return y > 26 ? hole(0x548a34) : blades(x, y + 5, 11, 17, 186);
}

static Paint paint_dead_bush(int x, int y) {
    double up = fmax(on_stalk(2 * x - 16, y, 3, 14, 187), on_stalk(x, y + 5, 6, 17, 188));
    if (up < 0 || fabs(x - 15.5) > 1.1 * (33 - y)) return hole(0x8a6a3c);
    return (Paint){.color = blend(hex(0x6a4c28), hex(0xb8965c), up)};
}

// A ragged ball of leaves.
static bool is_leafy(int x, int y, double centre_y, double radius) {
    return distance_to(x, y, 15.5, centre_y) < radius * (0.6 + 0.6 * noise(x, y, 8, 8, 190));
}

static Paint paint_sapling(int x, int y) {
    if (is_leafy(x, y, 12, 10)) return paint_leaves(x, y);
    return x / 2 == 8 && y > 12 ? wood(y, x, 0x6a4a2c, 191) : hole(0x548a34);
}

static Paint paint_berry_bush(int x, int y) {
    if (!is_leafy(x, y, 22, 15)) return hole(0x3c6c28);
    Piece berry = pebbles(x, y, 5, 192);
    if (berry.pick < 0.4 || distance_to(0, 0, berry.x, berry.y) > 1.7) return paint_leaves(x, y);
    return (Paint){shade(hex(0xe02848), 0.9 - 0.12 * berry.y), .height = 3, .gloss = 0.8};
}

static Paint paint_glowcap(int x, int y) {
    static const int caps[][3] = {{11, 18, 7}, {23, 24, 5}}; // The middle of its rim, and its size.
    for (int i = 0; i < 2; i++) {
        double out = distance_to(x, y, caps[i][0], caps[i][1]) / caps[i][2];
        if (y <= caps[i][1] && out < 1)
            return (Paint){blend(hex(0xb0fff0), hex(0x20b0c0), out), .glow = 1};
        if (y > caps[i][1] && abs(x - caps[i][0]) <= 1) return (Paint){hex(0xc8e0d8), .glow = 0.5};
    }
    return hole(0x40c8c8);
}

const Tile garden_tiles[] = {
    {"sprout", paint_sprout},         {"seedling", paint_seedling},
    {"cornflower", paint_cornflower}, {"lavender", paint_lavender},
    {"carrots", paint_carrots},       {"dead_bush", paint_dead_bush},
    {"sapling", paint_sapling},       {"berry_bush", paint_berry_bush},
    {"glowcap", paint_glowcap},       {0},
};

const Tile cutout_tiles[] = {
    {"tall_grass", paint_tall_grass},
    {"poppy", paint_poppy},
    {"daisy", paint_daisy},
    {"wheat", paint_wheat},
    {"bars", paint_bars},
    {"torch", paint_torch},
    {0},
};
