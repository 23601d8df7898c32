#include "game/replica/server/census.h"

#include "game/replica/forms/delta.h"
#include "game/state/stages.h"

#include <stdlib.h>

enum { ATTRIBUTE_ROUNDS = 10, SLEEPER_ROUNDS = 4 };

static void free_thing(GameThing *thing) {
    core_bytes_free(&thing->looks);
    core_bytes_free(&thing->looks_delta);
    core_bytes_free(&thing->attributes);
    free(thing);
}

void game_census_free(GameCensus *census) {
    GameThings *lists[] = {&census->objects, &census->clumps};
    for (size_t i = 0; i < CORE_COUNT(lists); i++) {
        for (int j = 0; j < lists[i]->count; j++) free_thing(lists[i]->at[j]);
        free((void *)lists[i]->at);
    }
    free((void *)census->by_slot.at);
    free(census->places.at);
    free(census->scratch.output);
    free(census->delta.output);
    *census = (GameCensus){0};
}

// Takes what has been written, unless it is too long.
static void update(GameCensus *census, CoreBytes *kept, int64_t *changed, size_t most) {
    const CoreBytes now = game_written(&census->scratch);
    census->scratch.at = 0;
    if (now.size > most || game_bytes_equal(*kept, now)) return;
    game_archive_has_memory(&census->scratch, game_keep_bytes(kept, now));
    *changed = census->round;
}

static void update_looks(GameCensus *census, GameThing *thing, GameObject *object) {
    game_write_looks(&census->scratch, object);
    const CoreBytes now = game_written(&census->scratch);
    if (thing->looks.size && now.size <= GAME_MAX_LOOKS_BYTES &&
        !game_bytes_equal(thing->looks, now)) {
        census->delta.at = 0;
        game_write_delta(&census->delta, thing->looks, now);
        game_archive_adopt(&census->scratch, &census->delta);
        game_archive_has_memory(&census->scratch,
                                game_keep_bytes(&thing->looks_delta, game_written(&census->delta)));
        thing->older_looks = thing->looks_changed;
    }
    update(census, &thing->looks, &thing->looks_changed, GAME_MAX_LOOKS_BYTES);
}

static void place(const GameCensus *census, GameThing *thing, GamePlacement placement) {
    thing->exact = placement;
    if (thing->moved &&
        !game_placement_differs(&thing->placement, &placement, thing->key, thing->is_wall))
        return;
    thing->placement = placement;
    thing->moved = census->round;
}

static void look_at_object(GameCensus *census, GameThing *thing, GameObject *object) {
    const int64_t turn = thing->moved ? census->round + thing->key : 0;
    thing->level = object->level;
    thing->is_wall = object->body.is_static && !object->body.is_ghost;
    place(census, thing,
          (GamePlacement){object->position, {game_wrap_degrees(object->yaw), object->pitch}});
    if (object->is_awake || turn % SLEEPER_ROUNDS == 0) update_looks(census, thing, object);
    if (turn % ATTRIBUTE_ROUNDS == 0) {
        game_write_public_attributes(&census->scratch, object);
        update(census, &thing->attributes, &thing->attributes_changed, GAME_MAX_ATTRIBUTE_BYTES);
    }
}

static GameThing *add_thing(GameCensus *census, GameThings *things, GameThing thing) {
    GameThing *added = malloc(sizeof *added);
    if (added && CORE_APPEND(*things, added)) {
        *added = thing;
        return added;
    }
    free(added);
    game_archive_has_memory(&census->scratch, false);
    return NULL;
}

GameThing *game_census_find(GameCensus *census, Game *game, GameId id) {
    GameObject *object = game_find(game, id);
    GameThings *by_slot = &census->by_slot;
    if (!object || object->level < 0) return NULL;
    while ((uint32_t)by_slot->count <= id.slot)
        if (!game_archive_has_memory(&census->scratch, CORE_APPEND(*by_slot, NULL))) return NULL;
    GameThing *thing = by_slot->at[id.slot];
    if (thing && thing->id.number == id.number) return thing;
    thing = by_slot->at[id.slot] =
        add_thing(census, &census->objects,
                  (GameThing){id.number, .is_player = game_is_player(object), .id = id});
    if (thing) look_at_object(census, thing, object);
    return thing;
}

