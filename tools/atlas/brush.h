// What tiles are painted with. Every pattern repeats each SIDE texels, so tiles meet without seams.
#ifndef TOOLS_ATLAS_BRUSH_H
#define TOOLS_ATLAS_BRUSH_H
#include "core/math/maths.h"

#include <stdbool.h>

enum { SIDE = 32 };

typedef CoreVec3 Color; // sRGB, from 0 to 1.

typedef struct {
    Color color;
    double height; // In texels. The normal map is its slope.
    double gloss;
    double glow;  // The share of its colour that it gives off.
    double clear; // 1 less its alpha.
} Paint;

// Gives the texel at column x and row y, from the top left.
typedef Paint Painter(int x, int y);

typedef struct {
    const char *name;
    Painter *paint;
} Tile;

// Each list ends in {0}.
extern const Tile masonry_tiles[], timber_tiles[], indoor_tiles[], ground_tiles[], cutout_tiles[],
    wild_tiles[], workshop_tiles[], garden_tiles[];

Color hex(uint32_t rgb);
Color blend(Color from, Color to, double share); // The share is clamped.
static inline Color shade(Color color, double factor) { return core_vec3_scale(color, factor); }
static inline double unit(double value) { return core_clamp_real(value, 0, 1); }
static inline int wrap(int value, int period) { return (value % period + period) % period; }

// These run from 0 to 1.
double chance(int a, int b, int seed);
double noise(double x, double y, int columns, int rows, int seed); // So many blobs to a tile.
double clouds(double x, double y, int seed);

// The piece of a pattern that a texel lies in.
typedef struct {
    double pick;  // From 0 to 1, and the same all over the piece.
    double inset; // Texels from its edge. 0 or less is in the joint.
    double x, y;  // From its top left in a bond, or from its centre among pebbles.
} Piece;

// Rows of blocks, each `shift` further along than the last. Joints are below and to the right.
Piece bond(int x, int y, int width, int height, int shift, int seed);
Piece pebbles(double x, double y, int count, int seed); // So many along each side.

// Texels from the nearest side of a rectangle that includes its bounds. Negative outside it.
int inset_in(int x, int y, int left, int top, int right, int bottom);
double distance_to(int x, int y, double centre_x, double centre_y);

// Its grain runs along x.
Paint wood(int x, int y, uint32_t color, int seed);
Paint metal(int x, int y, uint32_t color);

static inline Paint hole(uint32_t color) { return (Paint){hex(color), .clear = 1}; }
static inline Paint raised(Paint paint, double height) {
    paint.height += height;
    return paint;
}

Paint paint_cobble(int x, int y);
Paint paint_dirt(int x, int y);
Paint paint_grass(int x, int y);
Paint paint_leaves(int x, int y);
Paint paint_snow(int x, int y);
Paint paint_stone(int x, int y);
Paint paint_plaster(int x, int y);
#endif
