// Draws one tile: aims its rays, once for each sample, and writes its pixels.
#include "raycast/tile/worker.h"

typedef struct {
    int x, y;          // In the image.
    int width, height; // Less than a whole tile at the image's edges.
    RaycastLanes lanes;
} Tile;

static Tile tile_at(const CoreImage *image, int x, int y) {
    Tile tile = {x,
                 y,
                 core_min(image->width - x, RAYCAST_TILE_SIDE),
                 core_min(image->height - y, RAYCAST_TILE_SIDE),
                 {0}};
    if (tile.width == RAYCAST_TILE_SIDE && tile.height == RAYCAST_TILE_SIDE) {
        tile.lanes.blocks = UINT64_MAX;
        for (int vector = 0; vector < RAYCAST_VECTORS; vector++)
            tile.lanes.of[vector] = SIMD_ALL_LANES;
        return tile;
    }
    for (int vector = 0; vector < RAYCAST_VECTORS; vector++) {
        Ints inside =
            floats_less(RAYCAST_LANE_X, floats((float)(tile.width - raycast_vector_left(vector)))) &
            floats_less(RAYCAST_LANE_Y, floats((float)(tile.height - raycast_vector_top(vector))));
        raycast_lanes_add(&tile.lanes, vector, ints_sign_bits(inside));
    }
    return tile;
}

typedef double Doubles __attribute__((vector_size(SIMD_LANES * sizeof(double))));

// As raycast_origin_at, along one axis and from a cell.
SIMD_INLINE void place_origins(RaycastOrigins *origins, int axis, int32_t from,
                               const Doubles *offset) {
    Ints cells = __builtin_convertvector(*offset, Ints);
    const Doubles beyond = *offset - __builtin_convertvector(cells, Doubles);
    cells += floats_less(__builtin_convertvector(beyond, Floats), floats(0));
    const Doubles steps =
        (*offset - __builtin_convertvector(cells, Doubles)) / (double)RAYCAST_FRACTION_STEP + 0.5;
    origins->cell[axis] = cells + from;
    origins->fraction[axis] =
        floats_clamp(floats_from_ints(__builtin_convertvector(steps, Ints)) * RAYCAST_FRACTION_STEP,
                     RAYCAST_OFF_LATTICE, 1 - RAYCAST_FRACTION_STEP);
}

static void aim_in_parallel(const RaycastFrame *frame, RaycastBeam *beam) {
    const RaycastPinhole *pinhole = &beam->pinhole;
    const CoreCamera *camera = &frame->camera;
    double pixel_size = core_camera_pixel_size(camera, frame->options.view.height);
    const float *eye = frame->eye.fraction;
    RAYCAST_EACH_VECTOR (vector, beam->blocks) {
        const Floats left = pinhole->left + (float)raycast_vector_left(vector) + RAYCAST_LANE_X,
                     top = pinhole->top + (float)raycast_vector_top(vector) + RAYCAST_LANE_Y;
        const Doubles x = __builtin_convertvector(left, Doubles) * pixel_size,
                      y = __builtin_convertvector(top, Doubles) * pixel_size;
        for (int axis = 0; axis < 3; axis++) {
            const Doubles offset =
                camera->right.at[axis] * x - camera->up.at[axis] * y + (double)eye[axis];
            place_origins(&beam->origins[vector], axis, frame->eye.cell.at[axis], &offset);
            beam->rays[vector].direction[axis] = floats(pinhole->forward[axis]);
            beam->rays[vector].inverse[axis] = floats(1 / pinhole->forward[axis]);
        }
        beam->rays[vector].key = ints(RAYCAST_NO_HIT);
    }
    beam->has_rays = true;
}

static void aim(RaycastWorker *worker, const Tile *tile, float x_offset, float y_offset) {
    const RaycastFrame *frame = worker->frame;
    RaycastBeam *beam = &worker->view;
    beam->pinhole = frame->pinhole;
    float place[2];
    raycast_frame_place(frame, tile->x, tile->y, place);
    beam->pinhole.left = place[0] + x_offset / (float)frame->step;
    beam->pinhole.top = place[1] + y_offset / (float)frame->step;
    beam->blocks = tile->lanes.blocks;
    beam->has_rays = false;
    beam->is_parallel = frame->camera.ortho_height > 0;
    if (beam->is_parallel) aim_in_parallel(frame, beam);
}

