#include "game/search/reach.h"

// Larger kinds are searched one by one, so that a roof does not widen the search for sheep.
enum { USUAL_REACH = 4 };

bool game_any_reaching(Game *game, GameSearch search) {
    const double radius = search.radius;
    search.radius = radius + fmin(game->catalog.widest_reach, USUAL_REACH);
    int64_t count = game_count(game, &search, NULL);
    for (int32_t i = 0; game->catalog.widest_reach > USUAL_REACH && i < game->catalog.kind_count;
         i++) {
        GameKind *kind = &game->catalog.kinds[i];
        double reach = core_vec3_length(kind->offset) + core_vec3_length(kind->body.size);
        if (reach <= USUAL_REACH) continue;
        GameMeaning alone = {.family = {&kind->number, 1, 1}};
        search.kind = &alone;
        search.radius = radius + reach;
        count += game_count(game, &search, NULL);
    }
    return count > 0;
}
