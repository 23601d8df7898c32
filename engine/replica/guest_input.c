#include "engine/replica/guest_input.h"

#include "core/os/path.h"
#include "engine/session/recording.h"
#include "game/replica/forms/inputs.h"

#include <inttypes.h>

bool engine_check_guest_event(const GameInputEvent *event, CoreError *error) {
    if (event->player != 0) return core_fail(error, "a guest plays only its own player");
    return game_input_is_control(event) || event->kind == GAME_INPUT_SURFACE ||
           game_is_order(event) || core_fail(error, "a guest cannot send such input");
}

bool engine_check_guest_input(const char *path, CoreError *error) {
    if (!path || core_path_status(path).kind == CORE_PATH_SPECIAL) return true;
    GameReplay replay = {0};
    bool is_sound = engine_recording_read(&replay, path, error);
    for (size_t i = 0; is_sound && i < replay.count; i++)
        is_sound = engine_check_guest_event(&replay.events[i], error) ||
                   core_blame(error, "%s: tick %" PRId64, path, replay.events[i].tick);
    game_replay_free(&replay);
    return is_sound;
}