// For an image that has four bytes a pixel.
static uint8_t *tile_row(const CoreImage *image, const Tile *tile, int y) {
    return image->rgba + 4 * ((size_t)(tile->y + y) * (size_t)image->width + (size_t)tile->x);
}

// A tile's rows lie far apart, so the processor would not guess them. They arrive while it traces.
static void prefetch_rows(const CoreImage *image, const Tile *tile) {
    for (int y = 0; y < tile->height; y++) {
        const uint8_t *row = tile_row(image, tile, y);
        __builtin_prefetch(row, 1, 2);
        __builtin_prefetch(row + (size_t)2 * (size_t)tile->width, 1, 2);
        __builtin_prefetch(row + (size_t)4 * (size_t)tile->width - 1, 1, 2);
    }
}

// Vector i of the pixels is at `vectors + i * stride`.
SIMD_INLINE void write_tile(const CoreImage *image, const Tile *tile, const void *vectors,
                            size_t stride) {
    for (int y = 0; y < tile->height; y++) {
        uint8_t *to = tile_row(image, tile, y), whole_row[4 * RAYCAST_TILE_SIDE];
        uint8_t *row = tile->width == RAYCAST_TILE_SIDE ? to : whole_row;
        raycast_copy_row(row, vectors, stride, y);
        if (row != to) memcpy(to, row, 4 * (size_t)tile->width);
    }
}

static int draw_depth(RaycastWorker *worker, const Tile *tile) {
    RaycastBeam *beam = &worker->view;
    aim(worker, tile, 0, 0);
    raycast_hit_held_things(worker, &tile->lanes);
    raycast_trace(&worker->tracer, &worker->frame->primary, beam);
    raycast_hit_objects(worker, &tile->lanes);
    if (!beam->has_rays) {
        const Floats sky = floats(INFINITY);
        write_tile(worker->frame->image, tile, &sky, 0);
        return 0;
    }
    write_tile(worker->frame->image, tile, &beam->hits[0].distance, sizeof beam->hits[0]);
    RaycastLanes found = raycast_beam_found(beam, &tile->lanes);
    raycast_lanes_join(&found, &worker->object_lanes);
    return raycast_lanes_count(&found);
}

static void expose(RaycastWorker *worker, const Tile *tile) {
    const float gain = (float)core_exp2(worker->frame->options.view.exposure);
    RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks)
        for (int channel = 0; channel < 3; channel++) worker->pixels[vector].color[channel] *= gain;
}

static int shade(RaycastWorker *worker, const Tile *tile, float x_offset, float y_offset) {
    const RenderView *view = &worker->frame->options.view;
    aim(worker, tile, x_offset, y_offset);
    if (view->pass != RENDER_PASS_COLOR) return raycast_shade_pass(worker, &tile->lanes);
    const int hits = raycast_shade_color(worker, &tile->lanes);
    if (view->exposure != 0) expose(worker, tile);
    return hits;
}

static bool is_opaque_light(const RenderOptions *options) {
    return options->view.pass == RENDER_PASS_COLOR &&
           options->view.background == RENDER_BACKGROUND_SKY;
}

// Leaves the pixels as they are shown.
static int shade_and_develop(RaycastWorker *worker, const Tile *tile, float x_offset,
                             float y_offset) {
    const RenderOptions *options = &worker->frame->options;
    int hits = shade(worker, tile, x_offset, y_offset);
    if (options->view.pass != RENDER_PASS_COLOR) return hits;
    RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks) {
        RaycastPixels *pixels = &worker->pixels[vector];
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            pixels->color[channel] = raycast_tone_curve(pixels->color[channel]);
        if (is_opaque_light(options)) pixels->alpha = floats(1);
    }
    return hits;
}

