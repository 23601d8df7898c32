// One code path of the path tracer.
#ifndef RAYCAST_PATH_PICTURE_KERNELS_H
#define RAYCAST_PATH_PICTURE_KERNELS_H
#include "raycast/path/picture/sheet.h"
#include "raycast/path/walk/worker.h"

// The filter takes a chunk of the sheet at a time, with a border of its reach.
enum {
    PATH_CHUNK_WIDTH = 128,
    PATH_CHUNK_HEIGHT = 64,
    PATH_CHUNK_STRIDE = PATH_CHUNK_WIDTH + 2 * PATH_FILTER_REACH,
    PATH_CHUNK_ROWS = PATH_CHUNK_HEIGHT + 2 * PATH_FILTER_REACH,
    PATH_CHUNK_WORDS = PATH_CHUNK_STRIDE * (PATH_CHUNK_ROWS + 1),
};
typedef struct {
    _Alignas(64) float light[4][PATH_CHUNK_WORDS]; // Three channels, and the variance of their sum.
} PathChunkLight;

typedef struct {
    _Alignas(64) int32_t keys[PATH_LAYERS][PATH_CHUNK_WORDS];
    float shares[PATH_LAYERS][PATH_CHUNK_WORDS];
    PathChunkLight lights[2][PATH_LAYERS];
} PathChunk;

// Linear light, times alpha and the exposure. Each row may be read to the end of its last vector.
typedef struct {
    float *of[4];
} PathRow;

typedef struct {
    // Traces the block at this pixel until it is clean, or has the view's samples.
    void (*draw_block)(PathWorker *worker, const PathSheet *sheet, int left, int top);
    // One batch, for the frame's purpose. `patches` gets what it found for the cache, if not NULL.
    void (*survey_block)(PathWorker *worker, int left, int top, int stride, int first_sample,
                         PathPatch *patches);
    // Filters a chunk of the sheet, after which its rows can be read.
    void (*filter)(const PathSheet *sheet, PathRectangle area, PathChunk *chunk);
    void (*read_row)(const PathSheet *sheet, PathRectangle area, const PathChunk *chunk, int y,
                     float exposure, PathRow row);
    // Puts so many pixels into the image, from this one on.
    void (*develop)(const RenderView *view, PathRow row, int count, CoreImage *image, int x, int y);
    // The ambient sky's light on open, level ground.
    void (*measure_sky)(const PathFrame *frame, float light[3]);
    // How far the middle of the picture is, or infinity.
    float (*measure_depth)(PathWorker *worker);
} PathKernels;

const PathKernels *path_kernels_portable(void), *path_kernels_avx2(void),
    *path_kernels_avx512(void);

#define path_draw_block SIMD_NAME(path_draw_block)
void path_draw_block(PathWorker *worker, const PathSheet *sheet, int left, int top);
#define path_filter SIMD_NAME(path_filter)
void path_filter(const PathSheet *sheet, PathRectangle area, PathChunk *chunk);
#define path_read_row SIMD_NAME(path_read_row)
void path_read_row(const PathSheet *sheet, PathRectangle area, const PathChunk *chunk, int y,
                   float exposure, PathRow row);
#define path_develop SIMD_NAME(path_develop)
void path_develop(const RenderView *view, PathRow row, int count, CoreImage *image, int x, int y);
#endif
