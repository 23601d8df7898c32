#include "engine/session/recording.h"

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
    recording->lines = open_memstream(&recording->text, &recording->size);
    return recording->lines || core_fail_out_of_memory(error);
}

bool engine_recording_add(EngineRecording *recording, const GameInputEvent *event,
                          CoreError *error) {
    char line[GAME_INPUT_LINE_BYTES];
    if (!recording->lines) return true;
    if (!game_input_format(event, line))
        return core_fail(error, "%s: cannot hold the input '%.80s'", recording->path, event->text);
    return fputs(line, recording->lines) >= 0 || core_fail_out_of_memory(error);
}

bool engine_recording_end(EngineRecording *recording, int64_t ticks, CoreError *error) {
    if (!recording->lines) return true;
    bool is_whole = fprintf(recording->lines, "# %" PRId64 " ticks\n", ticks) > 0 &&
                    fflush(recording->lines) == 0;
    bool is_written =
        is_whole ? core_file_write(recording->path, recording->text, recording->size, error)
                 : core_fail_out_of_memory(error);
    engine_recording_abandon(recording);
    return is_written;
}

void engine_recording_abandon(EngineRecording *recording) {
    if (recording->lines) (void)fclose(recording->lines);
    free(recording->text);
    *recording = (EngineRecording){0};
}
