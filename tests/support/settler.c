#include "tests/support/settler.h"

#include "game/inspect.h"
#include "game/stacks/stacks.h"
#include "tests/support/testing.h"

enum { HOTBAR = 9, DIG_SECONDS = 10 };

void test_give_up(const TestBot *bot, const char *what, const char *which) {
    engine_game_end_recording(bot->session, &(CoreError){0});
    fail_msg("at tick %ld, the bot cannot %s %s", (long)game_ticks(bot->game), what, which);
}

bool test_cell_holds(const TestBot *bot, CoreCell cell, const char *names) {
    char name[CORE_MAX_NAME_BYTES], spaced[CORE_MAX_NAME_BYTES + 2];
    game_name_material(bot->game, game_terrain_material(bot->game->terrain, cell), name);
    (void)snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(names, spaced) != NULL;
}

CoreVec3 test_way_to(const TestBot *bot, CoreVec3 target) {
    const CoreVec3 here = test_bot_self(bot).position;
    return core_vec3(target.x - here.x, 0, target.z - here.z);
}

double test_level_number(const TestBot *bot, const char *attribute) {
    const GameAttributes own = game_level_attributes(bot->game);
    for (int i = 0; i < own.count; i++) {
        const GdlDatum *value = &own.at[i].value;
        if (strcmp(own.at[i].name->text, attribute) == 0)
            return value->type == GDL_TYPE_BOOL ? value->truth : gdl_number_or(value, NAN);
    }
    return NAN;
}

static int slot_of(const TestBot *bot, const char *kind, int *count) {
    GameStacks stacks;
    game_read_stacks(bot->game, game_datum_of(game_find(bot->game, game_player(bot->game, 0))),
                     &stacks);
    int slot = -1;
    *count = 0;
    for (int i = stacks.count - 1; i >= 0; i--) {
        if (!stacks.at[i].kind || strcmp(stacks.at[i].kind->text, kind) != 0) continue;
        slot = i;
        *count += stacks.at[i].count;
    }
    return slot;
}

int test_stock(const TestBot *bot, const char *kind) {
    int count;
    slot_of(bot, kind, &count);
    return count;
}

void test_look_at(TestBot *bot, CoreVec3 target) {
    // A screen that has opened would keep it from turning.
    for (int tick = 0; tick < GAME_TICKS_PER_SECOND && !test_bot_turn_to(bot, target, 12); tick++) {
    }
}

void test_press(TestBot *bot, const char *button) {
    test_bot_tap(bot, button);
    test_bot_wait(bot, 0.3);
}

bool test_dig(TestBot *bot, CoreCell cell, double height) {
    for (int tick = 0; !test_cell_holds(bot, cell, " Air "); tick++) {
        if (tick > DIG_SECONDS * GAME_TICKS_PER_SECOND) break;
        if (tick % GAME_TICKS_PER_SECOND == 0) // It may have dug the ground from under itself.
            test_look_at(bot, core_vec3(cell.x + 0.5, cell.y + height, cell.z + 0.5));
        test_bot_hold(bot, "Fire", true);
        test_bot_run(bot, 1);
    }
    test_bot_hold(bot, "Fire", false);
    test_bot_wait(bot, 0.25);
    return test_cell_holds(bot, cell, " Air ");
}

void test_work_screen(TestBot *bot, GameInputKind kind, const char *text, const char *other) {
    const GameInputEvent event = {.kind = kind, .text = text, .other = other};
    CoreError error;
    if (!game_check_screen_input(bot->game, &event, &error) ||
        !engine_game_send(bot->session, &event, &error))
        test_give_up(bot, "work a screen:", error.message);
    test_bot_wait(bot, 0.4);
}

void test_drag_kind(TestBot *bot, const char *kind, const char *to) {
    int count;
    char from[32];
    const int slot = slot_of(bot, kind, &count);
    if (slot < 0) test_give_up(bot, "use its", kind);
    (void)snprintf(from, sizeof from, "Player:%d", slot);
    test_work_screen(bot, GAME_INPUT_DRAG, from, to);
}

void test_take_in_hand(TestBot *bot, const char *kind, int spare) {
    int count, slot = slot_of(bot, kind, &count);
    if (slot < 0 || slot >= HOTBAR) {
        test_press(bot, "Inventory");
        char to[32];
        (void)snprintf(to, sizeof to, "Player:%d", spare);
        test_drag_kind(bot, kind, to);
        test_press(bot, "Inventory");
        slot = spare;
    }
    if (test_bot_own(bot, "Hand") != slot) test_press(bot, (char[]){(char)('1' + slot), '\0'});
}

void test_craft(TestBot *bot, const char *recipe, int times) {
    char choice[64];
    (void)snprintf(choice, sizeof choice, "Choose %s", recipe);
    test_press(bot, "Inventory");
    test_work_screen(bot, GAME_INPUT_CLICK, choice, NULL);
    while (times-- > 0) test_work_screen(bot, GAME_INPUT_CLICK, "Craft", NULL);
    test_press(bot, "Inventory");
}

void test_apply_at(TestBot *bot, const char *kind, CoreVec3 target) {
    test_take_in_hand(bot, kind, HOTBAR - 1);
    test_look_at(bot, target);
    test_press(bot, "Build");
}
