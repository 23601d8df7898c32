#include "game/view/livery.h"

#include <string.h>

struct GameLivery {
    const GameLivery *next;
    const CoreGrid *plain, *worn;
    CoreGrid dyed;
};

int game_look_of(const Game *game, int player) {
    return game_swap_player(game->view.own_player, player) % GAME_FIGURE_COLORS;
}

uint32_t game_look_color(int look) {
    static const uint32_t colors[GAME_FIGURE_COLORS] = {0xc03c30, 0x3070c8, 0xe8b830, 0x38a048,
                                                        0x9050c0, 0xe87828, 0x30b0b0, 0xe070a8,
                                                        0xe8e8e0, 0x98c030, 0x283880, 0x404048};
    return colors[look];
}

static bool takes_dye(const Game *game, CoreMaterialId id) {
    return id != CORE_AIR &&
           strcmp(core_palette_get(game->options.palette, id)->name, GAME_LIVERY_VOXEL) == 0;
}

// With a full palette, it stays plain.
static bool dye(Game *game, int look, GameLivery *livery) {
    const CoreGrid *plain = livery->plain;
    const size_t count = (size_t)core_box_volume(plain->box);
    size_t first = 0;
    while (first < count && !takes_dye(game, plain->cells[first])) first++;
    CoreMaterialId color;
    if (first == count ||
        !core_palette_add(game->options.palette, &(CoreMaterial){.color = game_look_color(look)},
                          &color, &(CoreError){0}))
        return true;
    CoreMaterialId *cells = core_arena_push(&game->catalog.arena, count, sizeof *cells);
    for (size_t i = 0; cells && i < count; i++)
        cells[i] = plain->cells[i] == plain->cells[first] ? color : plain->cells[i];
    livery->dyed = (CoreGrid){plain->box, cells};
    livery->worn = &livery->dyed;
    return cells != NULL;
}

const CoreGrid *game_livery(Game *game, int player, const CoreGrid *model) {
    const int look = game_look_of(game, player);
    if (look == 0) return model;
    for (const GameLivery *known = game->view.liveries[look]; known; known = known->next)
        if (known->plain == model) return known->worn;
    GameLivery *livery = core_arena_push(&game->catalog.arena, 1, sizeof *livery);
    if (!livery) return NULL;
    *livery = (GameLivery){game->view.liveries[look], model, .worn = model};
    if (!dye(game, look, livery)) return NULL;
    game->view.liveries[look] = livery;
    return livery->worn;
}
