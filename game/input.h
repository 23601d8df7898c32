// Input as data, and the text files that hold it.
#ifndef GAME_INPUT_H
#define GAME_INPUT_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    GAME_MAX_INPUT_TEXT_BYTES = 255, // Of a name, an edit command or what is typed.
    GAME_INPUT_LINE_BYTES = 2176,    // Holds two of those, with every byte escaped.
};

// The value of an event that moves a stack is one of these, or else a count.
enum { GAME_WHOLE_STACK = 0, GAME_HALF_STACK = -1 };

typedef enum {
    GAME_INPUT_PRESS,
    GAME_INPUT_RELEASE,
    GAME_INPUT_AXIS, // It keeps its value until it is set again.
    GAME_INPUT_EDIT, // One command of an edit script.
    GAME_INPUT_JOIN, // Its text is the player's name, or "".
    GAME_INPUT_LEAVE,
    GAME_INPUT_SURFACE, // What bodies walk on.
    GAME_INPUT_AWAY,

    // For a screen. The text is a widget's name, but for the last.
    GAME_INPUT_CLICK,
    GAME_INPUT_SLIDE,
    GAME_INPUT_ENTER, // `other` is what was typed.
    GAME_INPUT_DRAG,  // `other` is the slot that the stack goes to.
    GAME_INPUT_MOVE,  // To whichever slots of the other holder have room.
    GAME_INPUT_DROP,  // Into the level.
    GAME_INPUT_CLOSE,
} GameInputKind;

typedef struct {
    int64_t tick; // In a file: the tick that it comes before, counted from the start of the run.
    GameInputKind kind;
    const char *text; // The name of the button or axis, the command, the surface, or "". Not kept.
    double value;     // Of an axis or a slider, or how much of a stack.
    int player;
    const char *other; // NULL in the kinds that have none. Not kept.
} GameInputEvent;

static inline bool game_input_is_control(const GameInputEvent *event) {
    return event->kind == GAME_INPUT_PRESS || event->kind == GAME_INPUT_RELEASE ||
           event->kind == GAME_INPUT_AXIS;
}

static inline bool game_input_is_for_screen(const GameInputEvent *event) {
    return event->kind >= GAME_INPUT_CLICK && event->kind <= GAME_INPUT_CLOSE;
}

// Has it the texts and the value that its kind needs, within their limits? Then a file can hold it.
bool game_screen_input_is_sound(const GameInputEvent *event);

#define GAME_SMOOTH_SURFACE "smooth"
#define GAME_CUBES_SURFACE "cubes"
static inline GameInputEvent game_surface_event(bool is_smooth) {
    return (GameInputEvent){.kind = GAME_INPUT_SURFACE,
                            .text = is_smooth ? GAME_SMOOTH_SURFACE : GAME_CUBES_SURFACE};
}

// Writes the event's line, with its newline. Reading it back gives the same bits. False if a file
// cannot hold the event: a text that is empty, too long, has a control code or a damaged character,
// or is a name with a quote in it. A player's name and a screen's texts may hold any bytes.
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
