#include "raycast/reuse/blend.h"

enum { WIDTH = RAYCAST_BLOCK_WIDTH, HEIGHT = RAYCAST_BLOCK_HEIGHT, FRACTION_BITS = 4 };
enum { WHOLE = 1 << FRACTION_BITS, BOTH_HALVES = 0x00010001, LOW_BYTES = 0xff * BOTH_HALVES };

// Eight pixels with a channel in each half of a lane: red and blue, then green and alpha.
typedef struct {
    Ints of[2];
} Pixels;

SIMD_INLINE Pixels unpack(Ints rgba) { return (Pixels){{rgba & LOW_BYTES, rgba >> 8 & LOW_BYTES}}; }
SIMD_INLINE Ints halves_max(Ints a, Ints b) { return a + b - halves_min(a, b); }

// Where the last picture showed eight blocks, side by side, in 16ths of a pixel.
typedef struct {
    Ints shift[2];
    unsigned is_known;
} Motion;

static Floats depths_of(const RaycastBlend *blend, int left, int top) {
    int columns = raycast_tiles_across(blend->fresh->width);
    const int y = top / 2 + HEIGHT / 2, in_tile = y % RAYCAST_TILE_SIDE;
    const RaycastTileDepths *tiles = &blend->depths[y / RAYCAST_TILE_SIDE * columns];
    Floats depths;
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        int x = core_min(left / 2 + (lane + 1) * WIDTH / 2, blend->fresh->width - 1);
        depths[lane] = tiles[x / RAYCAST_TILE_SIDE]
                           .nearest[raycast_half_block_at(x % RAYCAST_TILE_SIDE, in_tile)];
    }
    return depths;
}

// The two cameras, with directions along the last one's right, down and forward.
typedef struct {
    float across[3], down[3], forward[3], moved[3];
    float pixel_size, last_pixel_size;
} Change;

static void store_as_seen(float to[3], const CoreCamera *camera, CoreVec3 v) {
    to[0] = (float)core_vec3_dot(v, camera->right);
    to[1] = (float)-core_vec3_dot(v, camera->up);
    to[2] = (float)core_vec3_dot(v, camera->forward);
}

static Change change_of(const RaycastBlend *blend) {
    const CoreCamera *now = blend->camera, *last = blend->last_camera;
    Change change = {.pixel_size = (float)core_camera_pixel_size(now, blend->picture->height),
                     .last_pixel_size =
                         (float)core_camera_pixel_size(last, blend->picture->height)};
    store_as_seen(change.across, last, now->right);
    store_as_seen(change.down, last, core_vec3_scale(now->up, -1));
    store_as_seen(change.forward, last, now->forward);
    store_as_seen(change.moved, last, core_vec3_subtract(now->position, last->position));
    return change;
}

static Motion find_motion(const RaycastBlend *blend, const Change *change, int left, int top) {
    const CoreImage *picture = blend->picture;
    const Floats centre[2] = {floats_from_ints(SIMD_LANE_INDEX * WIDTH + left) +
                                  (float)(WIDTH - picture->width) / 2,
                              floats((float)top + (float)(HEIGHT - picture->height) / 2)};
    Floats x = centre[0] * change->pixel_size, y = centre[1] * change->pixel_size, seen[3];
    Floats depths = depths_of(blend, left, top);
    Floats nearness = floats_sqrt(1.0f + x * x + y * y) / floats_max(depths, floats(1e-3f));
    for (int axis = 0; axis < 3; axis++)
        seen[axis] = change->forward[axis] + x * change->across[axis] + y * change->down[axis] +
                     nearness * change->moved[axis];
    Ints is_held = floats_less(depths, floats(0));
    Ints is_known = floats_less(floats(0.01f), seen[2]);
    Floats scale = 1.0f / (floats_max(seen[2], floats(0.01f)) * change->last_pixel_size);
    Motion motion;
    for (int side = 0; side < 2; side++) {
        Floats place = floats_clamp(seen[side] * scale, -CORE_IMAGE_MAX_SIDE, CORE_IMAGE_MAX_SIDE);
        motion.shift[side] = ints_round((place - centre[side]) * WHOLE) & ~is_held;
        float half = (float)(side ? picture->height : picture->width) / 2;
        is_known &= floats_less(floats_abs(place), floats(half + HEIGHT));
    }
    motion.is_known = blend->last ? ints_sign_bits(is_known | is_held) : 0;
    return motion;
}

