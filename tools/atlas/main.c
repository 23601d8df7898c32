// Paints the standard atlas, with its maps and names, into a folder: `voxkiln_atlas scenes/lib`.
#include "core/cells/texture.h"
#include "core/image/image_file.h"
#include "tools/atlas/brush.h"

enum { COLUMNS = 8, ROWS = 10 };

// Light that comes from no one side shows no relief, so hollows are painted a little darker.
#define HOLLOW_SHADE 0.09

static double height_at(Painter *paint, int x, int y) {
    return paint(wrap(x, SIDE), wrap(y, SIDE)).height;
}

static void put(CoreImage *image, int x, int y, Color color, double alpha) {
    uint8_t *pixel = image->rgba + 4 * (size_t)(y * image->width + x);
    for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (uint8_t)(255 * unit(channel < 3 ? color.at[channel] : alpha) + 0.5);
}

static void paint_tile(CoreImage maps[CORE_MAP_COUNT], int number, Painter *painter) {
    for (int index = 0; index < SIDE * SIDE; index++) {
        int x = index % SIDE, y = index / SIDE;
        Paint paint = painter(x, y);
        double left = height_at(painter, x - 1, y), right = height_at(painter, x + 1, y);
        double above = height_at(painter, x, y - 1), below = height_at(painter, x, y + 1);
        double bulge = paint.height - (left + right + 2 * above + below) / 5;
        Color color = shade(paint.color, 1 + HOLLOW_SHADE * core_clamp_real(bulge, -2, 1.5));
        CoreVec3 normal = core_vec3_normalize(core_vec3(left - right, below - above, 2.4));
        const double flat = CORE_FLAT_NORMAL / 255.0;
        x += number % COLUMNS * SIDE;
        y += number / COLUMNS * SIDE;
        put(&maps[CORE_MAP_COLOR], x, y, color, 1 - paint.clear);
        put(&maps[CORE_MAP_NORMAL], x, y,
            core_vec3_add(core_vec3(flat, flat, flat), core_vec3_scale(normal, 127 / 255.0)), 1);
        put(&maps[CORE_MAP_GLOSS], x, y, shade(hex(0xffffff), paint.gloss), 1);
        put(&maps[CORE_MAP_EMISSION], x, y, shade(color, paint.glow), 1);
    }
}

static bool write_atlas(const char *folder, CoreImage maps[CORE_MAP_COUNT], CoreError *error) {
    static const Tile *const lists[] = {masonry_tiles, timber_tiles, indoor_tiles,   ground_tiles,
                                        cutout_tiles,  wild_tiles,   workshop_tiles, garden_tiles};
    static const char *const endings[CORE_MAP_COUNT] = {"", "_normal", "_gloss", "_emission"};
    for (int map = 0; map < CORE_MAP_COUNT; map++)
        if (!core_image_create(&maps[map], COLUMNS * SIDE, ROWS * SIDE, CORE_IMAGE_RGBA, error))
            return false;
    char names[COLUMNS * ROWS * 32], path[PATH_MAX];
    size_t length = 0;
    int count = 0;
    for (size_t list = 0; list < CORE_COUNT(lists); list++)
        for (const Tile *tile = lists[list]; tile->name; tile++) {
            if (count == COLUMNS * ROWS) return core_fail(error, "the atlas needs more ROWS");
            paint_tile(maps, count++, tile->paint);
            length += (size_t)snprintf(names + length, sizeof names - length, "%.30s%c", tile->name,
                                       count % COLUMNS ? ' ' : '\n');
        }
    if (length) names[length - 1] = '\n';
    for (int map = 0; map < CORE_MAP_COUNT; map++) {
        (void)snprintf(path, sizeof path, "%s/atlas%s.png", folder, endings[map]);
        if (!core_image_write(&maps[map], path, error)) return false;
    }
    (void)snprintf(path, sizeof path, "%s/atlas_names.txt", folder);
    return core_file_write(path, names, length, error);
}

int main(int argc, char **argv) {
    CoreImage maps[CORE_MAP_COUNT] = {0};
    CoreError error = {.message = "usage: voxkiln_atlas FOLDER"};
    bool is_written = argc == 2 && write_atlas(argv[1], maps, &error);
    for (int map = 0; map < CORE_MAP_COUNT; map++) core_image_free(&maps[map]);
    if (!is_written) (void)fprintf(stderr, "%s\n", error.message);
    return !is_written;
}
