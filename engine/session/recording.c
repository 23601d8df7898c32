#include "engine/session/recording.h"

#include "core/base/list.h"
#include "core/os/path.h"
#include "formats/foreign.h"
#include "formats/table.h"

#include <inttypes.h>
#include <stdlib.h>

// What a file of this name is taken for, or NULL.
static const char *promised_by(const char *path) {
    if (core_path_has_extension(path, ".txt")) return NULL;
    if (core_path_has_extension(path, ".gdl")) return "a game";
    const Format *format = format_of_path(path, FORMAT_READ);
    return format && !format->shares_name ? format->words : format_by_name(path);
}

// Any name will do, but one that promises another format.
static bool check_name(const char *path, CoreError *error) {
    const char *other = promised_by(path);
    return !other || core_path_status(path).kind == CORE_PATH_SPECIAL ||
           core_fail(
               error,
               "%s: is named as %s, but would hold a recording, whose only format is text (.txt)",
               path, other);
}

bool engine_recording_start(EngineRecording *recording, const char *path, CoreError *error) {
    if (!check_name(path, error) || !core_file_check_writable(path, error)) return false;
    recording->path = path;
    return true;
}

static bool append(EngineRecording *recording, const char *line, CoreError *error) {
    const int length = (int)strlen(line);
    if (recording->size > INT_MAX / 4 ||
        !CORE_RESERVE(recording->text, recording->capacity, recording->size + length))
        return core_fail_out_of_memory(error);
    memcpy(recording->text + recording->size, line, (size_t)length);
    recording->size += length;
    return true;
}

bool engine_recording_add(EngineRecording *recording, const GameInputEvent *event,
                          CoreError *error) {
    char line[GAME_INPUT_LINE_BYTES];
    if (!recording->path) return true;
    if (!game_input_format(event, line))
        return core_fail(error, "%s: cannot hold the input '%.80s'", recording->path, event->text);
    return append(recording, line, error);
}

bool engine_recording_end(EngineRecording *recording, int64_t ticks, CoreError *error) {
    if (!recording->path) return true;
    char last[32];
    (void)snprintf(last, sizeof last, "# %" PRId64 " ticks\n", ticks);
    const bool is_written =
        append(recording, last, error) &&
        core_file_write(recording->path, recording->text, (size_t)recording->size, error);
    engine_recording_abandon(recording);
    return is_written;
}

void engine_recording_abandon(EngineRecording *recording) {
    free(recording->text);
    *recording = (EngineRecording){0};
}

bool engine_recording_read(GameReplay *replay, const char *path, CoreError *error) {
    enum { MAX_INPUT_BYTES = 64 << 20 }; // Five hours of a mouse that moves in every tick.
    CoreBytes file;
    if (!core_file_read(path, MAX_INPUT_BYTES, &file, error)) return false;
    const bool is_read = game_replay_read(replay, path, file.bytes, file.size, error);
    core_bytes_free(&file);
    return is_read;
}
