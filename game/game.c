// Starting a game, and the order of a tick.
#include "game/game.h"
#include "core/base/suggest.h"
#include "game/calls/table.h"
#include "game/effects/effects.h"
#include "game/mistakes.h"
#include "game/records/records.h"
#include "game/restart.h"
#include "game/save/save.h"
#include "game/search/fixtures.h"
#include "game/systems/cells.h"
#include "game/systems/liquids.h"
#include "game/systems/matter.h"
#include "game/view/drawing.h"

#include <assert.h>
#include <stdlib.h>

_Static_assert((int)GAME_TICKS_PER_SECOND == (int)GDL_TICKS_PER_SECOND &&
                   (int)GAME_TICKS_PER_SECOND == (int)GAME_STEPS_PER_SECOND,
               "trees and physics keep the game's time");

static bool exists(void *context, uint64_t object) {
    return game_find(context, game_id_from_bits(object)) != NULL;
}

// A stop that no tree caused has no place.
bool game_check(const Game *game, CoreError *error) {
    const GdlMachine *machine = &game->machine;
    if (!machine->is_stopped) return true;
    if (machine->stop_place.line == 0 || machine->stop_cause.status != VXK_BAD_GAME)
        return core_fail_as(error, machine->stop_cause.status, "%s", machine->stop_cause.message);
    gdl_game_explain(game->options.definition, machine->stop_place, "error",
                     machine->stop_cause.message, error);
    return false;
}

static void refill_budget(Game *game) {
    game->machine.steps_left =
        GAME_STEPS_PER_TICK + (int64_t)game->roster.awake.count * GAME_STEPS_PER_OBJECT;
    game->machine.node = NULL;
    game->minds.delivered_events = 0;
}

static void deliver(Game *game) {
    game_deliver_events(game);
    game_settle(game);
}

static bool check_traced_kind(const Game *game, CoreError *error) {
    const char *wanted = game->options.traced_kind;
    if (!wanted || strcmp(wanted, "Level") == 0 ||
        gdl_game_find(game->options.definition, GDL_KIND_VOXEL, wanted))
        return true;
    CoreSuggestion suggestion = {.typed = wanted};
    core_suggestion_offer(&suggestion, "Level");
    for (int i = 0; i < game->catalog.kind_count; i++) {
        if (game->catalog.kinds[i].is_traced) return true;
        core_suggestion_offer(&suggestion, game->catalog.kinds[i].name->text);
    }
    const char *best = suggestion.best;
    return core_fail(error, "there is no kind of object named '%s' to trace%s%s%s", wanted,
                     best ? "; did you mean '" : "", best ? best : "", best ? "'?" : "");
}

static bool set_up(Game *game, CoreError *error) {
    const GdlGame *text = game->options.definition;
    if (gdl_game_level_count(text) == 0) return core_fail(error, "the game has no level to play");
    GdlHost host = {
        game,          game_calls,        exists,      game_name_object, game_trace_node,
        game_has_name, game_explain_name, game_warn_at};
    if (!gdl_machine_create(&game->machine, gdl_game_program(text), host) ||
        !game_create_motion(game) || !game_create_registers(game) || !game_list_player(game, 0) ||
        !game_read_catalog(game))
        return core_fail_out_of_memory(error);
    game->machine.seed = game->options.seed;
    return check_traced_kind(game, error);
}

// A saved game whose players and level are still there goes on exactly as it was.
static void start(Game *game) {
    refill_budget(game);
    if (game->options.starts_over && !game_start_over(game)) return;
    const GdlLevel *wanted = game->options.level;
    if (!wanted && game->level < 0) wanted = game->options.other_level;
    int level = core_max(game->level, 0);
    for (int i = 0; i < game->level_count; i++) {
        if (game->levels[i].definition == wanted) level = i;
        game_add_attributes(game, &game->levels[i].self, &game->levels[i].written);
    }
    bool needs_player = game_lacks_bodies(game);
    bool goes_on = level == game->level && !needs_player;
    game->level = level;
    if (goes_on && game_open_terrain(game, level))
        game_resume_population(game);
    else if (!goes_on && game_spawn_players(game))
        game_enter_level(game, level);
    deliver(game);
}

static Game *load(const GameOptions *options, CoreError *error) {
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    game->options = *options;
    game->level = game->next_level = -1;
    if (set_up(game, error) &&
        (!options->saved || game_load(game, options->saved, options->saved_size, error)))
        return game;
    game_destroy(game);
    return NULL;
}

Game *game_create(const GameOptions *options, CoreError *error) {
    Game *game = load(options, error);
    if (!game) return NULL;
    start(game);
    if (game_check(game, error) || (game->terrain && game->spawn_finder)) return game;
    game_destroy(game);
    return NULL;
}

bool game_migrate(const GameOptions *options, CoreBytes *saved, CoreError *error) {
    Game *game = load(options, error);
    bool is_saved = game && game_save(game, saved, error);
    game_destroy(game);
    return is_saved;
}

void game_destroy(Game *game) {
    if (!game) return;
    game_close_terrain(game);
    game_free_view(game);
    game_free_motion(game);
    game_free_minds(game);
    game_free_registers(game);
    game_free_records(game);
    game_free_roster(game);
    game_free_players(game);
    game_free_levels(game);
    game_free_catalog(game);
    gdl_machine_free(&game->machine);
    free(game);
}

bool game_add_player(Game *game, int player, CoreError *error) {
    if (!game_check(game, error)) return false;
    if (player < 0 || player >= GAME_MAX_PLAYERS)
        return core_fail(error, "players are numbered from 0 to %d", GAME_MAX_PLAYERS - 1);
    if (game_find_player(game, player))
        return core_fail(error, "player %d is already playing", player);
    if (!game_has_room_for_player(game))
        return core_fail(error, "the game has too many objects for another player");
    refill_budget(game);
    game_join(game, player);
    deliver(game);
    return game_check(game, error);
}

bool game_remove_player(Game *game, int player, CoreError *error) {
    assert(game_find_player(game, player));
    if (!game_check(game, error)) return false;
    game_leave(game, game_find_player(game, player));
    return game_check(game, error);
}

static void think(Game *game) {
    game_use_aimed_objects(game);
    game_think(game);
}

static void travel(Game *game) {
    if (game->next_level >= 0)
        game_enter_level(game, game->next_level);
    else
        game_review_population(game, false);
}

static void finish_tick(Game *game) {
    CoreError error;
    game_finish_moves(game);
    game_end_input(game);
    game_turn_clock(game);
    game_collect_garbage(game);
    game->machine.node = NULL;
    if (!svo_edits_check(game->ground.edits, &error)) game_fail(game, &error);
    game_current(game)->ticks++;
    game->machine.tick++;
}

bool game_tick(Game *game, CoreError *error) {
    static void (*const phases[])(Game *) = {think,
                                             game_move,
                                             game_crumble,
                                             game_check_fixtures,
                                             game_move_liquids,
                                             game_run_cells,
                                             game_advance_effects,
                                             travel,
                                             finish_tick};
    game->matter.happening_count = 0;
    game_begin_effects(game);
    if (game->outcome != GAME_UNDECIDED) return game_check(game, error);
    refill_budget(game);
    for (size_t i = 0; i < CORE_COUNT(phases) && !game->machine.is_stopped; i++) {
        game->view.are_lights_fresh = game->view.shade.is_fresh = false;
        phases[i](game);
        deliver(game);
    }
    game_sound_outcome(game);
    return game_check(game, error);
}
