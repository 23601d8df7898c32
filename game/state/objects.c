// The lives of objects, and the lists that hold them.
#include "game/state/state.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

bool game_make_poses(GameObject *object, int least) {
    object->pose_count = core_max(game_syntax_of(object)->part_count + 1, least);
    object->poses = calloc((size_t)object->pose_count, sizeof *object->poses);
    return object->poses != NULL;
}

static bool create_mind(Game *game, GdlMind *mind, const GdlRoutine *routine) {
    if (game->roster.mind_bytes + gdl_mind_bytes(routine) > GAME_MAX_SCRIPT_BYTES) {
        gdl_machine_stop(&game->machine, "the objects' trees need more than %d MB for their state",
                         GAME_MAX_SCRIPT_BYTES >> 20);
        return false;
    }
    if (!game_has_memory(game, gdl_mind_create(mind, routine))) return false;
    game->roster.mind_bytes += gdl_mind_bytes(routine);
    return true;
}

GdlMind *game_reaction(Game *game, GameObject *object, const GdlRoutine *routine) {
    for (int i = 0; i < object->reaction_count; i++)
        if (object->reactions[i].routine == routine) return &object->reactions[i];
    size_t count = (size_t)object->reaction_count;
    GdlMind *reactions = realloc(object->reactions, (count + 1) * sizeof *reactions);
    if (!game_has_memory(game, reactions != NULL)) return NULL;
    object->reactions = reactions;
    if (!create_mind(game, &reactions[count], routine)) return NULL;
    return &reactions[object->reaction_count++];
}

static void free_mind(Game *game, GdlMind *mind) {
    if (mind->routine) game->roster.mind_bytes -= gdl_mind_bytes(mind->routine);
    gdl_mind_free(mind);
}

void game_free_components(Game *game, GameObject *object) {
    free_mind(game, &object->mind);
    for (int i = 0; i < object->reaction_count; i++) free_mind(game, &object->reactions[i]);
    free(object->reactions);
    free(object->attributes.at);
    free(object->poses);
    free(object->fixture);
    if (!object->shelved) return;
    for (int i = 0; i < object->shelved->count; i++) core_bytes_free(&object->shelved->at[i].bytes);
    free(object->shelved->at);
    free(object->shelved);
}

static void visit_locals(const GdlMind *mind, void (*visit)(void *, GdlDatum), void *context) {
    for (int i = 0; mind->routine && i < mind->routine->local_count; i++)
        visit(context, mind->locals[i]);
}

void game_visit_values(const GameObject *object, void (*visit)(void *context, GdlDatum value),
                       void *context) {
    for (int i = 0; i < object->attributes.count; i++) {
        visit(context, gdl_string(object->attributes.at[i].name));
        visit(context, object->attributes.at[i].value);
    }
    visit_locals(&object->mind, visit, context);
    for (int i = 0; i < object->reaction_count; i++)
        visit_locals(&object->reactions[i], visit, context);
}

static int compare_numbers(const void *a, const void *b) {
    uint32_t first = (*(GameObject *const *)a)->id.number;
    uint32_t second = (*(GameObject *const *)b)->id.number;
    return (first > second) - (first < second);
}

