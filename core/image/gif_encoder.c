#include "core/image/gif_encoder.h"

#include "core/math/maths.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { COLOR_BITS = 8, NO_COLOR = CORE_MOST_SWATCHES, CACHE_BITS = 17 };

typedef struct {
    uint32_t key; // The colour plus 1.
    CoreSwatchMix mix;
} Known;

struct CoreGif {
    CoreGifOptions options;
    GifFileType *file;
    uint8_t *shown, *next; // Indices, of the picture so far and of the one being added.
    Known cache[1 << CACHE_BITS];
};

typedef struct {
    int left, top, right, bottom; // All included.
} Area;

static int pass_on(GifFileType *file, const GifByteType *bytes, int size) {
    const CoreGif *gif = file->UserData;
    gif->options.send(gif->options.context, bytes, (size_t)size);
    return size;
}

static bool write_header(CoreGif *gif) {
    const CoreGifOptions *options = &gif->options;
    GifColorType colors[1 << COLOR_BITS] = {0};
    for (int i = 0; i < options->swatches.count; i++) {
        const uint8_t *color = options->swatches.colors[i];
        colors[i] = (GifColorType){color[0], color[1], color[2]};
    }
    const ColorMapObject map = {1 << COLOR_BITS, COLOR_BITS, false, colors};
    GifFileType *file = gif->file;
    EGifSetGifVersion(file, true);
    if (!EGifPutScreenDesc(file, options->width, options->height, COLOR_BITS, NO_COLOR, &map))
        return false;
    return !options->loops ||
           (EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
            EGifPutExtensionBlock(file, 3, "\1\0\0") && EGifPutExtensionTrailer(file));
}

CoreGif *core_gif_open(const CoreGifOptions *options) {
    CoreGif *gif = calloc(1, sizeof *gif);
    if (!gif) return NULL;
    const size_t count = (size_t)options->width * (size_t)options->height;
    gif->options = *options;
    gif->shown = malloc(count);
    gif->next = malloc(count);
    if (gif->shown && gif->next) {
        memset(gif->shown, NO_COLOR, count);
        gif->file = EGifOpen(gif, pass_on, &(int){0});
    }
    if (gif->file && write_header(gif)) return gif;
    core_gif_close(gif);
    return NULL;
}

void core_gif_close(CoreGif *gif) {
    if (!gif) return;
    if (gif->file) (void)EGifCloseFile(gif->file, &(int){0});
    free(gif->shown);
    free(gif->next);
    free(gif);
}

// Bayer's matrix, from 0 to 63.
static int threshold_at(int x, int y) {
    int value = 0;
    for (int bit = 0; bit < 3; bit++)
        value = value << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return value;
}

static uint8_t index_for(CoreGif *gif, const uint8_t *pixel, int x, int y) {
    if (pixel[3] < CORE_LEAST_SOLID_ALPHA) return NO_COLOR;
    const uint32_t key = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) + 1;
    Known *known = &gif->cache[key * 0x9e3779b1U >> (32 - CACHE_BITS)];
    if (known->key != key) *known = (Known){key, core_swatches_mix(&gif->options.swatches, pixel)};
    return threshold_at(x, y) < known->mix.share ? known->mix.other : known->mix.nearest;
}

// Leaves no colour where the picture so far has the right one, and gives the area of the rest.
static Area find_changes(CoreGif *gif, const CoreImage *rgba) {
    Area area = {rgba->width, rgba->height, 0, 0};
    size_t at = 0;
    for (int y = 0; y < rgba->height; y++)
        for (int x = 0; x < rgba->width; x++, at++) {
            const uint8_t index = index_for(gif, rgba->rgba + 4 * at, x, y);
            gif->next[at] = index == gif->shown[at] ? NO_COLOR : index;
            if (index == gif->shown[at]) continue;
            if (!gif->options.swatches.has_holes) gif->shown[at] = index;
            area =
                (Area){core_min(area.left, x), core_min(area.top, y), core_max(area.right, x), y};
        }
    return area.left > area.right ? (Area){0} : area;
}

bool core_gif_add(CoreGif *gif, const CoreImage *rgba, int hundredths_of_a_second) {
    // Only by wiping a frame can a pixel become a hole again.
    const bool is_wiped = gif->options.swatches.has_holes;
    Area area = find_changes(gif, rgba);
    if (is_wiped) area = (Area){0, 0, rgba->width - 1, rgba->height - 1};
    const GraphicsControlBlock control = {
        is_wiped ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, hundredths_of_a_second,
        is_wiped || gif->options.loops ? NO_COLOR : NO_TRANSPARENT_COLOR};
    GifByteType bytes[4];
    const int size = (int)EGifGCBToExtension(&control, bytes), width = area.right - area.left + 1;
    bool is_added = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, bytes) &&
                    EGifPutImageDesc(gif->file, area.left, area.top, width,
                                     area.bottom - area.top + 1, false, NULL);
    for (int y = area.top; is_added && y <= area.bottom; y++)
        is_added =
            EGifPutLine(gif->file, gif->next + (size_t)y * (size_t)rgba->width + area.left, width);
    return is_added;
}

bool core_gif_encode(const CoreImage *rgba, CoreByteSink *send, void *context) {
    CoreGifOptions options = {rgba->width, rgba->height, .send = send, .context = context};
    CoreColorTally *tally = core_color_tally_create();
    if (tally) core_color_tally_add(tally, rgba);
    const bool has_swatches = tally && core_color_tally_choose(tally, &options.swatches);
    core_color_tally_destroy(tally);
    CoreGif *gif = has_swatches ? core_gif_open(&options) : NULL;
    const bool is_encoded = gif && core_gif_add(gif, rgba, 0);
    core_gif_close(gif);
    return is_encoded;
}
