// Wood, and what is made of it.
#include "tools/atlas/brush.h"

enum { OAK = 0xb08650, WALNUT = 0x684228, BEAM = 0x553a26, IRON = 0x4b4e55, BRASS = 0xd8ac48 };

static Paint boards(int x, int y, uint32_t color) {
    Piece board = bond(x, y, 32, 8, 13, 1);
    Paint paint = wood(x, y, color, 2 + y / 8);
    bool is_nail = (board.x == 2 || board.x == 28) && (board.y == 1 || board.y == 5);
    paint.color = shade(paint.color, board.inset <= 0 ? 0.6
                                     : is_nail        ? 0.68
                                                      : 0.9 + 0.2 * board.pick);
    paint.height += board.inset > 0 ? 0.9 : 0;
    return paint;
}

static Paint paint_planks(int x, int y) { return boards(x, y, OAK); }
static Paint paint_dark_planks(int x, int y) { return boards(x, y, WALNUT); }

static Paint paint_parquet(int x, int y) {
    bool is_turned = (x / 16 + y / 16) % 2;
    int along = is_turned ? y : x, across = is_turned ? x : y;
    Paint paint = wood(along, across, 0x9d6a3a, 10);
    bool is_joint = across % 4 == 3 || along % 16 == 15;
    paint.color = shade(paint.color, (is_joint ? 0.72 : 0.88) +
                                         0.26 * chance(along / 16, across / 4, is_turned));
    paint.height = is_joint ? 0 : 0.25;
    paint.gloss = is_joint ? 0.3 : 0.65;
    return paint;
}

static Paint paint_log(int x, int y) {
    double ridge =
        0.7 * noise(x + 3 * noise(x, y, 4, 4, 20), y, 11, 2, 21) + 0.3 * noise(x, y, 16, 8, 22);
    return (Paint){blend(hex(0x3f2d1e), hex(0x84623f), 1.5 * ridge - 0.2), .height = 3 * ridge};
}

static Paint paint_log_end(int x, int y) {
    if (inset_in(x, y, 0, 0, 31, 31) < 2 + (noise(x, y, 8, 8, 23) > 0.55)) return paint_log(x, y);
    double square = fmax(fabs(x - 15.5), fabs(y - 15.5));
    double radius =
        0.6 * distance_to(x, y, 15.5, 15.5) + 0.4 * square + 1.4 * noise(x, y, 4, 4, 24);
    double ring = 0.5 + 0.5 * core_sin_degrees(radius * 105);
    return (Paint){blend(hex(0xa47a48), hex(0xcfa970), ring), .height = 1.4 + 0.3 * ring,
                   .gloss = 0.1};
}

// A frame with one brace, over whatever fills it.
static Paint framed(int x, int y, int width, uint32_t color, Paint filling) {
    int upright = core_min(x, 31 - x), level = core_min(y, 31 - y), brace = x + y - 31;
    if (level < width) return raised(wood(x, y, color, 30), 2);
    if (upright < width) return raised(wood(y, x, color, 31), 1.8);
    if (brace >= -2 && brace <= 2) return raised(wood(x, brace, color, 32), 1.5);
    return filling;
}

static Paint paint_half_timber(int x, int y) { return framed(x, y, 2, BEAM, paint_plaster(x, y)); }

static Paint paint_crate(int x, int y) {
    if (distance_to(core_min(x, 31 - x), core_min(y, 31 - y), 1.5, 1.5) < 1)
        return raised(metal(x, y, IRON), 2.6);
    Paint slats = wood(y, x, 0x96703f, 33);
    slats.color = shade(slats.color, x % 6 == 3 ? 0.62 : 1);
    return framed(x, y, 4, 0xbd955a, raised(slats, x % 6 == 3 ? -0.5 : 0));
}

static Paint paint_barrel(int x, int y) {
    int from_end = core_min(y, 31 - y);
    if (from_end >= 4 && from_end <= 6)
        return raised(metal(x, y, IRON), x % 8 == 3 && from_end == 5 ? 2.6 : 1.8);
    Paint stave = wood(y, x, 0x8d5f35, 34);
    stave.color = shade(stave.color, x % 8 == 7 ? 0.58 : 0.9 + 0.2 * chance(x / 8, 0, 35));
    return raised(stave, core_sin_degrees((x % 8 + 1) * 22.5));
}

