// Tiles for shaped voxels: plants and bars, which have holes, and a torch.
#include "tools/atlas/brush.h"

static Paint hole(uint32_t color) { return (Paint){hex(color), .clear = 1}; }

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

const Tile cutout_tiles[] = {
    {"tall_grass", paint_tall_grass},
    {"poppy", paint_poppy},
    {"daisy", paint_daisy},
    {"wheat", paint_wheat},
    {"bars", paint_bars},
    {"torch", paint_torch},
    {0},
};
