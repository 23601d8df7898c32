#include "game/replica/forms/inputs.h"

#include <float.h>
#include <stdio.h>

enum { IS_HELD = 1, WAS_PRESSED = 2, HAS_AXIS = 4, FLAG_BITS = 3 };
#define MOST_AXIS 1e6
#define AXIS_STEPS 1000 // Decimal, so that what a person writes in an input file stays exact.

// Controls that the engine knows. Rules multiply a stick's axes by a speed, and trust them.
static const struct {
    const char *name;
    double most;
    bool is_relative;
} KNOWN[] = {{"Horizontal", 1, false},     {"Vertical", 1, false},   {"Mouse X", MOST_AXIS, true},
             {"Mouse Y", MOST_AXIS, true}, {"Pointer X", 16, false}, {"Pointer Y", 16, false},
             {"Use", MOST_AXIS, false}};
enum { KNOWN_COUNT = CORE_COUNT(KNOWN) };

static int find_known(const GdlString *name) {
    int index = 0;
    while (index < KNOWN_COUNT && strcmp(KNOWN[index].name, name->text) != 0) index++;
    return index;
}

bool game_axis_is_relative(const GdlString *name) {
    const int index = find_known(name);
    return index < KNOWN_COUNT && KNOWN[index].is_relative;
}

static double held_axis(const GdlString *name, double axis) {
    const int index = find_known(name);
    return index < KNOWN_COUNT ? core_clamp_real(axis, -KNOWN[index].most, KNOWN[index].most)
                               : axis;
}

static bool is_recordable(const GameInputEvent *event) {
    char line[GAME_INPUT_LINE_BYTES];
    return game_input_format(event, line);
}

static bool is_name_sound(const char *name) {
    return is_recordable(&(GameInputEvent){.kind = GAME_INPUT_PRESS, .text = name});
}

// From 1 among those, and then those that the game reads. 0 if it must be spelt out.
static int number_of(const GdlProgram *program, const GdlString *name) {
    const int index = find_known(name);
    if (index < KNOWN_COUNT) return 1 + index;
    for (int i = 0; i < program->reading_count; i++)
        if (strcmp(program->readings[i].start, name->text) == 0) return 1 + KNOWN_COUNT + i;
    return 0;
}

void game_write_frame(GameArchive *scratch, const GamePlayer *player, int64_t screen_orders,
                      GameFrame *frame) {
    scratch->at = 0;
    game_put_number(scratch, screen_orders % GAME_SCREEN_ORDER_CYCLE);
    for (int i = 0, count = 0; i < player->control_count && count < GAME_MAX_FRAME_CONTROLS; i++) {
        const GameControl *control = &player->controls[i];
        const int number = number_of(scratch->game->machine.program, control->name);
        const int flags = control->is_held * IS_HELD + control->was_pressed * WAS_PRESSED +
                          (control->axis != 0) * HAS_AXIS;
        const size_t start = scratch->at;
        if (!flags || !is_name_sound(control->name->text)) continue;
        game_put_number(scratch, (int64_t)number << FLAG_BITS | flags);
        if (!number) game_archive_name(scratch, control->name->text);
        if (flags & HAS_AXIS) game_archive_rounded(scratch, control->axis, AXIS_STEPS, MOST_AXIS);
        if (scratch->at > GAME_MAX_FRAME_BYTES)
            scratch->at = start;
        else
            count++;
    }
    frame->size = (uint8_t)scratch->at;
    if (frame->size) memcpy(frame->bytes, scratch->output, frame->size);
}

static GdlString *read_name(GameArchive *archive, int64_t number) {
    GdlMachine *machine = &archive->game->machine;
    if (number) {
        const char *text = number <= KNOWN_COUNT
                               ? KNOWN[number - 1].name
                               : machine->program->readings[number - 1 - KNOWN_COUNT].start;
        GdlString *name = gdl_heap_permanent(&machine->heap, text);
        game_archive_require(archive, text[0], "a control has no name");
        return game_archive_has_memory(archive, name != NULL) ? name : NULL;
    }
    GdlString *name = game_archive_string(archive, NULL, false);
    game_archive_require(archive, name && is_name_sound(name->text),
                         "a control's name is not text");
    return name;
}

void game_read_frame(GameArchive *archive, GameControls *controls) {
    const int64_t names = 1 + KNOWN_COUNT + archive->game->machine.program->reading_count;
    controls->screen_orders = (int)game_take_number(archive, 0, GAME_SCREEN_ORDER_CYCLE - 1);
    controls->count = 0;
    while (game_unread(archive) && controls->count < GAME_MAX_FRAME_CONTROLS) {
        const int64_t head = game_take_number(archive, 0, (names << FLAG_BITS) - 1);
        GdlString *name = read_name(archive, head >> FLAG_BITS);
        const double axis =
            head & HAS_AXIS ? game_archive_rounded(archive, 0, AXIS_STEPS, MOST_AXIS) : 0;
        for (int i = 0; i < controls->count; i++)
            game_archive_require(archive, controls->at[i].name != name, "a control comes twice");
        if (archive->fault.status || !name) return;
        controls->at[controls->count++] =
            (GameControl){name, held_axis(name, axis), head & IS_HELD, head & WAS_PRESSED};
    }
}

bool game_is_order(const GameInputEvent *event) {
    return game_input_is_for_screen(event) ? game_screen_input_is_sound(event)
                                           : event->kind == GAME_INPUT_EDIT && is_recordable(event);
}

static void archive_event(GameArchive *archive, GameOrder *order) {
    GameInputEvent *event = &order->event;
    if (!archive->is_reading) {
        (void)snprintf(order->text, sizeof order->text, "%s", event->text);
        (void)snprintf(order->other, sizeof order->other, "%s", event->other ? event->other : "");
    }
    event->kind = (GameInputKind)game_archive_integer(archive, event->kind, 0, UINT8_MAX);
    game_archive_text(archive, order->text, sizeof order->text);
    game_archive_text(archive, order->other, sizeof order->other);
    event->value = game_archive_short_real(archive, event->value, DBL_MAX);
    event->text = order->text;
    event->other = order->other;
    game_archive_require(archive, game_is_order(event), "a guest may not send such input");
}

void game_archive_order(GameArchive *archive, GameOrder *order) {
    order->kind = (GameOrderKind)game_archive_integer(archive, order->kind, 0, GAME_ORDER_REFRESH);
    order->input = game_archive_counter(archive, order->input);
    if (order->kind == GAME_ORDER_EVENT) {
        archive_event(archive, order);
        return;
    }
    game_archive_cell_near_world(archive, &order->box.low, 0);
    game_archive_cell_near_world(archive, &order->box.high, 1);
}