static Paint paint_thatch(int x, int y) {
    int down = wrap(y + (int)(4 * chance(x, 0, 40)), 16);
    double straw = noise(x, y, 32, 4, 41);
    return (Paint){shade(blend(hex(0x94733a), hex(0xd4b463), straw), 0.72 + 0.022 * down),
                   .height = 0.12 * down + 0.9 * straw, .gloss = 0.15};
}

// Polished wood, with a groove and a raised field at this inset from a panel's edge.
static Paint panelled(int x, int y, int inset) {
    Paint paint = wood(y, x, WALNUT, 50);
    paint.color = shade(paint.color, inset < 0 ? 0.95 : inset == 0 ? 0.7 : 1.12);
    paint.height = 0.3 * paint.height + (inset < 0 ? 1.8 : 0.5 * core_min(inset, 3));
    paint.gloss = 0.5;
    return paint;
}

static Paint paint_panel(int x, int y) { return panelled(x, y, inset_in(x % 16, y, 2, 3, 13, 28)); }

// Two cells high.
static Paint door(int x, int y) {
    double knob = distance_to(x, y, 28, 33.5);
    if (knob < 2.2) return raised(metal(x, y, BRASS), 4.5 - knob);
    if (x < 4 && (y / 2 == 4 || y / 2 == 27)) return raised(metal(x, y, BRASS), 2.4);
    int left = x < 16 ? 5 : 17, top = y < 32 ? 5 : 38;
    Paint paint = panelled(x, y, inset_in(x, y, left, top, left + 9, y < 32 ? 29 : 57));
    paint.color = shade(paint.color, inset_in(x, y, 0, 0, 31, 63) == 0 ? 0.8 : 1.2);
    return paint;
}

static Paint paint_door_upper(int x, int y) { return door(x, y); }
static Paint paint_door_lower(int x, int y) { return door(x, y + SIDE); }

static Paint paint_bookshelf(int x, int y) {
    static const uint32_t covers[] = {0x8f2f2a, 0x2f5240, 0x2f4470, 0x9a7038,
                                      0x5e3050, 0xb8a482, 0x6a3a24};
    int shelf = y / 16, down = y % 16;
    if (down == 0 || down >= 14) return raised(wood(x, y, WALNUT, 60), 2.5);
    if (x < 1 || x > 30) return raised(wood(y, x, WALNUT, 61), 2.5);
    int book = 0, left = 1, width;
    while (left + (width = 3 + (chance(book, shelf, 62) > 0.6)) <= x) {
        left += width;
        book++;
    }
    int top = 2 + (int)(4 * chance(book, shelf, 63));
    if (down < top) return (Paint){.color = hex(0x24170f)};
    size_t pick =
        (size_t)(3 * book + 4 * shelf + (chance(book, shelf, 64) > 0.5)) % CORE_COUNT(covers);
    bool is_gilt = (down == top + 2 || down == 11) && chance(book, shelf, 65) > 0.3;
    bool is_edge = x == left + width - 1;
    return (Paint){shade(blend(hex(covers[pick]), hex(BRASS), is_gilt ? 0.75 : 0),
                         (is_edge ? 0.7 : 1) + 0.1 * chance(x, y, 66)),
                   .height = is_edge ? 1 : 1.7, .gloss = is_gilt ? 0.8 : 0.25};
}

const Tile timber_tiles[] = {
    {"planks", paint_planks},         {"dark_planks", paint_dark_planks},
    {"parquet", paint_parquet},       {"log", paint_log},
    {"log_end", paint_log_end},       {"half_timber", paint_half_timber},
    {"crate", paint_crate},           {"barrel", paint_barrel},
    {"thatch", paint_thatch},         {"panel", paint_panel},
    {"door_upper", paint_door_upper}, {"door_lower", paint_door_lower},
    {"bookshelf", paint_bookshelf},   {0},
};
