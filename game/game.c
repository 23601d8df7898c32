// Starting a game, and the order of a tick.
#include "game/game.h"
#include "core/base/suggest.h"
#include "game/calls/table.h"
#include "game/effects/effects.h"
#include "game/hud/display.h"
#include "game/mistakes.h"
#include "game/records/records.h"
#include "game/restart.h"
#include "game/save/save.h"
#include "game/screens/input.h"
#include "game/screens/opening.h"
#include "game/search/fixtures.h"
#include "game/state/stages.h"
#include "game/systems/cells.h"
#include "game/systems/liquids.h"
#include "game/systems/matter.h"
#include "game/systems/travel.h"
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
    game->machine.steps_left = game_limit_for_players(game, GAME_STEPS_PER_TICK) +
                               (int64_t)game->roster.awake.count * GAME_STEPS_PER_OBJECT;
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

static int level_to_start_in(const Game *game) {
    const GdlLevel *wanted = game->options.level;
    if (!wanted && game_main_level(game) < 0) wanted = game->options.other_level;
    for (int i = 0; i < game->level_count; i++)
        if (game->levels[i].definition == wanted) return i;
    return core_max(game_main_level(game), 0);
}

static bool must_enter(const Game *game, const GamePlayer *player, bool do_all_move) {
    return !player->is_away && (do_all_move || player->level < 0 || game_lacks_body(game, player));
}

static bool has_one_who_goes_on(const Game *game, int level, bool do_all_move) {
    for (int i = 0; i < game->everyone.count; i++) {
        const GamePlayer *player = game->everyone.at[i];
        if (player->level == level && !player->is_away && !must_enter(game, player, do_all_move))
            return true;
    }
    return false;
}

static bool resume_level(Game *game, int level) {
    if (game_take_up_level(game, level)) game_resume_population(game);
    return !game->machine.is_stopped;
}

// The one at hand comes first, or it would be taken for one that has been left.
static bool resume_levels(Game *game, bool do_all_move) {
    const int first = game->level;
    if (has_one_who_goes_on(game, first, do_all_move) && !resume_level(game, first)) return false;
    for (int i = 0; i < game->level_count; i++)
        if (i != first && has_one_who_goes_on(game, i, do_all_move) && !resume_level(game, i))
            return false;
    return true;
}

// A `Level.Load` that was waiting when the game was saved waits on, until the next tick.
static void bring_in_players(Game *game, int level, bool do_all_move) {
    GamePlayer *entering[GAME_MAX_PLAYERS];
    int count = 0;
    for (int i = 0; i < game->everyone.count; i++) {
        GamePlayer *player = game->everyone.at[i];
        if (!must_enter(game, player, do_all_move)) continue;
        player->next_level = do_all_move || player->level < 0 ? level : player->level;
        entering[count++] = player;
    }
    if (game_spawn_players(game)) game_move_players(game, entering, count);
}

// A saved game whose players and levels are still there goes on exactly as it was.
static void start(Game *game) {
    refill_budget(game);
    if (game->options.is_replica) {
        game_take_up_level(game, 0);
        return;
    }
    if (game->options.starts_over && !game_start_over(game)) return;
    for (int i = 0; i < game->level_count; i++)
        game_add_attributes(game, &game->levels[i].self, &game->levels[i].written);
    const int level = level_to_start_in(game);
    const bool is_elsewhere = level != game_main_level(game);
    if (game_player_count(game) > 0) {
        if (resume_levels(game, is_elsewhere)) bring_in_players(game, level, is_elsewhere);
    } else if (resume_level(game, level) && is_elsewhere) {
        game_announce_level(game);
    }
    if (!game->machine.is_stopped) game_close_empty_levels(game, game->level);
    deliver(game);
    game_watch(game, GAME_NO_PLAYER);
}

