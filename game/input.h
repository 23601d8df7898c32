// Input as data, and the text files that hold it.
#ifndef GAME_INPUT_H
#define GAME_INPUT_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    GAME_MAX_INPUT_TEXT_BYTES = 255, // Of a name or an edit command.
    GAME_INPUT_LINE_BYTES = 384,
};

typedef enum {
    GAME_INPUT_PRESS,
    GAME_INPUT_RELEASE,
    GAME_INPUT_AXIS, // It keeps its value until it is set again.
    GAME_INPUT_EDIT, // One command of an edit script.
    GAME_INPUT_JOIN, // These two have no text.
    GAME_INPUT_LEAVE,
    GAME_INPUT_SURFACE, // What bodies walk on.
} GameInputKind;

typedef struct {
    int64_t tick; // In a file: the tick that it comes before, counted from the start of the run.
    GameInputKind kind;
    const char *text; // The name of the button or axis, the command, the surface, or "". Not kept.
    double value;     // Of an axis.
    int player;
} GameInputEvent;

static inline bool game_input_is_control(const GameInputEvent *event) {
    return event->kind == GAME_INPUT_PRESS || event->kind == GAME_INPUT_RELEASE ||
           event->kind == GAME_INPUT_AXIS;
}

#define GAME_SMOOTH_SURFACE "smooth"
#define GAME_CUBES_SURFACE "cubes"
static inline GameInputEvent game_surface_event(bool is_smooth) {
    return (GameInputEvent){.kind = GAME_INPUT_SURFACE,
                            .text = is_smooth ? GAME_SMOOTH_SURFACE : GAME_CUBES_SURFACE};
}

// Writes the event's line, with its newline. Reading it back gives the same bits. False if a file
// cannot hold the event: a text that is empty, too long, has a control code or a damaged character,
// or is a name with a quote in it.
bool game_input_format(const GameInputEvent *event, char line[GAME_INPUT_LINE_BYTES]);

// An input file. Starts as {0}, which has no events.
typedef struct {
    GameInputEvent *events; // In tick order.
    size_t count, played;
    char *text;
} GameReplay;

// `name` is for messages, which give the line. The bytes are not kept.
bool game_replay_read(GameReplay *replay, const char *name, const uint8_t *bytes, size_t size,
                      CoreError *error);
void game_replay_free(GameReplay *replay);
// The next event that is due by this tick, or NULL.
const GameInputEvent *game_replay_next(GameReplay *replay, int64_t tick);
#endif