// Averages the squares of the colours as shown, which are near enough to linear light. Averaging
// the light itself would leave the edges of the sun and of lamps jagged.
static int shade_samples(RaycastWorker *worker, const Tile *tile) {
    int samples = worker->frame->options.view.samples, hits = 0;
    memset(worker->sums, 0, sizeof worker->sums);
    for (int sample = 0; sample < samples * samples; sample++) {
        hits += shade_and_develop(worker, tile, raycast_sample_offset(sample % samples, samples),
                                  raycast_sample_offset(sample / samples, samples));
        RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks) {
            const RaycastPixels *pixels = &worker->pixels[vector];
            worker->sums[vector].alpha += pixels->alpha;
            for (int channel = 0; channel < 3; channel++)
                worker->sums[vector].color[channel] +=
                    pixels->color[channel] * pixels->color[channel] * pixels->alpha;
        }
    }
    RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks) {
        const RaycastPixels *sum = &worker->sums[vector];
        worker->pixels[vector].alpha = sum->alpha / (float)(samples * samples);
        for (int channel = 0; channel < 3; channel++)
            worker->pixels[vector].color[channel] =
                floats_sqrt(sum->color[channel] / floats_max(sum->alpha, floats(1e-6f)));
    }
    return hits / (samples * samples);
}

static void put_on_background(uint32_t background, RaycastPixels *pixels) {
    for (int channel = 0; channel < 3; channel++) {
        float behind = (float)(background >> (16 - 8 * channel) & 0xff) / 255;
        Floats color = pixels->color[channel];
        pixels->color[channel] =
            floats_sqrt(floats_mix(floats(behind * behind), color * color, pixels->alpha));
    }
    pixels->alpha = floats(1);
}

SIMD_INLINE Ints to_bytes(const RaycastPixels *pixels) {
    Uints bytes = (Uints)ints_round(floats_clamp(pixels->alpha, 0, 1) * 255.0f) << 24;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        bytes |= (Uints)ints_round(floats_clamp(pixels->color[channel], 0, 1) * 255.0f)
                 << 8 * channel;
    return (Ints)bytes;
}

static int draw_colors(RaycastWorker *worker, const Tile *tile) {
    const RenderOptions *options = &worker->frame->options;
    Ints bytes[RAYCAST_VECTORS];
    int hits = options->view.samples > 1 ? shade_samples(worker, tile)
                                         : shade_and_develop(worker, tile, 0, 0);
    RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks) {
        if (options->view.background == RENDER_BACKGROUND_COLOR)
            put_on_background(options->view.background_color, &worker->pixels[vector]);
        bytes[vector] = to_bytes(&worker->pixels[vector]);
    }
    write_tile(worker->frame->image, tile, bytes, sizeof bytes[0]);
    return hits;
}

SIMD_INLINE Uints develop_bytes(const RaycastPixels *pixels) {
    Uints bytes = (Uints)ints(255) << 24;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        bytes |= (Uints)raycast_tone_byte(pixels->color[channel]) << 8 * channel;
    return bytes;
}

// The commonest picture goes from light to the image in one step, so that the wait for the image's
// memory is spent on the tone curve.
static int draw_light(RaycastWorker *worker, const Tile *tile) {
    enum { BYTES = 4 * RAYCAST_BLOCK_SIDE };
    const CoreImage *image = worker->frame->image;
    int hits = shade(worker, tile, 0, 0);
    if (tile->width < RAYCAST_TILE_SIDE || tile->height < RAYCAST_TILE_SIDE) {
        Uints bytes[RAYCAST_VECTORS];
        RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks)
            bytes[vector] = develop_bytes(&worker->pixels[vector]);
        write_tile(image, tile, bytes, sizeof bytes[0]);
        return hits;
    }
    const size_t stride = 4 * (size_t)image->width;
    for (int y = 0; y < RAYCAST_TILE_SIDE; y += RAYCAST_VECTOR_ROWS) {
        const RaycastPixels *pixels = &worker->pixels[raycast_vector_at(0, y)];
        uint8_t *to = tile_row(image, tile, y);
        for (size_t block = 0; block < RAYCAST_ROW_BLOCKS; block++, to += BYTES) {
            const Uints bytes = develop_bytes(&pixels[block * RAYCAST_BLOCK_VECTORS]);
            SIMD_UNROLL
            for (size_t row = 0; row < RAYCAST_VECTOR_ROWS; row++)
                memcpy(to + row * stride, (const char *)&bytes + row * BYTES, BYTES);
        }
    }
    return hits;
}

