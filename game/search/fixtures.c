// Finds the fixture that owns a cell, is aimed at, or stands in a walker's way.
#include "game/search/fixtures.h"
#include "game/search/reach.h"

#define ARMS_REACH 0.7

enum { FIXTURES_PER_STEP = 4, ROUTE_REACH = 96, KNOCK_TICKS = 30 };

const GameObjects *game_fixtures(Game *game) {
    if (game->registers.are_fixtures_fresh) return &game->registers.fixtures;
    game->registers.fixtures.count = 0;
    for (int i = 0; i < game->roster.placed.count; i++) {
        GameObject *object = game->roster.placed.at[i];
        if (!object->fixture) continue;
        object->fixture->checked = 0; // The count may be another level's.
        game_has_memory(game, CORE_APPEND(game->registers.fixtures, object));
    }
    game->registers.are_fixtures_fresh = true;
    return &game->registers.fixtures;
}

static const GameObjects *search_fixtures(Game *game) {
    const GameObjects *fixtures = game_fixtures(game);
    gdl_machine_spend(&game->machine, fixtures->count / FIXTURES_PER_STEP);
    return fixtures;
}

typedef struct {
    CoreCell cell;
    GameId *owner;
} Claim;

static bool is_owner(const void *context, const GameObject *object) {
    const Claim *claim = context;
    if (!object->fixture || !game_fixture_owns(object->fixture, claim->cell)) return false;
    *claim->owner = object->id;
    return true;
}

// A fixture's box is its body's, rounded to whole cells.
GameObject *game_owner_of(Game *game, CoreCell cell) {
    GameId owner;
    GameSearch search = {core_cell_centre(cell), 1, .accepts = is_owner,
                         .context = &(Claim){cell, &owner}};
    return game_any_reaching(game, search) ? game_find(game, owner) : NULL;
}

// Once in each phase of a tick, so that walkers pay nothing for other fixtures.
static const GameObjects *search_gateways(Game *game) {
    if (!game->registers.are_gateways_fresh) {
        const GameObjects *fixtures = search_fixtures(game);
        game->registers.gateways.count = 0;
        for (int i = 0; i < fixtures->count; i++)
            if (game_find_attribute(&fixtures->at[i]->attributes,
                                    game->catalog.words[GAME_WORD_PASSAGE]))
                game_has_memory(game, CORE_APPEND(game->registers.gateways, fixtures->at[i]));
        game->registers.are_gateways_fresh = true;
    }
    gdl_machine_spend(&game->machine, game->registers.gateways.count / FIXTURES_PER_STEP);
    return &game->registers.gateways;
}

GameObject *game_trace_open_fixtures(Game *game, GameRay ray) {
    const GameObjects *fixtures = search_fixtures(game);
    GameObject *first = NULL;
    GameHit hit;
    if (!(ray.range >= 0)) return NULL;
    if (game_trace_cells(game->terrain, &ray, GAME_SOLID, &hit)) ray.range = hit.distance;
    for (int i = 0; i < fixtures->count; i++) {
        GameObject *object = fixtures->at[i];
        GameBody turned = object->body, *body = &turned;
        if (!turned.is_static && fabs(round(object->yaw / 90)) == 1)
            turned.size = core_vec3(turned.size.z, turned.size.y, turned.size.x);
        if (game_is_cells(object) || !object->is_aimable || !game_is_placed(game, object) ||
            !game_trace_bodies((GameBodies){&body, 1}, NULL, &ray, &hit))
            continue;
        first = object;
        ray.range = hit.distance;
    }
    return first;
}

// "Passage" is true, or names the attribute that a walker must have.
static bool lets_through(const Game *game, const GameObject *object, const GameObject *walker) {
    if (!game_is_cells(object) || !game_is_placed(game, object)) return false;
    for (int axis = 0; axis < 3; axis++)
        if (fabs(object->position.at[axis] - walker->position.at[axis]) > ROUTE_REACH) return false;
    GdlDatum passage = game_attribute(game, object, game->catalog.words[GAME_WORD_PASSAGE]);
    if (passage.type == GDL_TYPE_STRING) passage = game_attribute(game, walker, passage.string);
    return gdl_is_true(&passage);
}

GamePassages game_passages_for(Game *game, const GameObject *walker) {
    const GameObjects *fixtures = search_gateways(game);
    game->registers.passages.count = 0;
    for (int i = 0; i < fixtures->count; i++)
        if (lets_through(game, fixtures->at[i], walker))
            game_has_memory(game,
                            CORE_APPEND(game->registers.passages, fixtures->at[i]->fixture->box));
    return (GamePassages){game->registers.passages.at, game->registers.passages.count};
}

// Walkers that arrive together use it once, so that the second does not undo the first.
void game_use_passage_ahead(Game *game, const GameObject *walker, CoreVec3 walk) {
    GameBody ahead = walker->body;
    ahead.position =
        core_vec3_add(ahead.position, core_vec3_scale(core_vec3_normalize(walk), ARMS_REACH));
    CoreBox cells = game_body_cells(&ahead);
    const GameObjects *fixtures = search_gateways(game);
    for (int i = 0; i < fixtures->count; i++) {
        GameObject *object = fixtures->at[i];
        if (!core_box_overlaps(cells, object->fixture->box) ||
            game->machine.tick < object->fixture->next_use || !lets_through(game, object, walker))
            continue;
        object->fixture->next_use = game->machine.tick + KNOCK_TICKS;
        game_send_engine_event(game, object, GDL_EVENT_USED, game_datum_of(walker), gdl_none());
    }
}
