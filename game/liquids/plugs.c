#include "game/liquids/plugs.h"

#include "core/base/list.h"

#include <stdlib.h>

typedef struct {
    CoreCell *at;
    int count, capacity;
} Cells;

// Sources of one liquid that share faces.
typedef struct {
    int first, count; // In the survey's sources.
    int held;         // Those that nothing runs out of.
    bool is_lake;     // If so, only some of it was looked at.
} Body;

// Of what lies round one plug, which may be many cells.
typedef struct {
    GameBasin *basin;
    const GameCellSet *marks;
    GameCellSet seen_plugs, seen_sources, lakes;
    Cells plug, sources;
    struct {
        Body *at;
        int count, capacity;
    } bodies;
} Survey;

static bool visit(Cells *cells, GameCellSet *seen, CoreCell cell) {
    return game_cell_set_has(seen, cell) ||
           (game_cell_set_add(seen, game_leaf_of(cell)) && CORE_APPEND(*cells, cell));
}

static bool grow_body(Survey *survey, Body *body, CoreCell cell) {
    const GameBasinSpot spot = game_spot_at(survey->basin, cell);
    bool is_held = true;
    body->is_lake |= game_is_natural_liquid(survey->basin, spot) ||
                     game_cell_set_has(&survey->marks[GAME_POURED], cell);
    for (int face = 0; face < GAME_FACES; face++) {
        const GameFluid next = game_fluid_at(game_spot_beyond(survey->basin, spot, face));
        is_held &= face == GAME_ABOVE || !game_is_open(next);
        if (next.level != GAME_SOURCE || next.liquid != game_fluid_at(spot).liquid) continue;
        const CoreCell beyond = game_cell_beyond(cell, face);
        body->is_lake |= game_cell_set_has(&survey->lakes, beyond);
        if (!visit(&survey->sources, &survey->seen_sources, beyond)) return false;
    }
    body->held += is_held;
    body->count = survey->sources.count - body->first;
    body->is_lake |= body->count > GAME_MOST_CUT_OFF_CELLS;
    return true;
}

static bool add_cells(const Survey *survey, Body body, GameCellSet *set) {
    for (int i = body.first; i < body.first + body.count; i++)
        if (!game_cell_set_add(set, game_leaf_of(survey->sources.at[i]))) return false;
    return true;
}

static bool find_body(Survey *survey, CoreCell start) {
    const GameFluid fluid = game_fluid_at(game_spot_at(survey->basin, start));
    if (fluid.level != GAME_SOURCE || game_rules_of(&survey->basin->fluids, fluid)->flows == 0 ||
        game_cell_set_has(&survey->seen_sources, start))
        return true;
    Body body = {.first = survey->sources.count,
                 .is_lake = game_cell_set_has(&survey->lakes, start)};
    if (!visit(&survey->sources, &survey->seen_sources, start)) return false;
    for (int i = body.first; i < survey->sources.count && !body.is_lake; i++)
        if (!grow_body(survey, &body, survey->sources.at[i])) return false;
    return (!body.is_lake || add_cells(survey, body, &survey->lakes)) &&
           CORE_APPEND(survey->bodies, body);
}

static bool find_bodies(Survey *survey, CoreCell start) {
    survey->plug.count = survey->sources.count = survey->bodies.count = 0;
    game_cell_set_clear(&survey->seen_sources);
    if (!visit(&survey->plug, &survey->seen_plugs, start)) return false;
    for (int i = 0; i < survey->plug.count; i++)
        for (int face = 0; face < GAME_FACES; face++) {
            const CoreCell next = game_cell_beyond(survey->plug.at[i], face);
            if (!(game_cell_set_has(&survey->marks[GAME_PLUGGED], next)
                      ? visit(&survey->plug, &survey->seen_plugs, next)
                      : find_body(survey, next)))
                return false;
        }
    return true;
}

// A pool that was poured counts by the cells that it holds, so that springs in a row feed nothing.
static bool add_cut_off(const Survey *survey, GameCellSet *cut_off) {
    int supply = 0;
    for (int i = 0; i < survey->bodies.count; i++) {
        const Body body = survey->bodies.at[i];
        supply = core_max(supply, body.is_lake ? INT32_MAX : body.held);
    }
    for (int i = 0; i < survey->bodies.count; i++) {
        const Body body = survey->bodies.at[i];
        if (!body.is_lake && body.held < body.count && body.count < supply &&
            !add_cells(survey, body, cut_off))
            return false;
    }
    return true;
}

bool game_find_cut_off(GameBasin *basin, const GameCellSet *marks, GameCellSet *cut_off) {
    Survey survey = {.basin = basin, .marks = marks};
    const GameCellSet *plugs = &marks[GAME_PLUGGED];
    bool has_memory = true;
    for (int i = 0; i < plugs->count; i++)
        for (GameLeafCells left = plugs->leaves[i]; left.cells && has_memory;
             left.cells &= left.cells - 1)
            has_memory =
                game_cell_set_has(&survey.seen_plugs, game_first_cell(left)) ||
                (find_bodies(&survey, game_first_cell(left)) && add_cut_off(&survey, cut_off));
    game_cell_set_free(&survey.seen_plugs);
    game_cell_set_free(&survey.seen_sources);
    game_cell_set_free(&survey.lakes);
    free(survey.plug.at);
    free(survey.sources.at);
    free(survey.bodies.at);
    return has_memory;
}