// Leaves the sums of the light times alpha, and of alpha.
static int sum_light(RaycastWorker *worker, const Tile *tile) {
    const RenderOptions *options = &worker->frame->options;
    int samples = options->view.samples, hits = 0;
    memset(worker->sums, 0, sizeof worker->sums);
    for (int sample = 0; sample < samples * samples; sample++) {
        hits += shade(worker, tile, raycast_sample_offset(sample % samples, samples),
                      raycast_sample_offset(sample / samples, samples));
        RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks) {
            const RaycastPixels *pixels = &worker->pixels[vector];
            const Floats alpha = is_opaque_light(options) ? floats(1) : pixels->alpha;
            worker->sums[vector].alpha += alpha;
            for (int channel = 0; channel < 3; channel++)
                worker->sums[vector].color[channel] += pixels->color[channel] * alpha;
        }
    }
    return hits / (samples * samples);
}

static void write_channel(const CoreImage *image, const Tile *tile, int channel,
                          const Floats *vectors) {
    for (int y = 0; y < tile->height; y++) {
        float row[RAYCAST_TILE_SIDE];
        raycast_copy_row(row, vectors, sizeof(RaycastPixels), y);
        float *to =
            image->linear + 4 * ((size_t)(tile->y + y) * (size_t)image->width + (size_t)tile->x);
        for (int x = 0; x < tile->width; x++) to[4 * x + channel] = row[x];
    }
}

static int draw_linear(RaycastWorker *worker, const Tile *tile) {
    const RenderView *view = &worker->frame->options.view;
    const int hits = sum_light(worker, tile);
    const bool is_backed = view->background == RENDER_BACKGROUND_COLOR;
    const float count = (float)(view->samples * view->samples);
    float behind[3] = {0};
    if (is_backed) core_linear_from_color(view->background_color, behind);
    RAYCAST_EACH_VECTOR (vector, tile->lanes.blocks) {
        RaycastPixels *sum = &worker->sums[vector];
        const Floats alpha = sum->alpha / count;
        for (int channel = 0; channel < 3; channel++)
            sum->color[channel] = sum->color[channel] / count + (1.0f - alpha) * behind[channel];
        sum->alpha = is_backed ? floats(1) : alpha;
    }
    for (int channel = 0; channel < 3; channel++)
        write_channel(worker->frame->image, tile, channel, &worker->sums[0].color[channel]);
    write_channel(worker->frame->image, tile, 3, &worker->sums[0].alpha);
    return hits;
}

static int draw(RaycastWorker *worker, const Tile *tile) {
    const RenderOptions *options = &worker->frame->options;
    if (worker->frame->image->format == CORE_IMAGE_LINEAR) return draw_linear(worker, tile);
    prefetch_rows(worker->frame->image, tile);
    if (options->view.pass == RENDER_PASS_DEPTH) return draw_depth(worker, tile);
    return is_opaque_light(options) && options->view.samples == 1 ? draw_light(worker, tile)
                                                                  : draw_colors(worker, tile);
}

void raycast_draw_tile(RaycastWorker *worker, int x, int y, RaycastTileDepths *depths) {
    Tile tile = tile_at(worker->frame->image, x, y);
    const RenderOptions *options = &worker->frame->options;
    worker->tile_left = worker->frame->tuning.part ? x : options->view.left + x;
    worker->tile_top = worker->frame->tuning.part ? y : options->view.top + y;
    worker->depths = depths;
    if (depths) *depths = (RaycastTileDepths){.least = INFINITY};
    int hits = draw(worker, &tile);
    worker->rays +=
        (uint64_t)(tile.width * tile.height * options->view.samples * options->view.samples);
    if (!worker->tracer.reader->starved) worker->hits += (uint64_t)hits;
}
