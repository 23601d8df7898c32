#include "tools/atlas/brush.h"

Color hex(uint32_t rgb) {
    return core_vec3((rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0);
}

Color blend(Color from, Color to, double share) {
    return core_vec3_add(from, core_vec3_scale(core_vec3_subtract(to, from), unit(share)));
}

double chance(int a, int b, int seed) {
    uint64_t bits = core_mix64(core_mix64(core_mix64((uint64_t)seed) + (uint64_t)a) + (uint64_t)b);
    return (double)(bits >> 40) * 0x1p-24;
}

static double eased(double share) { return share * share * (3 - 2 * share); }

double noise(double x, double y, int columns, int rows, int seed) {
    double across = x * columns / SIDE, down = y * rows / SIDE, sum = 0;
    int left = (int)floor(across), top = (int)floor(down);
    for (int corner = 0; corner < 4; corner++) {
        int column = left + corner % 2, row = top + corner / 2;
        sum += chance(wrap(column, columns), wrap(row, rows), seed) *
               eased(1 - fabs(across - column)) * eased(1 - fabs(down - row));
    }
    return sum;
}

double clouds(double x, double y, int seed) {
    return 0.45 * noise(x, y, 4, 4, seed) + 0.35 * noise(x, y, 8, 8, seed + 100) +
           0.2 * noise(x, y, 16, 16, seed + 200);
}

Piece bond(int x, int y, int width, int height, int shift, int seed) {
    int row = y / height, along = wrap(x + row * shift, SIDE);
    int across = along % width, down = y % height;
    return (Piece){chance(along / width, row, seed),
                   inset_in(across, down, 0, 0, width - 2, height - 2) + 1, across, down};
}

Piece pebbles(double x, double y, int count, int seed) {
    double pitch = (double)SIDE / count, nearest = INFINITY, second = INFINITY;
    Piece piece = {0};
    for (int near = 0; near < 25; near++) {
        int column = (int)floor(x / pitch) + near % 5 - 2,
            row = (int)floor(y / pitch) + near / 5 - 2;
        int a = wrap(column, count), b = wrap(row, count);
        double across = x - (column + 0.5 * (b % 2) + 0.7 * chance(a, b, seed)) * pitch;
        double down = y - (row + 0.7 * chance(a, b, seed + 1)) * pitch;
        double distance = sqrt(across * across + down * down);
        second = fmin(second, fmax(distance, nearest));
        if (distance < nearest) piece = (Piece){chance(a, b, seed + 2), 0, across, down};
        nearest = fmin(nearest, distance);
    }
    piece.inset = (second - nearest) / 2 - 0.45;
    return piece;
}

int inset_in(int x, int y, int left, int top, int right, int bottom) {
    return core_min(core_min(x - left, right - x), core_min(y - top, bottom - y));
}

double distance_to(int x, int y, double centre_x, double centre_y) {
    return core_vec3_length(core_vec3(x - centre_x, y - centre_y, 0));
}

Paint wood(int x, int y, uint32_t color, int seed) {
    double grain = 0.6 * noise(x, y, 2, 32, seed) + 0.4 * noise(x, y, 5, 16, seed + 1);
    return (Paint){shade(hex(color), 0.8 + 0.4 * grain), .height = 0.4 * grain, .gloss = 0.2};
}

Paint metal(int x, int y, uint32_t color) {
    double brushed = noise(x, y, 3, 32, 7), stain = clouds(x, y, 8);
    return (Paint){shade(hex(color), 0.84 + 0.1 * brushed + 0.22 * stain), .height = 0.25 * stain,
                   .gloss = 0.55 + 0.3 * stain};
}
