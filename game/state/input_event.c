#include "game/state/input_event.h"

#include <math.h>
#include <string.h>

static bool fits(const char *text, bool may_be_empty) {
    return text && (text[0] || may_be_empty) && strlen(text) <= GAME_MAX_INPUT_TEXT_BYTES;
}

bool game_is_stack_amount(double value) {
    return value >= GAME_HALF_STACK && value <= INT32_MAX && value == floor(value);
}

bool game_screen_input_is_sound(const GameInputEvent *event) {
    return (!game_input_has_text(event) || fits(event->text, false)) &&
           (!game_input_has_other(event) || fits(event->other, event->kind == GAME_INPUT_ENTER)) &&
           (!game_input_has_amount(event) || game_is_stack_amount(event->value)) &&
           (event->kind != GAME_INPUT_SLIDE || isfinite(event->value));
}
