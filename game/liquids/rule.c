#include "game/liquids/rule.h"

enum { SIDES = 4 };
// Liquid comes in by the first five, and leaves by the last five.
static const int faces[GAME_FACES] = {GAME_ABOVE, 0, 1, 4, 5, GAME_BELOW};

static inline GameFluid fluid_beyond(GameBasin *basin, GameBasinSpot spot, int face) {
    return game_fluid_at(game_spot_beyond(basin, spot, face));
}

static inline int flows_of(const GameBasin *basin, GameFluid fluid) {
    return fluid.liquid ? game_rules_of(&basin->fluids, fluid)->flows : 0;
}

static const GdlMeeting *find_meeting(GameBasin *basin, GameBasinSpot spot) {
    const GameFluid own = game_fluid_at(spot);
    const GdlLiquid *rules = game_rules_of(&basin->fluids, own);
    for (int i = 0; i < rules->meeting_count; i++) {
        const int other = basin->fluids.of_material.at[rules->meetings[i].other].liquid;
        for (int face = 0; face < GAME_FACES; face++)
            if (fluid_beyond(basin, spot, face).liquid == other) return &rules->meetings[i];
    }
    return NULL;
}

static bool is_hole(const GameCellSet *marks, GameBasinSpot spot) {
    const CoreCell cell = game_spot_cell(spot);
    return game_cell_set_has(&marks[GAME_OPENED], cell) ||
           game_cell_set_has(&marks[GAME_EMPTIED], cell);
}

// A source that has just been placed, or that liquid runs out of, is a spring and not a lake. If it
// filled holes, removing it would not stop its flow.
static bool is_standing(GameBasin *basin, const GameCellSet *marks, GameBasinSpot source) {
    if (game_cell_set_has(&marks[GAME_POURED], game_spot_cell(source))) return false;
    for (int i = 1; i < GAME_FACES; i++) {
        const GameBasinSpot next = game_spot_beyond(basin, source, faces[i]);
        if (game_is_open(game_fluid_at(next)) && !is_hole(marks, next)) return false;
    }
    return true;
}

static int count_fellow_sources(GameBasin *basin, GameBasinSpot source) {
    int count = 0;
    for (int face = 0; face < GAME_FACES; face++) {
        const GameFluid next = fluid_beyond(basin, source, face);
        count += next.level == GAME_SOURCE && next.liquid == game_fluid_at(source).liquid;
    }
    return count;
}

// The liquid that fills it, or 0. One that was taken away comes back only from a larger body, so
// that a few sources can be removed one by one.
static uint8_t find_filler(GameBasin *basin, const GameCellSet *marks, GameBasinSpot spot) {
    if (!is_hole(marks, spot)) return 0;
    const bool was_emptied = game_cell_set_has(&marks[GAME_EMPTIED], game_spot_cell(spot));
    for (int i = 0; i <= SIDES; i++) {
        const GameBasinSpot next = game_spot_beyond(basin, spot, faces[i]);
        const GameFluid fluid = game_fluid_at(next);
        if (fluid.level == GAME_SOURCE && flows_of(basin, fluid) > 0 &&
            is_standing(basin, marks, next) &&
            (!was_emptied || count_fellow_sources(basin, next) >= 2))
            return fluid.liquid;
    }
    return 0;
}

// Liquid falls if it can. A flow spreads only over ground, and so ends where it meets a lake.
static inline bool spreads(GameBasin *basin, GameBasinSpot spot) {
    const GameFluid below = fluid_beyond(basin, spot, GAME_BELOW);
    return game_fluid_at(spot).level == GAME_SOURCE ? !game_is_open(below)
                                                    : below.level == GAME_WALL;
}

// Air takes any liquid, but one liquid never takes the place of another.
static inline GameFluid find_supply(GameBasin *basin, GameBasinSpot spot) {
    const int own = game_fluid_at(spot).liquid;
    const GameFluid above = fluid_beyond(basin, spot, GAME_ABOVE);
    if ((!own || above.liquid == own) && flows_of(basin, above) > 0)
        return (GameFluid){above.liquid, GAME_FALLING};
    GameFluid best = {0, GAME_DRY};
#pragma GCC unroll 4
    for (int i = 1; i <= SIDES; i++) {
        const GameBasinSpot next = game_spot_beyond(basin, spot, faces[i]);
        const GameFluid fluid = game_fluid_at(next);
        if (!fluid.liquid || (own && fluid.liquid != own)) continue;
        const int level = fluid.level >= GAME_FALLING ? flows_of(basin, fluid) : fluid.level - 1;
        if (level > best.level && spreads(basin, next))
            best = (GameFluid){fluid.liquid, (uint8_t)level};
    }
    return best;
}

GameFlowMove game_next_move(GameBasin *basin, const GameCellSet *marks, GameBasinSpot spot,
                            bool has_impetus) {
    const GameFluid own = game_fluid_at(spot);
    const GameFlowMove stays = {.kind = GAME_STAYS};
    const GdlMeeting *meeting = own.liquid && has_impetus ? find_meeting(basin, spot) : NULL;
    if (meeting) {
        const CoreMaterialId product =
            own.level == GAME_SOURCE ? meeting->source_becomes : meeting->flow_becomes;
        return (GameFlowMove){GAME_REACTS, basin->fluids.of_material.at[product], product};
    }
    if (!game_is_open(own)) return stays;
    const uint8_t filler = marks ? find_filler(basin, marks, spot) : 0;
    if (filler) return (GameFlowMove){GAME_FILLS, .fluid = {filler, GAME_SOURCE}};
    if (!own.liquid && !has_impetus) return stays;
    const GameFluid supply = find_supply(basin, spot);
    return supply.level == own.level ? stays : (GameFlowMove){GAME_FLOWS, .fluid = supply};
}
