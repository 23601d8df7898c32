#include "game/view/figures.h"

#include "game/view/livery.h"

typedef enum { SHIRT, SKIN, HAIR, TROUSERS, DARK, PAINT_COUNT } Paint;
typedef enum { LEG, CHEST, ARM, HEAD } Limb;

static const uint32_t skins[] = {0xe2a884, 0x9c6844, 0xf0c8a0, 0xc08858, 0x6c4428};
static const uint32_t hairs[] = {0x58381c, 0x201818, 0xc89848, 0x8c3c18};

static const struct {
    Limb limb;
    CoreCell size;
    CoreVec3 pivot, joint;
    double swing;
} shapes[GAME_FIGURE_PARTS] = {
    {LEG, {{3, 9, 3}}, {{1.5, 9, 1.5}}, {{-1.5, 9, 0}}, 35},
    {LEG, {{3, 9, 3}}, {{1.5, 9, 1.5}}, {{1.5, 9, 0}}, -35},
    {CHEST, {{6, 9, 4}}, {{3, 0, 2}}, {{0, 9, 0}}, 0},
    {ARM, {{2, 9, 3}}, {{1, 8, 1.5}}, {{-4, 17, 0}}, -30},
    {ARM, {{2, 9, 3}}, {{1, 8, 1.5}}, {{4, 17, 0}}, 30},
    {HEAD, {{6, 6, 6}}, {{3, 0, 3}}, {{0, 18, 0}}, 0},
};

// Its face is at z = 0.
static Paint paint_at(Limb limb, CoreCell cell) {
    switch (limb) {
    case LEG:
        return cell.y < 2 ? DARK : TROUSERS;
    case CHEST:
        return cell.y < 1 ? DARK : SHIRT;
    case ARM:
        return cell.y < 2 ? SKIN : SHIRT;
    default:
        if (cell.y == 5 || (cell.z >= 2 && cell.y >= 3) || (cell.z >= 4 && cell.y >= 1))
            return HAIR;
        return cell.z == 0 && cell.y == 3 && (cell.x == 1 || cell.x == 4) ? DARK : SKIN;
    }
}

static bool make_part(Game *game, int index, const CoreMaterialId *paints, GameFigurePart *part) {
    const CoreCell size = shapes[index].size;
    const int count = size.x * size.y * size.z;
    CoreMaterialId *cells = core_arena_push(&game->catalog.arena, (size_t)count, sizeof *cells);
    *part = (GameFigurePart){
        {{.high = size}, cells},    shapes[index].pivot,
        shapes[index].joint,        shapes[index].swing,
        shapes[index].limb == HEAD, shapes[index].limb == ARM && shapes[index].joint.x > 0};
    for (int i = 0; cells && i < count; i++) {
        const CoreCell cell = core_cell(i % size.x, i / size.x % size.y, i / size.x / size.y);
        cells[core_grid_index(&part->model, cell)] = paints[paint_at(shapes[index].limb, cell)];
    }
    return cells != NULL;
}

// With a full palette, its cells are air.
const GameFigure *game_figure(Game *game, int player) {
    const size_t look = (size_t)game_look_of(game, player);
    if (game->view.figures[look]) return game->view.figures[look];
    const uint32_t colors[PAINT_COUNT] = {game_look_color((int)look),
                                          skins[look % CORE_COUNT(skins)],
                                          hairs[look % CORE_COUNT(hairs)], 0x485068, 0x281c14};
    CoreMaterialId paints[PAINT_COUNT];
    for (int i = 0; i < PAINT_COUNT; i++)
        if (!core_palette_add(game->options.palette, &(CoreMaterial){.color = colors[i]},
                              &paints[i], &(CoreError){0}))
            paints[i] = CORE_AIR;
    GameFigure *figure = core_arena_push(&game->catalog.arena, 1, sizeof *figure);
    for (int i = 0; i < GAME_FIGURE_PARTS; i++)
        if (!figure || !make_part(game, i, paints, &figure->parts[i])) return NULL;
    return game->view.figures[look] = figure;
}
