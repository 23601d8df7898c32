#include "app/film/path.h"

#include "app/options/values.h"
#include "core/base/list.h"
#include "core/base/text.h"
#include "core/os/lines.h"

#include <stdlib.h>

enum {
    KEY_WORDS = 3,
    MAX_FILE_BYTES = 1 << 27, // A key for every frame of several hours.
    MAX_SHOWN_BYTES = 80,
};
static const char blanks[] = " \t";

// Drops the comment, and the blanks beside commas.
static void tidy(char *line) {
    char *to = line;
    for (const char *from = line; *from && *from != '#'; from++) {
        while (*from == ',' && to > line && strchr(blanks, to[-1])) to--;
        if (!strchr(blanks, *from) || to == line || to[-1] != ',') *to++ = *from;
    }
    *to = '\0';
}

static bool parse_key(char *line, AppPathKey *key, CoreError *error) {
    static const char *const roles[KEY_WORDS] = {"frame", "camera", "look-at point"};
    VxkVec3 camera = {0}, look_at = {0};
    const AppValue values[KEY_WORDS] = {app_integer_value(&key->frame, 0, APP_MAX_FRAME),
                                        app_point_value(&camera), app_point_value(&look_at)};
    char *words[KEY_WORDS + 1], *rest = NULL;
    for (int i = 0; i <= KEY_WORDS; i++) words[i] = strtok_r(i ? NULL : line, blanks, &rest);
    if (!words[KEY_WORDS - 1] || words[KEY_WORDS])
        return core_fail(error, "expected FRAME X,Y,Z X,Y,Z: a frame, the camera, and the point "
                                "that it looks at");
    for (int i = 0; i < KEY_WORDS; i++) {
        CoreError cause;
        char shown[MAX_SHOWN_BYTES];
        if (!values[i].read(&values[i], words[i], &cause))
            return core_fail_as(error, cause.status, "the %s '%s': %s", roles[i],
                                core_text_printable(words[i], shown, sizeof shown), cause.message);
    }
    key->camera = core_vec3(camera.x, camera.y, camera.z);
    key->look_at = core_vec3(look_at.x, look_at.y, look_at.z);
    return !core_vec3_equal(key->camera, key->look_at) ||
           core_fail(error,
                     "the camera is at the point that it looks at, which gives no direction");
}

static bool add_key(AppPath *path, const AppPathKey *key, CoreError *error) {
    if (path->count && key->frame <= path->keys[path->count - 1].frame)
        return core_fail(error, "frame %d follows frame %d: the keys must be in rising order",
                         key->frame, path->keys[path->count - 1].frame);
    if (!CORE_RESERVE(path->keys, path->capacity, path->count + 1))
        return core_fail_out_of_memory(error);
    path->keys[path->count++] = *key;
    return true;
}

static bool read_line(void *path, CoreTextLine line, CoreError *error) {
    tidy(line.text);
    if (!line.text[strspn(line.text, blanks)]) return true;
    AppPathKey key = {0};
    return parse_key(line.text, &key, error) && add_key(path, &key, error);
}

bool app_path_read(AppPath *path, const char *file_name, CoreError *error) {
    CoreLineReader reader = {read_line, path, CORE_LINE_COMMENT_ADVICE};
    return core_lines_read_file(reader, file_name, MAX_FILE_BYTES, error) &&
           (path->count ||
            core_fail(error, "%s: has no keys; write one a line, as FRAME X,Y,Z X,Y,Z", file_name));
}

void app_path_free(AppPath *path) {
    free(path->keys);
    *path = (AppPath){0};
}

// Coordinates 0 to 2 are the camera's, and 3 to 5 those of the point that it looks at.
static double coordinate(const AppPathKey *key, int index) {
    return (index < 3 ? &key->camera : &key->look_at)->at[index % 3];
}

static double mean_speed(const AppPathKey *from, int index) {
    return (coordinate(from + 1, index) - coordinate(from, index)) / (from[1].frame - from->frame);
}

// A weighted harmonic mean is under three times the slower side, so a cubic cannot overshoot
// (Fritsch and Butland's monotone interpolation).
static double speed_at_key(const AppPath *path, const AppPathKey *key, int index) {
    if (key == path->keys) return mean_speed(key, index);
    double before = mean_speed(key - 1, index);
    if (key == path->keys + path->count - 1) return before;
    double after = mean_speed(key, index);
    if (before * after <= 0) return 0;
    double lead = key->frame - key[-1].frame, lag = key[1].frame - key->frame;
    return 3 * (lead + lag) / ((lead + 2 * lag) / before + (2 * lead + lag) / after);
}

static double interpolate(const AppPath *path, const AppPathKey *from, int32_t frame, int index) {
    double span = from[1].frame - from->frame, gone = frame - from->frame, t = gone / span;
    double start = coordinate(from, index), end = coordinate(from + 1, index);
    double mean = mean_speed(from, index);
    double bend = (speed_at_key(path, from, index) - mean) * (1 - t) -
                  (speed_at_key(path, from + 1, index) - mean) * t;
    // Clamped against rounding only.
    return core_clamp_real(start + gone * (mean + (1 - t) * bend), fmin(start, end),
                           fmax(start, end));
}

AppPathKey app_path_at(const AppPath *path, int32_t frame) {
    const AppPathKey *from = path->keys, *to = from + path->count - 1;
    if (frame <= from->frame) return *from;
    if (frame >= to->frame) return *to;
    while (to - from > 1) {
        const AppPathKey *middle = from + (to - from) / 2;
        *(middle->frame <= frame ? &from : &to) = middle;
    }
    AppPathKey key = {.frame = frame};
    for (int axis = 0; axis < 3; axis++) {
        key.camera.at[axis] = interpolate(path, from, frame, axis);
        key.look_at.at[axis] = interpolate(path, from, frame, 3 + axis);
    }
    // The camera passes through its target, and keeps the heading of the last key for that moment.
    if (core_vec3_equal(key.camera, key.look_at)) {
        CoreVec3 heading = core_vec3_normalize(core_vec3_subtract(from->look_at, from->camera));
        key.look_at = core_vec3_add(key.camera, heading);
    }
    return key;
}
