#include "formats/heights/heights.h"

#include "core/cells/colors.h"
#include "core/image/heights.h"
#include "core/image/picture_decoder.h"

#include <stdlib.h>

enum {
    USUAL_FLATNESS = 6, // Unless asked, the land is at most its longer side over this high.
    LEAST_USUAL_RELIEF = 8,
    TINT_BANDS = 64,
};

typedef struct {
    FormatModel model;
    CoreHeights heights;
    CoreGrid colors; // One for each column, and air where the picture has no data.
    double scale;
    CoreBox extent;
    uint64_t cell_count;
    const CorePalette *palette;
} Land;

static int32_t surface_at(const Land *land, float height) {
    return (int32_t)ceil(height * land->scale);
}

static bool choose_scale(Land *land, const FormatInput *input, CoreError *error) {
    const CoreHeights *heights = &land->heights;
    const double relief = (double)heights->range.high - heights->range.low;
    const double usual =
        core_max(core_max(heights->width, heights->depth) / USUAL_FLATNESS, LEAST_USUAL_RELIEF);
    land->scale = input->options.height_scale > 0 ? input->options.height_scale
                  : relief > usual                ? usual / relief
                                                  : 1;
    return core_max_real(-heights->range.low, heights->range.high) * land->scale < CORE_WORLD_MAX ||
           core_fail(error, "%s: at that scale its heights leave the world, which runs to %d",
                     input->name, CORE_WORLD_MAX);
}

// As on an atlas's maps, from lowland to snow. `band` is from 0 to TINT_BANDS.
static void put_tint(uint8_t *pixel, int band) {
    static const uint8_t stops[][3] = {{0x4f, 0x7f, 0x45}, {0x7a, 0x96, 0x52}, {0xa8, 0x9c, 0x68},
                                       {0x92, 0x78, 0x5c}, {0x99, 0x92, 0x8e}, {0xf0, 0xf0, 0xf2}};
    const int last = CORE_COUNT(stops) - 1;
    const double place = (double)band / TINT_BANDS * last;
    const int stop = core_min((int)place, last - 1);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] =
            (uint8_t)(stops[stop][channel] +
                      (place - stop) * (stops[stop + 1][channel] - stops[stop][channel]));
}

static void tint(const CoreHeights *heights, CoreImage *cover) {
    const double relief = (double)heights->range.high - heights->range.low;
    uint8_t tints[TINT_BANDS + 1][3];
    for (int band = 0; band <= TINT_BANDS; band++) put_tint(tints[band], band);
    for (size_t i = 0; i < (size_t)cover->width * (size_t)cover->height; i++) {
        const double share =
            relief > 0 ? ((double)heights->values[i] - heights->range.low) / relief : 0;
        memcpy(cover->rgba + 4 * i, tints[(int)(share * TINT_BANDS)], sizeof *tints);
    }
}

// The pixels of a side of `from` that the one at `at` of a side of `to` covers: at least one.
static void find_footprint(int at, int to, int from, int *first, int *end) {
    *first = at * from / to;
    *end = core_max((at + 1) * from / to, *first + 1);
}

