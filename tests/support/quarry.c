#include "tests/support/quarry.h"

#include "core/os/path.h"
#include "tests/support/gdl_games.h"

#include <stdlib.h>

#define FOLDER "quarry"

enum { MOST_TICKS_TO_SETTLE = 4000 };

static EngineSceneOptions saved_options(void) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.world = FOLDER "/world";
    options.use = ENGINE_PLAY;
    return options;
}

TestPlay *test_quarry_open(const char *text, uint64_t seed, size_t memory) {
    TestText game = {0};
    test_print(&game,
               "Voxel Rock = '#888' Voxel Brick = '#A54' Voxel Wood = '#642'\n"
               "Voxel Leaves = '#382' Voxel Water = ('Color' = '#28A' 'Liquid' = true)\n"
               "Landscape Flat = Heightmap(Plane 0 Voxel(Rock) AirVoxel)\n%s",
               text);
    test_write_game("game.gdl", game.bytes);
    free(game.bytes);
    assert_true(core_folder_create(FOLDER, CORE_FOLDER_PRIVATE));
    EngineSceneOptions options = saved_options();
    options.seed = seed;
    options.memory = memory << 20;
    return test_play_open(&options);
}

TestPlay *test_quarry_reopen(TestPlay *play) {
    CoreError error;
    if (!engine_scene_save(play->scene, &error)) fail_msg("%s", error.message);
    test_play_close(play);
    EngineSceneOptions options = saved_options();
    return test_play_open(&options);
}

void test_quarry_close(TestPlay *play) {
    test_play_close(play);
    test_folder_remove(FOLDER);
}

const GameClumps *test_quarry_clumps(const TestPlay *play) {
    return &game_current(play->game)->rubble.clumps;
}

int test_quarry_settle(TestPlay *play) {
    const GameRubble *rubble = &game_current(play->game)->rubble;
    int ticks = 0;
    do {
        assert_true(++ticks < MOST_TICKS_TO_SETTLE);
        test_play_ticks(play, 1);
    } while (rubble->clumps.count > 0 || rubble->disturbed.count > 0);
    return ticks;
}

double test_quarry_number(const TestPlay *play, const char *attribute) {
    GameAttributes attributes = game_level_attributes(play->game);
    for (int i = 0; i < attributes.count; i++)
        if (strcmp(attributes.at[i].name->text, attribute) == 0)
            return gdl_number_or(&attributes.at[i].value, NAN);
    return NAN;
}

static CoreCell cell_number(CoreBox box, size_t index) {
    size_t width = (size_t)(box.high.x - box.low.x), depth = (size_t)(box.high.z - box.low.z);
    return core_cell(box.low.x + (int32_t)(index % width),
                     box.low.y + (int32_t)(index / width / depth),
                     box.low.z + (int32_t)(index / width % depth));
}

// From the source, so that the game's caches are left as they are.
CoreGrid test_quarry_cells(const TestPlay *play, CoreBox box) {
    CoreGrid grid;
    CoreError error;
    assert_true(core_grid_create(&grid, box, &error));
    CoreSource source = engine_scene_source(play->scene);
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    CoreBox blocks = core_box_align(box, CORE_BLOCK_LEVEL);
    CoreBlock block;
    for (int32_t y = blocks.low.y; y < blocks.high.y; y += CORE_BLOCK_SIDE)
        for (int32_t z = blocks.low.z; z < blocks.high.z; z += CORE_BLOCK_SIDE)
            for (int32_t x = blocks.low.x; x < blocks.high.x; x += CORE_BLOCK_SIDE) {
                source.type->block(reader, core_cell(x, y, z), 0, &block);
                for (int i = 0; i < CORE_BLOCK_CELLS; i++) {
                    CoreCell cell = core_cell(x + (i & 15), y + (i >> 8), z + (i >> 4 & 15));
                    if (block.cells[i] != CORE_AIR && core_box_contains(box, cell))
                        grid.cells[core_grid_index(&grid, cell)] = block.cells[i];
                }
            }
    source.type->close_reader(reader);
    return grid;
}

static int count_in(const TestPlay *play, const CoreGrid *grid, const char *voxel) {
    const GdlDefinition *definition =
        gdl_game_find(engine_scene_game(play->scene), GDL_KIND_VOXEL, voxel);
    if (!definition) abort();
    int count = 0;
    for (size_t i = (size_t)core_box_volume(grid->box); i-- > 0;)
        count += grid->cells[i] == definition->voxel->material;
    return count;
}

int test_quarry_count(const TestPlay *play, const char *voxel, CoreBox box) {
    CoreGrid grid = test_quarry_cells(play, box);
    int count = count_in(play, &grid, voxel);
    core_grid_free(&grid);
    return count;
}

int test_quarry_count_falling(const TestPlay *play, const char *voxel) {
    const GameClumps *clumps = test_quarry_clumps(play);
    int count = 0;
    for (int i = 0; i < clumps->count; i++) count += count_in(play, &clumps->at[i].model, voxel);
    return count;
}

static bool holds(const CoreGrid *grid, const CorePalette *palette, CoreCell cell) {
    CoreMaterialId material = core_grid_get(grid, cell);
    return material != CORE_AIR && !palette->materials[material].liquid;
}

int32_t *test_piece_sizes(const CoreGrid *grid, const CorePalette *palette) {
    size_t volume = (size_t)core_box_volume(grid->box);
    int32_t *sizes = calloc(volume, sizeof *sizes);
    CoreCell *queue = malloc(volume * sizeof *queue);
    if (!sizes || !queue) abort();
    for (size_t first = 0; first < volume; first++) {
        if (sizes[first] || grid->cells[first] == CORE_AIR) continue;
        queue[0] = cell_number(grid->box, first);
        int32_t count = sizes[first] = holds(grid, palette, queue[0]);
        for (int32_t i = 0; i < count; i++)
            for (int face = 0; face < GAME_FACES; face++) {
                CoreCell next = game_cell_beyond(queue[i], face);
                if (!holds(grid, palette, next) || sizes[core_grid_index(grid, next)]) continue;
                sizes[core_grid_index(grid, next)] = 1;
                queue[count++] = next;
            }
        for (int32_t i = 0; i < count; i++) sizes[core_grid_index(grid, queue[i])] = count;
    }
    free(queue);
    return sizes;
}

int test_quarry_count_hanging(const TestPlay *play, CoreBox box) {
    CoreGrid grid = test_quarry_cells(play, box);
    int32_t *sizes = test_piece_sizes(&grid, engine_scene_palette(play->scene));
    int count = 0;
    for (size_t i = (size_t)core_box_volume(box); i-- > 0;)
        count += sizes[i] && sizes[i] != sizes[0];
    free(sizes);
    core_grid_free(&grid);
    return count;
}
