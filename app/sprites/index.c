#include "app/sprites/index.h"

#include "core/os/file.h"

#include <jansson.h>
#include <stdlib.h>

bool app_name_sprite_index(const char *picture, char path[PATH_MAX], CoreError *error) {
    const char *extension = core_path_extension(picture);
    const int stem = (int)(extension ? (size_t)(extension - picture) : strlen(picture));
    if (snprintf(path, PATH_MAX, "%.*s.json", stem, picture) >= PATH_MAX)
        return core_fail(error, "%.200s: the name is too long", picture);
    const char *name = core_path_name(picture);
    return core_text_valid_length((const uint8_t *)name, strlen(name)) == strlen(name) ||
           core_fail(error, "%s: the name is not UTF-8, so no index can hold it", picture);
}

typedef struct {
    char text[48];
} Name;

// Where the model's front points in the picture, with north away from the viewer.
static double bearing_of(const AppSpriteLayout *layout, int row) {
    return fmod(fmod(-layout->azimuths[row], 360) + 360, 360);
}

static Name name_direction(double bearing) {
    static const char *const points[] = {"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                         "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    const double step = 22.5;
    Name name;
    if (fmod(bearing, step) == 0)
        (void)snprintf(name.text, sizeof name.text, "%s", points[(int)(bearing / step)]);
    else
        (void)snprintf(name.text, sizeof name.text, "%.5g", bearing);
    return name;
}

static json_t *describe_sprite(const AppSpriteLayout *layout, AppFrameRate rate, int row,
                               int column) {
    const int width = layout->size.width, height = layout->size.height;
    return json_pack("{s{si si si si} sb sb s{si si si si} s{si si} s{sf sf} si ss sf si}", "frame",
                     "x", column * width, "y", row * height, "w", width, "h", height, "rotated", 0,
                     "trimmed", 0, "spriteSourceSize", "x", 0, "y", 0, "w", width, "h", height,
                     "sourceSize", "w", width, "h", height, "anchor", "x",
                     (double)layout->anchor_x / width, "y", (double)layout->anchor_y / height,
                     "duration", (int)lround(1000.0 * rate.seconds / rate.frames), "direction",
                     name_direction(bearing_of(layout, row)).text, "bearing",
                     bearing_of(layout, row), "number", layout->first_frame + column);
}

static bool add_row(json_t *root, const AppSpriteLayout *layout, AppFrameRate rate, int row) {
    const Name direction = name_direction(bearing_of(layout, row));
    json_t *names = json_array();
    int failed = json_object_set_new(json_object_get(root, "animations"), direction.text, names);
    for (int column = 0; !failed && column < layout->columns; column++) {
        Name name;
        (void)snprintf(name.text, sizeof name.text, "%.16s_%d", direction.text,
                       layout->first_frame + column);
        failed = json_array_append_new(names, json_string(name.text)) ||
                 json_object_set_new(json_object_get(root, "frames"), name.text,
                                     describe_sprite(layout, rate, row, column));
    }
    return !failed &&
           !json_array_append_new(
               json_object_get(json_object_get(root, "meta"), "frameTags"),
               json_pack("{ss si si ss}", "name", direction.text, "from", row * layout->columns,
                         "to", (row + 1) * layout->columns - 1, "direction", "forward"));
}

static json_t *describe_sheet(const AppSpriteLayout *layout, AppFrameRate rate,
                              const char *picture) {
    const VxkVec3 anchor = layout->anchor;
    return json_pack("{ss ss ss ss s{si si} ss s[] si si sf sf sf s{si si} s[fff]}", "app",
                     "voxkiln", "version", vxk_version(), "image", core_path_name(picture),
                     "format", "RGBA8888", "size", "w", layout->columns * layout->size.width, "h",
                     layout->rows * layout->size.height, "scale", "1", "frameTags", "rows",
                     layout->rows, "columns", layout->columns, "fps",
                     (double)rate.frames / rate.seconds, "elevation", layout->elevation,
                     "pixels_per_cell", layout->scale, "anchor_pixel", "x", layout->anchor_x, "y",
                     layout->anchor_y, "anchor_point", anchor.x, anchor.y, anchor.z);
}

static int send_text(const char *text, size_t size, void *output) {
    (void)core_output_write(output, text, size);
    return 0;
}

static bool write_json(const json_t *root, const char *path, CoreError *error) {
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    if (json_dump_callback(root, send_text, &output, JSON_INDENT(1) | JSON_REAL_PRECISION(15))) {
        core_output_abandon(&output);
        return core_fail_out_of_memory(error);
    }
    (void)core_output_write(&output, "\n", 1);
    return core_output_commit(&output, error);
}

bool app_write_sprite_index(const AppSpriteLayout *layout, AppFrameRate rate, const char *picture,
                            const char *path, CoreError *error) {
    json_t *root = json_pack("{s{} s{} so}", "frames", "animations", "meta",
                             describe_sheet(layout, rate, picture));
    bool has_memory = root != NULL;
    for (int row = 0; has_memory && row < layout->rows; row++)
        has_memory = add_row(root, layout, rate, row);
    const bool is_written =
        has_memory ? write_json(root, path, error) : core_fail_out_of_memory(error);
    json_decref(root);
    return is_written;
}