SIMD_INLINE const uint8_t *pixel_at(const CoreImage *image, int x, int y) {
    return image->rgba + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

// Beyond its edges, the image repeats them.
SIMD_INLINE Pixels load_clamped(const CoreImage *image, int x, int y) {
    y = core_clamp(y, 0, image->height - 1);
    if (x >= 0 && x + WIDTH <= image->width) return unpack(ints_load(pixel_at(image, x, y)));
    int32_t row[WIDTH];
    for (int lane = 0; lane < WIDTH; lane++)
        memcpy(&row[lane], pixel_at(image, core_clamp(x + lane, 0, image->width - 1), y), 4);
    return unpack(ints_load(row));
}

// Scaled by WHOLE.
SIMD_INLINE Ints mix(Ints from, Ints to, int weight) {
    return ints_multiply(from, ints(WHOLE - weight)) + ints_multiply(to, ints(weight));
}

SIMD_INLINE void load_last(const CoreImage *last, int x16, int y16, Pixels rows[HEIGHT]) {
    Pixels mixed[HEIGHT + 1];
    SIMD_UNROLL
    for (int row = 0; row <= HEIGHT; row++) {
        Pixels left = load_clamped(last, x16 >> FRACTION_BITS, (y16 >> FRACTION_BITS) + row);
        Pixels right = load_clamped(last, (x16 >> FRACTION_BITS) + 1, (y16 >> FRACTION_BITS) + row);
        for (int pair = 0; pair < 2; pair++)
            mixed[row].of[pair] = mix(left.of[pair], right.of[pair], x16 & (WHOLE - 1));
    }
    Ints above = ints(WHOLE - (y16 & (WHOLE - 1))), below = WHOLE - above;
    SIMD_UNROLL
    for (int row = 0; row < HEIGHT; row++)
        for (int pair = 0; pair < 2; pair++) {
            Uints sum = (Uints)ints_multiply(mixed[row].of[pair], above) +
                        (Uints)ints_multiply(mixed[row + 1].of[pair], below) + 0x80 * BOTH_HALVES;
            rows[row].of[pair] = (Ints)(sum >> 8) & LOW_BYTES;
        }
}

// For each of a block's columns, the range of the fresh pixels on either side of it in one row. In
// a fresh column, that is the pixel itself.
typedef struct {
    Pixels low, high;
} FreshRow;

SIMD_INLINE FreshRow load_fresh(const CoreImage *fresh, int x, int y, int phase_x) {
    Ints v = ints_load(pixel_at(fresh, x - phase_x, y));
    Pixels one = unpack((Ints){v[0], v[1], v[1], v[2], v[2], v[3], v[3], v[4]});
    Pixels other = unpack(phase_x ? (Ints){v[1], v[1], v[2], v[2], v[3], v[3], v[4], v[4]}
                                  : (Ints){v[0], v[0], v[1], v[1], v[2], v[2], v[3], v[3]});
    FreshRow row;
    for (int pair = 0; pair < 2; pair++) {
        row.low.of[pair] = halves_min(one.of[pair], other.of[pair]);
        row.high.of[pair] = halves_max(one.of[pair], other.of[pair]);
    }
    return row;
}

// With no `old`, it fills the block from the fresh pixels alone. Gives the corrections.
SIMD_INLINE uint32_t blend_block(const RaycastBlend *blend, int left, int top, const Pixels *old) {
    CoreImage *picture = blend->picture;
    FreshRow fresh[3];
    SIMD_UNROLL
    for (int row = 0; row < 3; row++)
        fresh[row] = load_fresh(blend->fresh, (left + WIDTH) / 2,
                                (top + HEIGHT) / 2 - blend->phase_y + row, blend->phase_x);
    Ints corrections = ints(0);
    for (int row = 0; row < HEIGHT && top + row < picture->height; row++) {
        const FreshRow *above = &fresh[(row + blend->phase_y) / 2];
        const FreshRow *below = &fresh[(row + blend->phase_y + 1) / 2];
        Uints rgba = {0};
        SIMD_UNROLL
        for (int pair = 0; pair < 2; pair++) {
            Ints low = halves_min(above->low.of[pair], below->low.of[pair]);
            Ints high = halves_max(above->high.of[pair], below->high.of[pair]);
            Ints before = old ? old[row].of[pair] : (low + high) >> 1 & LOW_BYTES;
            Ints kept = halves_min(halves_max(before, low), high);
            // With nothing old to correct, a quarter of the range stands for the error.
            corrections += old ? before + kept - 2 * halves_min(before, kept)
                               : (high - low) >> 2 & 0x3f * BOTH_HALVES;
            rgba |= (Uints)kept << 8 * pair;
        }
        uint8_t *to =
            picture->rgba + 4 * ((size_t)(top + row) * (size_t)picture->width + (size_t)left);
        if (left + WIDTH <= picture->width)
            ints_store(to, (Ints)rgba);
        else
            memcpy(to, &rgba, 4 * (size_t)(picture->width - left));
    }
    corrections = halves_dot(corrections, ints(BOTH_HALVES));
    uint32_t total = 0;
    for (int lane = 0; lane < SIMD_LANES; lane++) total += (uint32_t)corrections[lane];
    return total;
}

SIMD_INLINE uint32_t fill_block(const RaycastBlend *blend, const Motion *motion, int lane, int left,
                                int top) {
    if (!(motion->is_known >> lane & 1)) return blend_block(blend, left, top, NULL);
    Pixels old[HEIGHT];
    load_last(blend->last, left * WHOLE + motion->shift[0][lane],
              top * WHOLE + motion->shift[1][lane], old);
    uint32_t corrections = blend_block(blend, left, top, old);
    if (corrections > RAYCAST_MOST_BLOCK_CORRECTION) blend_block(blend, left, top, NULL);
    return corrections;
}

// Across the whole picture, not tile by tile, so that the processor fetches the rows ahead.
void SIMD_NAME(raycast_blend_row)(const RaycastBlend *blend, int row, uint32_t *corrections) {
    const Change change = change_of(blend);
    const int width = blend->picture->width;
    const int bottom = core_min((row + 1) * RAYCAST_TILE_SIDE, blend->picture->height);
    memset(corrections, 0, (size_t)raycast_tiles_across(width) * sizeof *corrections);
    for (int top = row * RAYCAST_TILE_SIDE; top < bottom; top += HEIGHT)
        for (int left = 0; left < width;) {
            const Motion motion = find_motion(blend, &change, left, top);
            for (int lane = 0; lane < SIMD_LANES && left < width; lane++, left += WIDTH)
                corrections[left / RAYCAST_TILE_SIDE] +=
                    fill_block(blend, &motion, lane, left, top);
        }
}