static Game *load(const GameOptions *options, CoreError *error) {
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    game->options = *options;
    game->level = -1;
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
    game_close_levels(game);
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

void game_watch(Game *game, int player) {
    const GamePlayer *found = game_find_player(game, player);
    game_turn_to(game, found ? found->level : game_main_level(game));
}

bool game_may_join(const Game *game, int player, const char *name, CoreError *error) {
    if (player < 0 || player >= GAME_MAX_PLAYERS)
        return core_fail(error, "players are numbered from 0 to %d", GAME_MAX_PLAYERS - 1);
    if (game_find_player(game, player) && !name[0])
        return core_fail(error, "player %d is already playing", player);
    return game_is_short_text(name, GAME_MAX_PLAYER_NAME_BYTES) ||
           core_fail(error, "a player's name is at most %d bytes of text, with no control code",
                     GAME_MAX_PLAYER_NAME_BYTES);
}

bool game_join_as(Game *game, int player, const char *name, CoreError *error) {
    if (!game_check(game, error) || !game_may_join(game, player, name, error)) return false;
    GamePlayer *present = game_find_player(game, player);
    if (present) game_name_player(present, name);
    if (present) return true;
    if (!game_has_room_for_player(game))
        return core_fail(error, "the game has too many objects for another player");
    const int watched = game->level;
    refill_budget(game);
    game_join(game, player, name);
    deliver(game);
    game_turn_to(game, watched);
    return game_check(game, error);
}

bool game_add_player(Game *game, int player, CoreError *error) {
    return game_join_as(game, player, "", error);
}

bool game_send_away(Game *game, int player, CoreError *error) {
    assert(game_find_player(game, player));
    if (!game_check(game, error)) return false;
    const int watched = game->level;
    refill_budget(game);
    game_close_screen(game, game_find_player(game, player));
    game_go_away(game, game_find_player(game, player));
    game_turn_to(game, watched);
    return game_check(game, error);
}

bool game_remove_player(Game *game, int player, CoreError *error) {
    assert(game_known_player(game, player));
    if (!(game_is_away(game, player) ? game_check(game, error)
                                     : game_send_away(game, player, error)))
        return false;
    game_forget_player(game, game_known_player(game, player));
    return game_check(game, error);
}

static void think(Game *game) {
    game_use_aimed_objects(game);
    game_think(game);
}

static void review(Game *game) {
    if (!game_is_level_deserted(game)) game_review_population(game, GAME_REVIEW_IN_TURN);
}

static void run_phase(Game *game, void (*phase)(Game *)) {
    if (game->machine.is_stopped) return;
    game->view.are_lights_fresh = game->view.shade.is_fresh = false;
    phase(game);
    deliver(game);
}

static void in_each_level(Game *game, void (*step)(Game *)) {
    for (int level = -1; (level = game_next_live_level(game, level)) >= 0;) {
        game_turn_to(game, level);
        step(game);
    }
}

static void forget_last_tick(Game *game) {
    game->matter.happening_count = 0;
    game_begin_effects(game);
}

static void play_level(Game *game) {
    static void (*const phases[])(Game *) = {game_tend_screens,
                                             think,
                                             game_move,
                                             game_crumble,
                                             game_check_fixtures,
                                             game_move_liquids,
                                             game_run_cells,
                                             game_advance_effects,
                                             review};
    if (game->machine.is_stopped) return;
    forget_last_tick(game);
    refill_budget(game);
    for (size_t i = 0; i < CORE_COUNT(phases); i++) run_phase(game, phases[i]);
}

static void finish_level(Game *game) {
    CoreError error;
    if (game->machine.is_stopped) return;
    game_finish_moves(game);
    game_end_input(game);
    game_turn_clock(game);
    game_tend_displays(game);
    game->machine.node = NULL;
    if (!svo_edits_check(game->ground.edits, &error)) game_fail(game, &error);
    game_current(game)->ticks++;
}

static void finish_tick(Game *game) {
    in_each_level(game, finish_level);
    game_collect_garbage(game);
    game->machine.node = NULL;
    game->machine.tick++;
}

static void play_paused(Game *game) {
    forget_last_tick(game);
    refill_budget(game);
    run_phase(game, game_tend_screens);
    game_end_input(game);
    game_collect_garbage(game);
    game_sound_outcome(game);
}

bool game_use_screen(Game *game, const GameInputEvent *event, CoreError *error) {
    assert(game_find_player(game, event->player));
    if (!game_check(game, error)) return false;
    if (game->outcome != GAME_UNDECIDED) return true;
    const int watched = game_turn_to_player(game, event->player);
    game_begin_effects(game);
    game->effects.has_begun = true;
    refill_budget(game);
    game_play_screen_input(game, game_find_player(game, event->player), event);
    deliver(game);
    game_sound_outcome(game);
    game_turn_to(game, watched);
    return game_check(game, error);
}

bool game_tick(Game *game, CoreError *error) {
    const int watched = game->level;
    if (game->outcome != GAME_UNDECIDED || game->machine.is_stopped || game_stands_still(game)) {
        in_each_level(game, forget_last_tick);
    } else if (game_is_paused(game)) {
        play_paused(game);
    } else {
        in_each_level(game, play_level);
        run_phase(game, game_travel);
        run_phase(game, finish_tick);
        if (game->outcome != GAME_UNDECIDED) in_each_level(game, game_sound_outcome);
    }
    game_turn_to(game, game_is_live(game, watched) ? watched : game_main_level(game));
    return game_check(game, error);
}