GameObject *game_find_by_number(const Game *game, uint32_t number) {
    int low = 0, high = game->roster.objects.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        GameObject *object = game->roster.objects.at[middle];
        if (object->id.number == number) return object;
        if (object->id.number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

// The index of those that are awake knows them by their order.
void game_sort_objects(Game *game) {
    qsort((void *)game->roster.objects.at, (size_t)game->roster.objects.count, sizeof(GameObject *),
          compare_numbers);
    for (int i = 0; i < game->roster.objects.count; i++)
        game->roster.objects.at[i]->order = (uint32_t)i;
    game->registers.awake.is_fresh = game->registers.sleepers.is_fresh = false;
    game->registers.are_fixtures_fresh = game->roster.leftovers.is_fresh = false;
    game->roster.has_changed = true;
}

// Every list gets room for every object now, so that game_settle cannot fail.
static bool make_room(Game *game) {
    GameObjects *lists[] = {&game->roster.objects, &game->roster.by_slot, &game->roster.placed,
                            &game->roster.awake};
    int count = game->roster.by_slot.count + 1;
    for (size_t i = 0; i < CORE_COUNT(lists); i++)
        if (!CORE_RESERVE(lists[i]->at, lists[i]->capacity, count)) return false;
    return CORE_RESERVE(game->roster.free_slots.at, game->roster.free_slots.capacity, count);
}

static bool create_own_mind(Game *game, GameObject *object) {
    const GdlDefinition *tree = game_syntax_of(object)->tree.target;
    return !tree || create_mind(game, &object->mind, tree->routine);
}

GameObject *game_add_object(Game *game, const GameKind *kind, uint32_t number) {
    GameObject *object = make_room(game) ? calloc(1, sizeof *object) : NULL;
    if (!game_has_memory(game, object != NULL)) return NULL;
    uint32_t slot = game->roster.free_slots.count
                        ? game->roster.free_slots.at[--game->roster.free_slots.count]
                        : (uint32_t)game->roster.by_slot.count++;
    *object = (GameObject){{slot, number},
                           kind,
                           GAME_CARRIED,
                           (uint32_t)game->roster.objects.count,
                           .body = kind->body};
    game->roster.by_slot.at[slot] = game->roster.objects.at[game->roster.objects.count++] = object;
    if (game_is_player(object)) {
        object->player = game_player_of_object(game, number);
        assert(object->player && !object->player->object);
        object->player->object = object;
    }
    return create_own_mind(game, object) ? object : NULL;
}

void game_warn_of_crowd(Game *game, GdlPlace place, int limit, const char *what) {
    if (game->roster.has_warned_of_crowd) return;
    game->roster.has_warned_of_crowd = true;
    char summary[128];
    (void)snprintf(summary, sizeof summary, "too many objects: no more spawn while %d are %s",
                   limit, what);
    CoreError message;
    gdl_game_explain(game->options.definition, place, "warning", summary, &message);
    game_warn(game, message.message);
}

static bool has_room_for(Game *game, const GameKind *kind) {
    const int most_awake = game_limit_for_players(game, GAME_MAX_AWAKE);
    bool is_awake_full = game->roster.awake.count >= most_awake;
    if (!is_awake_full && game->roster.objects.count < GAME_MAX_OBJECTS &&
        game->roster.last_number < UINT32_MAX)
        return true;
    game_warn_of_crowd(
        game, game->minds.thinker ? game->machine.node->syntax->place : kind->definition->place,
        is_awake_full ? most_awake : GAME_MAX_OBJECTS, is_awake_full ? "awake" : "in memory");
    return false;
}

static GameObject *spawn(Game *game, const GameKind *kind, uint32_t number, int level,
                         CoreVec3 position, GdlDatum sender, GdlDatum value) {
    GameObject *object = game_add_object(game, kind, number);
    if (!object || !game_add_attributes(game, object, &kind->attributes)) return NULL;
    game_place(object, position);
    object->level = level;
    object->is_awake = true;
    game->roster.awake.at[game->roster.awake.count++] = object;
    if (level != GAME_CARRIED) {
        game->roster.placed.at[game->roster.placed.count++] = object;
        game_register_newcomer(game, object);
        game->view.are_lights_fresh &= object->light_range == 0;
    }
    // It is awake, so it brings its share of this tick's budget.
    if (game->minds.thinker) game->machine.steps_left += GAME_STEPS_PER_OBJECT;
    game_credit_player(game, object);
    game_send_event(game, (GameEvent){game_datum_of(object), sender, value,
                                      game->catalog.engine_handlers[GDL_EVENT_SPAWNED],
                                      .prompting = game_prompting(game)});
    return object;
}

GameObject *game_spawn(Game *game, const GameKind *kind, int level, CoreVec3 position,
                       GdlDatum sender, GdlDatum value) {
    if (!has_room_for(game, kind)) return NULL;
    return spawn(game, kind, ++game->roster.last_number, level, position, sender, value);
}

GameObject *game_spawn_body(Game *game, GamePlayer *player) {
    if (!has_room_for(game, game->catalog.player_kind)) return NULL;
    if (!player->object_number) player->object_number = ++game->roster.last_number;
    return spawn(game, game->catalog.player_kind, player->object_number,
                 player->is_away ? GAME_AWAY : core_max(player->level, 0), core_vec3(0, 0, 0),
                 gdl_none(), gdl_none());
}

bool game_renew_body(Game *game, GameObject *body) {
    const GameKind *kind = body->kind;
    game_free_components(game, body);
    *body = (GameObject){body->id,
                         kind,
                         body->level,
                         body->order,
                         .is_awake = true,
                         .body = kind->body,
                         .player = body->player};
    if (!create_own_mind(game, body) || !game_add_attributes(game, body, &kind->attributes))
        return false;
    game_send_engine_event(game, body, GDL_EVENT_SPAWNED, gdl_none(), gdl_none());
    return true;
}

void game_remove(Game *game, GameObject *object) {
    if (object->level == GAME_CARRIED) game_empty_slot_of(object);
    object->is_removed = game->roster.has_changed = true;
}

static void list_object(Game *game, GameObject *object) {
    const bool is_placed = object->level == game->level;
    const GamePlayer *holder = object->level == GAME_CARRIED ? object->player : NULL;
    if (is_placed) game->roster.placed.at[game->roster.placed.count++] = object;
    if (holder ? holder->level == game->level && !holder->is_away : is_placed && object->is_awake)
        game->roster.awake.at[game->roster.awake.count++] = object;
}

static void forget_searches(Game *game) {
    GameRegisters *registers = &game->registers;
    registers->awake.is_fresh = registers->are_obstacles_fresh = registers->are_gateways_fresh =
        false;
    registers->are_bodies_fresh = game->view.shade.is_fresh = false;
}

// Their index outlasts all other changes, which in a busy game come in every tick.
static void note_sleep(Game *game, GameObject *object) {
    const bool is_sleeper = !object->is_awake && !object->is_removed;
    game->registers.sleepers.is_fresh &= is_sleeper == object->was_sleeper;
    object->was_sleeper = is_sleeper;
}

void game_list_objects(Game *game) {
    forget_searches(game);
    game->registers.sleepers.is_fresh = game->registers.are_fixtures_fresh = false;
    game->view.are_lights_fresh = false;
    game->roster.placed.count = game->roster.awake.count = 0;
    for (int i = 0; i < game->roster.objects.count; i++)
        if (!game->roster.objects.at[i]->is_removed) list_object(game, game->roster.objects.at[i]);
}

void game_settle(Game *game) {
    forget_searches(game);
    if (!game->roster.has_changed) return;
    game->roster.has_changed = game->registers.are_fixtures_fresh = false;
    int count = game->roster.objects.count;
    game->roster.objects.count = game->roster.placed.count = game->roster.awake.count = 0;
    for (int i = 0; i < count; i++) {
        GameObject *object = game->roster.objects.at[i];
        note_sleep(game, object);
        if (object->is_removed) {
            game->roster.by_slot.at[object->id.slot] = NULL;
            game->roster.free_slots.at[game->roster.free_slots.count++] = object->id.slot;
            game_free_components(game, object);
            free(object);
            continue;
        }
        object->order = (uint32_t)game->roster.objects.count;
        game->roster.objects.at[game->roster.objects.count++] = object;
        list_object(game, object);
    }
}

void game_free_roster(Game *game) {
    GameRoster *roster = &game->roster;
    for (int i = 0; i < roster->objects.count; i++) {
        game_free_components(game, roster->objects.at[i]);
        free(roster->objects.at[i]);
    }
    free((void *)roster->objects.at);
    free((void *)roster->by_slot.at);
    free((void *)roster->placed.at);
    free((void *)roster->awake.at);
    free(roster->free_slots.at);
    free(roster->leftovers.at);
}