static void put_mean(uint8_t *pixel, const CoreImage *picture, const int first[2],
                     const int end[2]) {
    uint64_t sums[4] = {0}, count = 0;
    for (int z = first[1]; z < end[1]; z++)
        for (int x = first[0]; x < end[0]; x++, count++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += picture->rgba[4 * (z * picture->width + x) + channel];
    for (int channel = 0; count && channel < 4; channel++)
        if (channel < 3 || pixel[3])
            pixel[channel] = (uint8_t)((sums[channel] + count / 2) / count);
}

// Stretches the picture over the land, whatever its size.
static bool drape(const FormatFile *colors, CoreImage *cover, int max_side, CoreError *error) {
    CoreImage picture;
    CoreBytes file = colors->contents;
    if (!core_picture_decode(&picture, &file, colors->name, max_side, error)) return false;
    for (int z = 0; z < cover->height; z++)
        for (int x = 0; x < cover->width; x++) {
            int first[2], end[2];
            find_footprint(x, cover->width, picture.width, &first[0], &end[0]);
            find_footprint(z, cover->height, picture.height, &first[1], &end[1]);
            put_mean(cover->rgba + 4 * ((size_t)z * (size_t)cover->width + (size_t)x), &picture,
                     first, end);
        }
    core_image_free(&picture);
    return true;
}

static void measure(Land *land) {
    const int32_t floor = surface_at(land, land->heights.range.low) - 1;
    const CoreBox *box = &land->colors.box;
    for (int32_t z = 0, i = 0; z < box->high.z; z++) {
        int32_t first = INT32_MAX, end = 0, top = floor;
        for (int32_t x = 0; x < box->high.x; x++, i++) {
            if (land->colors.cells[i] == CORE_AIR) continue;
            const int32_t surface = surface_at(land, land->heights.values[i]);
            land->cell_count += (uint64_t)(surface - floor);
            first = core_min(first, x);
            end = x + 1;
            top = core_max(top, surface);
        }
        if (end)
            land->extent = core_box_join(
                land->extent, (CoreBox){core_cell(first, floor, z), core_cell(end, top, z + 1)});
    }
}

static bool read_land(Land *land, const FormatInput *input, CoreError *error) {
    const int max_side = CORE_HEIGHTS_MAX_SIDE >> input->limit_shift / 2;
    const FormatFile *colors = &input->options.colors;
    CoreHeightsCover cover;
    CoreBytes file = input->file;
    if (!core_heights_decode(&land->heights, &cover, &file, input->name, input->options.heights,
                             max_side, error))
        return false;
    if (cover.is_doubtful)
        core_warn(input->host,
                  "%s: is in colour, and of no known kind of heights, so its brightness is taken "
                  "as its height",
                  input->name);
    if (!colors->name && !cover.has_colors) tint(&land->heights, &cover.image);
    const bool is_read =
        choose_scale(land, input, error) &&
        (!colors->name || drape(colors, &cover.image, max_side, error)) &&
        (core_grid_from_picture(&land->colors, &cover.image, input->palette, error) ||
         core_blame(error, "%s", input->name));
    core_image_free(&cover.image);
    if (is_read) measure(land);
    return is_read;
}

// The source. It needs no scratch space, so it is its own reader.

static void *share_land(const void *self) { return (void *)self; }
static void keep_land(void *reader) { (void)reader; }

static CoreMaterialId read_cell(void *reader, CoreCell cell) {
    const Land *land = reader;
    if (!core_box_contains(land->extent, cell)) return CORE_AIR;
    const size_t column = core_grid_index(&land->colors, core_cell(cell.x, 0, cell.z));
    return cell.y < surface_at(land, land->heights.values[column]) ? land->colors.cells[column]
                                                                   : CORE_AIR;
}

// The part of the extent in the cube, under the highest of its columns.
static CoreBox box_in_cube(const Land *land, CoreCell origin, int level) {
    CoreBox box = core_box_intersect(core_box_cube(origin, level), land->extent);
    if (core_box_is_empty(box)) return box;
    const CoreHeightRange range =
        core_heights_of_square(&land->heights, level, origin.x >> level, origin.z >> level);
    box.high.y = core_min(box.high.y, surface_at(land, range.high));
    return box;
}

// A coarse column is as high as the highest in it, and has the colour of the middle one.
static void read_block(void *reader, CoreCell origin, int detail, CoreBlock *block) {
    const Land *land = reader;
    memset(block, 0, sizeof *block);
    const CoreBox box = box_in_cube(land, origin, CORE_BLOCK_LEVEL + detail);
    if (core_box_is_empty(box)) return;
    enum { COLUMNS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE };
    CoreMaterialId materials[COLUMNS] = {0};
    int16_t tops[COLUMNS] = {0}; // In layers of the block.
    const int32_t half = (1 << detail) / 2, bottom = origin.y >> detail;
    for (int32_t z = box.low.z >> detail; z <= (box.high.z - 1) >> detail; z++)
        for (int32_t x = box.low.x >> detail; x <= (box.high.x - 1) >> detail; x++) {
            const int column = core_block_index_of(core_cell(x, 0, z));
            materials[column] = core_grid_get(
                &land->colors, core_cell(core_min((x << detail) + half, box.high.x - 1), 0,
                                         core_min((z << detail) + half, box.high.z - 1)));
            const int32_t surface = core_min(
                box.high.y,
                surface_at(land, core_heights_of_square(&land->heights, detail, x, z).high));
            tops[column] = (int16_t)core_max(((surface - 1) >> detail) + 1 - bottom, 0);
        }
    for (int32_t y = (box.low.y >> detail) - bottom; y <= ((box.high.y - 1) >> detail) - bottom;
         y++) {
        CoreMaterialId *layer = &block->cells[core_block_index(0, y, 0)];
        for (int column = 0; column < COLUMNS; column++)
            layer[column] = (CoreMaterialId)(materials[column] & -((int16_t)y < tops[column]));
    }
}

static CoreBound read_bound(void *reader, CoreCell origin, int level, int coarsest) {
    const CoreBox box = box_in_cube(reader, origin, level);
    if (core_box_is_empty(box)) return (CoreBound){.box = {origin, origin}};
    return (CoreBound){.box = core_box_align(box, coarsest)};
}

static void destroy(FormatModel *model) {
    Land *land = (Land *)model;
    core_heights_free(&land->heights);
    core_grid_free(&land->colors);
    free(land);
}

static CoreSource source_of(const FormatModel *model) {
    static const CoreSourceType type = {share_land, keep_land, read_cell, read_block, read_bound};
    const Land *land = (const Land *)model;
    return (CoreSource){
        .type = &type, .self = land, .palette = land->palette, .extent = land->extent};
}

static uint64_t count_cells(const FormatModel *model) { return ((const Land *)model)->cell_count; }

FormatModel *format_heights_read(const FormatInput *input, CoreError *error) {
    static const FormatModelType type = {
        .destroy = destroy, .source = source_of, .cell_count = count_cells};
    Land *land = calloc(1, sizeof *land);
    if (!land) {
        format_fail_out_of_memory(input, error);
        return NULL;
    }
    land->model.type = &type;
    land->palette = input->palette;
    if (read_land(land, input, error)) return &land->model;
    format_model_destroy(&land->model);
    return NULL;
}
