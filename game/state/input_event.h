// Input as data.
#ifndef GAME_STATE_INPUT_EVENT_H
#define GAME_STATE_INPUT_EVENT_H
#include <stdbool.h>
#include <stdint.h>

enum { GAME_MAX_INPUT_TEXT_BYTES = 255 }; // Of a name, an edit command or what is typed.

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

static inline bool game_input_has_text(const GameInputEvent *event) {
    return event->kind != GAME_INPUT_LEAVE && event->kind != GAME_INPUT_AWAY &&
           event->kind != GAME_INPUT_CLOSE;
}

static inline bool game_input_has_other(const GameInputEvent *event) {
    return event->kind == GAME_INPUT_ENTER || event->kind == GAME_INPUT_DRAG;
}

static inline bool game_input_has_amount(const GameInputEvent *event) {
    return event->kind >= GAME_INPUT_DRAG && event->kind <= GAME_INPUT_DROP;
}

bool game_is_stack_amount(double value);
// Has it the texts and the value that its kind needs, within their limits? Then a file can hold it.
bool game_screen_input_is_sound(const GameInputEvent *event);
#endif
