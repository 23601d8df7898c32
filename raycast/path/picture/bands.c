#include "raycast/path/picture/bands.h"

#include "raycast/path/picture/bloom.h"

#include <omp.h>
#include <stdlib.h>

enum { WIDEST_VECTOR = 16 };

typedef struct {
    PathTeam *team;
    const PathFrame *frame;
    CoreImage *image;
    PathRectangle wanted;
    PathSheet sheet;
    int top, bottom; // Of the rows that are being traced.
    float *planes;   // All of the picture, for bloom. Otherwise NULL.
} Bands;

static int block_start(int place) { return place / PATH_BLOCK_SIDE * PATH_BLOCK_SIDE; }
static int block_end(int place) { return block_start(place + PATH_BLOCK_SIDE - 1); }

// Down each column of the band, so that blocks that follow each other see the same cells.
static void draw_block(PathWorker *worker, int number, void *context) {
    const Bands *bands = context;
    const int rows = (bands->bottom - bands->top) / PATH_BLOCK_SIDE;
    bands->team->kernels->draw_block(worker, &bands->sheet,
                                     bands->sheet.area.left + number / rows * PATH_BLOCK_SIDE,
                                     bands->top + number % rows * PATH_BLOCK_SIDE);
}

static PathRow row_of_planes(const Bands *bands, int x, int y) {
    const RenderView *view = &bands->frame->options.view;
    PathRow row;
    for (size_t part = 0; part < 4; part++)
        row.of[part] =
            bands->planes + (part * (size_t)view->height + (size_t)y) * (size_t)view->width + x;
    return row;
}

static void finish_chunk(const Bands *bands, PathRectangle area, PathChunk *chunk) {
    const PathKernels *kernels = bands->team->kernels;
    const RenderView *view = &bands->frame->options.view;
    const int count = area.right - area.left;
    float words[4][PATH_CHUNK_WIDTH];
    const PathRow row = {{words[0], words[1], words[2], words[3]}};
    if (!view->is_unbiased) kernels->filter(&bands->sheet, area, chunk);
    for (int y = area.top; y < area.bottom; y++) {
        kernels->read_row(&bands->sheet, area, chunk, y, bands->frame->exposure, row);
        for (int part = 0; bands->planes && part < 4; part++)
            memcpy(row_of_planes(bands, area.left, y).of[part], words[part],
                   (size_t)count * sizeof(float));
        if (!bands->planes)
            kernels->develop(view, row, count, bands->image, area.left - view->left, y - view->top);
    }
}

static void finish_band(const Bands *bands, int top, int bottom) {
    const PathRectangle wanted = bands->wanted;
#pragma omp parallel for num_threads(bands->team->threads) schedule(dynamic)
    for (int left = wanted.left; left < wanted.right; left += PATH_CHUNK_WIDTH)
        finish_chunk(
            bands,
            (PathRectangle){left, top, core_min(left + PATH_CHUNK_WIDTH, wanted.right), bottom},
            bands->team->chunks[omp_get_thread_num()]);
}

// Gives the first row that is not finished.
static int draw_all(Bands *bands, int reach, double share, CoreError *error) {
    const PathRectangle area = bands->sheet.area;
    const int columns = (area.right - area.left) / PATH_BLOCK_SIDE;
    int top = bands->wanted.top;
    for (bands->bottom = area.top; top < bands->wanted.bottom;) {
        const int bottom = core_min(block_start(top) + PATH_CHUNK_HEIGHT, bands->wanted.bottom);
        bands->top = bands->bottom;
        bands->bottom = core_min(block_end(bottom + reach), area.bottom);
        const int rows = bands->bottom - bands->top;
        bands->team->share = share * rows / (area.bottom - area.top);
        if (!path_team_run(bands->team, bands->frame, columns * (rows / PATH_BLOCK_SIDE),
                           draw_block, bands, error))
            break;
        finish_band(bands, top, bottom);
        top = bottom;
    }
    return top;
}

static bool add_bloom(const Bands *bands, int end, CoreError *error) {
    const RenderView *view = &bands->frame->options.view;
    if (!path_bloom(bands->planes, view->width, view->height, (float)view->bloom))
        return core_fail_out_of_memory(error);
    for (int y = view->top; y < core_min(end, view->top + bands->image->height); y++)
        bands->team->kernels->develop(view, row_of_planes(bands, view->left, y),
                                      bands->image->width, bands->image, 0, y - view->top);
    return true;
}

// Glare comes from all of the picture, so with bloom a region saves no work.
bool path_draw_bands(PathTeam *team, const PathFrame *frame, double share, CoreImage *image,
                     CoreError *error) {
    const RenderView *view = &frame->options.view;
    const bool has_bloom = view->bloom > 0;
    const int reach = view->is_unbiased ? 0 : PATH_FILTER_REACH;
    const PathRectangle wanted =
        has_bloom ? (PathRectangle){0, 0, view->width, view->height}
                  : (PathRectangle){view->left, view->top, view->left + image->width,
                                    view->top + image->height};
    const PathRectangle area = {block_start(core_max(wanted.left - reach, 0)),
                                block_start(core_max(wanted.top - reach, 0)),
                                block_end(core_min(wanted.right + reach, view->width)),
                                block_end(core_min(wanted.bottom + reach, view->height))};
    Bands bands = {team, frame, image, wanted,
                   .sheet = {.area = area,
                             .rows = PATH_CHUNK_HEIGHT + 2 * reach,
                             .fields = view->is_unbiased ? PATH_FIRST_LAYER : PATH_FIELDS}};
    bands.sheet.words = calloc((size_t)bands.sheet.rows * (size_t)bands.sheet.fields *
                                       (size_t)(area.right - area.left) +
                                   WIDEST_VECTOR,
                               sizeof(float));
    if (has_bloom)
        bands.planes =
            calloc(4 * (size_t)view->width * (size_t)view->height + WIDEST_VECTOR, sizeof(float));
    bool is_drawn =
        (bands.sheet.words && (bands.planes || !has_bloom)) || core_fail_out_of_memory(error);
    if (is_drawn) {
        const int end = draw_all(&bands, reach, share, error);
        is_drawn = (!has_bloom || add_bloom(&bands, end, error)) && end == wanted.bottom;
    }
    free(bands.sheet.words);
    free(bands.planes);
    return is_drawn;
}