static void look_at_objects(GameCensus *census, Game *game) {
    int kept = 0;
    for (int i = 0; i < census->objects.count; i++) {
        GameThing *thing = census->objects.at[i];
        GameObject *object = thing->is_gone ? NULL : game_find(game, thing->id);
        thing->is_gone = !object || object->level < 0 || thing->watchers == 0;
        if (object && !thing->is_gone) look_at_object(census, thing, object);
        if (thing->is_gone && census->by_slot.at[thing->id.slot] == thing)
            census->by_slot.at[thing->id.slot] = NULL;
        if (thing->watchers)
            census->objects.at[kept++] = thing;
        else
            free_thing(thing);
    }
    census->objects.count = kept;
}

// Clumps mostly keep their order, so the search starts after the last that was found.
static GameThing *find_clump(const GameCensus *census, const GameClump *clump, int known,
                             int *next) {
    for (int tries = 0; tries < known; tries++) {
        GameThing *thing = census->clumps.at[(*next)++ % known];
        if (thing->model == clump->model.cells && thing->age <= clump->age &&
            thing->cell_count == clump->cell_count)
            return thing;
    }
    return NULL;
}

static void look_at_clump(GameCensus *census, GameThing *thing, const GameClump *clump) {
    GamePlacement placement = {
        .position = core_vec3_add(core_cell_corner(clump->home), clump->pose.position)};
    memcpy(placement.turn, clump->pose.turn, sizeof placement.turn);
    place(census, thing, placement);
    thing->age = clump->age;
    thing->is_gone = false;
}

static void look_at_clumps(GameCensus *census, const Game *game, GameMaterials *materials) {
    GameThings *things = &census->clumps;
    const int known = things->count;
    int next = 0, kept = 0;
    for (int i = 0; i < known; i++) things->at[i]->is_gone = true;
    for (int level = -1; (level = game_next_live_level(game, level)) >= 0;) {
        const GameClumps *clumps = &game->levels[level].rubble.clumps;
        for (int i = 0; i < clumps->count; i++) {
            const GameClump *clump = &clumps->at[i];
            GameThing *thing = find_clump(census, clump, known, &next);
            if (!thing) {
                thing =
                    add_thing(census, things,
                              (GameThing){--census->last_clump, level, .model = clump->model.cells,
                                          .cell_count = clump->cell_count});
                if (!thing) return;
                game_write_clump(&census->scratch, materials, clump);
                update(census, &thing->looks, &thing->looks_changed, GAME_MAX_LOOKS_BYTES);
            }
            look_at_clump(census, thing, clump);
        }
    }
    for (int i = 0; i < things->count; i++) {
        GameThing *thing = things->at[i];
        if (thing->is_gone) thing->model = NULL;
        if (thing->is_gone && thing->watchers == 0)
            free_thing(thing);
        else
            things->at[kept++] = thing;
    }
    things->count = kept;
}

static void list_places(GameCensus *census, const Game *game, bool is_thorough) {
    const GameObjects *objects = &game->roster.objects;
    int first_new = objects->count;
    while (first_new > 0 && objects->at[first_new - 1]->id.number > census->last_number)
        first_new--;
    census->last_number = game->roster.last_number;
    if (is_thorough) census->places.count = 0;
    census->first_newcomer = census->places.count;
    for (int i = is_thorough ? 0 : first_new; i < objects->count; i++) {
        const GameObject *object = objects->at[i];
        const GameWhereabouts place = {object->id, object->level, game_is_player(object),
                                       object->position};
        if (object->level >= 0)
            game_archive_has_memory(&census->scratch, CORE_APPEND(census->places, place));
        if (i < first_new) census->first_newcomer = census->places.count;
    }
}

bool game_census_take(GameCensus *census, Game *game, GameMaterials *materials, bool is_thorough) {
    census->scratch.game = game;
    is_thorough |= census->round++ % GAME_REVIEW_ROUNDS == 0;
    look_at_objects(census, game);
    look_at_clumps(census, game, materials);
    list_places(census, game, is_thorough);
    return !census->scratch.fault.status;
}
