#include "app/map/pointing.h"

#include <libdeflate.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BASE64 sodium_base64_VARIANT_ORIGINAL_NO_PADDING // Browsers need none.
#define INTO_CELL (1 + 0x1p-19) // Takes a depth past a face, by more than its rounding.

enum { DEFLATE_LEVEL = 1, MOST_VARINT_BYTES = 5, CALL_BYTES = 64 };

int app_pointing_side(const AppMapLayout *layout) {
    const bool is_square = layout->forward.y == -1 && layout->right.x * layout->right.z == 0;
    const int pixels = (int)layout->scale;
    return is_square && pixels == layout->scale && APP_TILE_SIDE % pixels == 0
               ? APP_TILE_SIDE / pixels
               : APP_TILE_SIDE;
}

static int64_t count_at(CoreVec3 point, const int signs[3]) {
    int64_t count = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t whole = (int64_t)point.at[axis];
        count += signs[axis] * (whole - (point.at[axis] < (double)whole));
    }
    return count;
}

// A varint a ray: 0 for a miss, or else 1 plus the zigzag code of how much its count exceeds the
// last hit's.
static uint8_t *put_counts(const AppMapLayout *layout, AppTile tile, const float *depths,
                           uint8_t *to) {
    const int side = app_pointing_side(layout);
    const double step = APP_TILE_SIDE / layout->scale / side, middle = (side - 1) / 2.0;
    const CoreVec3 eye = app_tile_eye(layout, tile), way = layout->forward;
    int signs[3];
    for (int axis = 0; axis < 3; axis++) signs[axis] = (way.at[axis] > 0) - (way.at[axis] < 0);
    int64_t last = 0;
    for (int y = 0; y < side; y++) {
        const CoreVec3 row = core_vec3_add(eye, core_vec3_scale(layout->up, (middle - y) * step));
        for (int x = 0; x < side; x++, depths++) {
            if (!isfinite(*depths)) {
                *to++ = 0;
                continue;
            }
            const CoreVec3 start =
                core_vec3_add(row, core_vec3_scale(layout->right, (x - middle) * step));
            const int64_t count =
                count_at(core_vec3_add(start, core_vec3_scale(way, *depths * INTO_CELL)), signs);
            to = core_put_varint(
                to, (CoreVarint)(count >= last ? 2 * (count - last) + 1 : 2 * (last - count)));
            last = count;
        }
    }
    return to;
}

static CoreBytes make_call(AppTile tile, const uint8_t *packed, size_t size) {
    const size_t room = sodium_base64_encoded_len(size, BASE64);
    char *text = malloc(CALL_BYTES + room);
    if (!text) return (CoreBytes){0};
    char *end = text + snprintf(text, CALL_BYTES, "voxkilnCells(%d, %d, \"", tile.x, tile.y);
    end += strlen(sodium_bin2base64(end, room, packed, size, BASE64));
    end += snprintf(end, sizeof "\");\n", "\");\n");
    return (CoreBytes){(uint8_t *)text, (size_t)(end - text)};
}

CoreBytes app_pointing_script(const AppMapLayout *layout, AppTile tile, const float *depths) {
    const size_t side = (size_t)app_pointing_side(layout), most = side * side * MOST_VARINT_BYTES;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    const size_t room = compressor ? libdeflate_zlib_compress_bound(compressor, most) : 0;
    uint8_t *counts = compressor ? malloc(most + room) : NULL;
    CoreBytes script = {0};
    if (counts) {
        uint8_t *end = put_counts(layout, tile, depths, counts);
        script = make_call(
            tile, end,
            libdeflate_zlib_compress(compressor, counts, (size_t)(end - counts), end, room));
    }
    free(counts);
    libdeflate_free_compressor(compressor);
    return script;
}
