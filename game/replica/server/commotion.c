#include "game/replica/server/commotion.h"

enum { MOST_OUTBURSTS = 1024, EARSHOT = 64, SPRAY_SIGHT = 64, TRACER_SIGHT = 128 };

static double reach_of(const GameEffect *effect) {
    if (effect->kind == GAME_EFFECT_TRACER) return TRACER_SIGHT;
    if (effect->kind == GAME_EFFECT_SPRAY) return SPRAY_SIGHT * effect->spray.scale;
    return effect->sound.is_everywhere ? INFINITY : EARSHOT * effect->sound.volume;
}

void game_commotion_add(GameCommotion *commotion, int64_t clock, int level,
                        const GameEffect *effect) {
    if (commotion->count == MOST_OUTBURSTS ||
        (effect->kind == GAME_EFFECT_SPRAY && effect->spray.count <= 0))
        return;
    const GameOutburst outburst = {clock, level, game_effect_position(effect), reach_of(effect),
                                   *effect};
    (void)CORE_APPEND(*commotion, outburst);
}

void game_commotion_forget(GameCommotion *commotion, int64_t before) {
    int old = 0;
    while (old < commotion->count && commotion->at[old].clock < before) old++;
    commotion->count -= old;
    if (old)
        memmove(commotion->at, commotion->at + old,
                (size_t)commotion->count * sizeof(GameOutburst));
}

void game_commotion_write(const GameCommotion *commotion, int64_t since, int level, CoreVec3 viewer,
                          GameArchive *snapshot, GameArchive *scratch, size_t most) {
    static const double rings[] = {-1, 1.0 / 256, 1.0 / 16, 1}; // Squared shares of the reach.
    scratch->at = 0;
    for (size_t ring = 1; ring < CORE_COUNT(rings); ring++)
        for (int i = 0; i < commotion->count && scratch->at < most; i++) {
            const GameOutburst *outburst = &commotion->at[i];
            const CoreVec3 gap = core_vec3_subtract(outburst->position, viewer);
            const double share = core_vec3_dot(gap, gap) / (outburst->reach * outburst->reach);
            if (outburst->clock < since || outburst->level != level ||
                !(share > rings[ring - 1] && share <= rings[ring]))
                continue;
            GameEffect effect = outburst->effect;
            game_archive_effect(scratch, &effect, game_cell_at(core_inside_world(viewer)));
        }
    game_archive_run(snapshot, game_written(scratch), INT32_MAX);
}
