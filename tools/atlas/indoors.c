// Cloth, paper, glass and lamps.
#include "tools/atlas/brush.h"

static Paint woven(int x, int y, Color color) {
    double over = (x + y) % 2;
    return (Paint){shade(color, 0.9 + 0.05 * over + 0.1 * chance(x, y, 1)),
                   .height = 0.3 * chance(x, y, 2)};
}

static Paint paint_carpet(int x, int y) {
    int diamond = (int)(fabs(x - 15.5) + fabs(y - 15.5));
    uint32_t color = diamond == 16 || diamond <= 2 || diamond >= 30 ? 0xc29a4c
                     : diamond >= 6 && diamond <= 7                 ? 0xb5653c
                     : diamond < 6 || diamond > 26                  ? 0x2e2c4e
                     : diamond >= 14 && diamond <= 18               ? 0x681820
                                                                    : 0x8c222a;
    return woven(x, y, hex(color));
}

static Paint paint_cloth(int x, int y) { return woven(x, y, hex(0xf2f0ea)); }

// Stripes, and between them sprigs of satin that catch the light.
static Paint paint_wallpaper(int x, int y) {
    double across = fabs(x % 16 - 7.0), down = wrap(y + x / 16 * 8, 16) - 7.0;
    bool is_stripe = x % 16 == 15;
    bool is_sprig = 2 * across + fabs(down + 1) < 4.5 || (across == 0 && fabs(down) < 6) ||
                    (across >= 2 && across <= 4 && down == 5 - across);
    uint32_t color = is_stripe ? 0x9c9460 : is_sprig ? 0x6f9478 : 0x3f6354;
    return (Paint){shade(hex(color), 0.94 + 0.12 * clouds(x, y, 10)), .height = is_sprig ? 0.2 : 0,
                   .gloss = is_sprig || is_stripe ? 0.5 : 0.1};
}

static Paint glazed(int x, int y, Paint pane) {
    int inset = inset_in(core_min(x, 31 - x), core_min(y, 31 - y), 2, 2, 14, 14);
    if (inset >= 0) return pane;
    Paint frame = wood(x, y, 0x4a3322, 20);
    frame.height += 1.5;
    return frame;
}

static Paint paint_window(int x, int y) {
    bool is_streak = wrap(x + y, 16) / 2 == 5 && chance(x / 16, y / 16, 21) > 0.3;
    return glazed(x, y, (Paint){hex(0xcfe6ee), .gloss = 1, .clear = is_streak ? 0.85 : 1});
}

static Paint paint_lit_window(int x, int y) {
    double warmth = 1.15 - distance_to(x, y, 15.5, 22) / 26 + 0.2 * (clouds(x, y, 22) - 0.5);
    return glazed(x, y,
                  (Paint){blend(hex(0xd07a28), hex(0xffdc8c), warmth), .gloss = 0.8, .glow = 0.85});
}

// Its frame glows a little too, as a glowing cell takes no light from lamps.
static Paint paint_lamp(int x, int y) {
    int across = core_min(x, 31 - x), down = core_min(y, 31 - y);
    if (across < 2 || down < 2 || across + down < 8) {
        Paint frame = metal(x, y, 0x5a4530);
        frame.height += 1.5;
        frame.glow = 0.6;
        return frame;
    }
    bool is_lead = across + down == 17;
    double heat = 1.25 - distance_to(x, y, 15.5, 15.5) / 15;
    Color color = blend(hex(0xf59a38), hex(0xfff2c8), heat);
    return (Paint){is_lead ? blend(color, hex(0x8a5420), 0.6) : color, .height = is_lead ? 0.6 : 0,
                   .gloss = 0.6, .glow = 1};
}

const Tile indoor_tiles[] = {
    {"carpet", paint_carpet},
    {"cloth", paint_cloth},
    {"wallpaper", paint_wallpaper},
    {"window", paint_window},
    {"lit_window", paint_lit_window},
    {"lamp", paint_lamp},
    {0},
};
