#include "engine/session/input_check.h"

#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "game/view/pointer.h"
#include "gdl/compile/controls.h"

#include <inttypes.h>
#include <xxhash.h>

enum {
    LISTED_CONTROLS = 12,
    ADVICE_BYTES = 512,
};

static bool is_axis(const GameInputEvent *event) { return event->kind == GAME_INPUT_AXIS; }

// NULL if the reading is of the other kind, or its name is worked out in play.
static const char *whole_name(const GdlReading *reading, const GameInputEvent *event) {
    bool fits = reading->ending == GDL_ENDS_THERE && reading->is_axis == is_axis(event);
    return fits ? reading->start : NULL;
}

static const char *nearest_name(const GdlProgram *program, const GameInputEvent *event) {
    CoreSuggestion suggestion = {.typed = event->text};
    for (int i = 0; i < program->reading_count; i++) {
        const char *name = whole_name(&program->readings[i], event);
        if (name) core_suggestion_offer(&suggestion, name);
    }
    return suggestion.best;
}

static void list_names(const GdlProgram *program, const GameInputEvent *event,
                       char advice[ADVICE_BYTES]) {
    const char *lead = is_axis(event) ? "; its axes include " : "; its buttons include ";
    for (int i = 0, count = 0; i < program->reading_count && count < LISTED_CONTROLS; i++) {
        const char *name = whole_name(&program->readings[i], event);
        if (!name) continue;
        size_t used = strlen(advice);
        (void)snprintf(advice + used, ADVICE_BYTES - used, "%s'%.32s'", count++ ? ", " : lead,
                       name);
    }
}

// The window sends these, whatever the game reads.
static bool is_own_axis(const char *name) {
    return !strcmp(name, ENGINE_LOOK_X) || !strcmp(name, ENGINE_LOOK_Y) ||
           !strcmp(name, GAME_POINTER_X) || !strcmp(name, GAME_POINTER_Y);
}

static void check_event(const CoreHost *host, const GdlProgram *program, const char *path,
                        const GameInputEvent *event) {
    const char *name = event->text;
    GdlReadership readership = gdl_control_readership(program, name, is_axis(event));
    if (readership == GDL_READ || (is_axis(event) && is_own_axis(name))) return;
    const char *nearest = nearest_name(program, event);
    // Where the game could work the name out, only letter case is taken for a slip.
    if (readership == GDL_PERHAPS_READ &&
        !(nearest && core_text_equal_any_case(name, strlen(name), nearest)))
        return;
    char advice[ADVICE_BYTES] = "";
    if (gdl_control_readership(program, name, !is_axis(event)) == GDL_READ)
        (void)snprintf(advice, sizeof advice, "%s",
                       is_axis(event) ? " as an axis; it is a button, so use press and release"
                                      : " as a button; it is an axis, so use axis and a number");
    else if (nearest)
        (void)snprintf(advice, sizeof advice, "%s", core_hint(nearest).text);
    else
        list_names(program, event, advice);
    core_warn(host, "%s: tick %" PRId64 ": the game %s not read '%s'%s", path, event->tick,
              readership == GDL_UNREAD ? "does" : "may", name, advice);
}

void engine_warn_if_unread(EngineSeenControls *seen, const EngineScene *scene, const char *source,
                           const GameInputEvent *event) {
    const GdlGame *game = engine_scene_game(scene);
    if (!game || !game_input_is_control(event) || seen->count == ENGINE_CHECKED_CONTROLS) return;
    const uint64_t hash = XXH3_64bits_withSeed(event->text, strlen(event->text), is_axis(event));
    for (int index = 0; index < seen->count; index++)
        if (seen->hashes[index] == hash) return;
    seen->hashes[seen->count++] = hash;
    check_event(engine_scene_host(scene), gdl_game_program(game), source, event);
}

void engine_warn_if_refused(Game *game, const EngineScene *scene, const char *source,
                            const GameInputEvent *event) {
    CoreError reason;
    if (game_input_is_for_screen(event) && game_is_playing(game, event->player) &&
        !game_check_screen_input(game, event, &reason))
        core_warn(engine_scene_host(scene), "%s: tick %" PRId64 ": %s", source, event->tick,
                  reason.message);
}
