// The cells round moving liquid, in dense blocks that know their neighbours. It is only a cache,
// and holds nothing while all is at rest.
#ifndef GAME_LIQUIDS_BASIN_H
#define GAME_LIQUIDS_BASIN_H
#include "game/collapse/cell_set.h"
#include "game/liquids/fluids.h"
#include "svo/edits/edits.h"

enum { GAME_BLOCK_WORDS = CORE_BLOCK_CELLS / 64 };
enum { GAME_BELOW = 2, GAME_ABOVE = 3 }; // Faces.

typedef struct GameBasinBlock GameBasinBlock;
struct GameBasinBlock {
    CoreCell origin;
    bool is_fresh, knows_base, is_awake;
    GameBasinBlock *beyond[GAME_FACES]; // NULL until it is needed.
    GameFluid cells[CORE_BLOCK_CELLS];
    uint64_t natural_air[GAME_BLOCK_WORDS];    // Where the base under the edits is air,
    uint64_t natural_liquid[GAME_BLOCK_WORDS]; // and where it is liquid.
    // The cells to look at in this tick, and the greatest impetus that has reached each.
    uint64_t awake[GAME_BLOCK_WORDS];
    uint8_t impetus[CORE_BLOCK_CELLS];
};

typedef struct {
    GameBasinBlock **at;
    int count, capacity;
} GameBasinBlocks;

// Starts as {0} but for its edits and fluids.
typedef struct {
    SvoEdits *edits;
    GameFluids fluids;
    void *reader, *base_reader;
    uint64_t changes_seen;
    GameBasinBlocks blocks;
    CoreIndex index;
    GameBasinBlock *last, *walls; // The second stands for any block outside the world,
    bool is_out_of_memory;        // and for one that there was no memory for.
} GameBasin;

typedef struct {
    GameBasinBlock *block;
    int index; // See core_block_index.
} GameBasinSpot;

// Call before reading, and whenever the edits have changed. Spots do not outlast it. False when out
// of memory.
bool game_basin_refresh(GameBasin *basin);
void game_basin_accept_changes(GameBasin *basin); // The blocks hold all that was edited since.
void game_basin_empty(GameBasin *basin);          // Frees all but the fluids.

GameBasinSpot game_spot_at(GameBasin *basin, CoreCell cell);
GameBasinBlock *game_block_beyond(GameBasin *basin, GameBasinBlock *block, int face);
bool game_is_natural_air(GameBasin *basin, GameBasinSpot spot);
bool game_is_natural_liquid(GameBasin *basin, GameBasinSpot spot);

static inline GameFluid game_fluid_at(GameBasinSpot spot) { return spot.block->cells[spot.index]; }

static inline CoreCell game_block_cell(CoreCell origin, int index) {
    const int last = CORE_BLOCK_SIDE - 1;
    return core_cell_add(origin, core_cell(index & last, index >> 2 * CORE_BLOCK_LEVEL,
                                           index >> CORE_BLOCK_LEVEL & last));
}
static inline CoreCell game_spot_cell(GameBasinSpot spot) {
    return game_block_cell(spot.block->origin, spot.index);
}

static inline GameBasinSpot game_spot_beyond(GameBasin *basin, GameBasinSpot spot, int face) {
    const int axis = face / 2, stride = core_block_index(axis == 0, axis == 1, axis == 2);
    const int field = (CORE_BLOCK_SIDE - 1) * stride, edge = face & 1 ? field : 0;
    if ((spot.index & field) != edge)
        return (GameBasinSpot){spot.block, face & 1 ? spot.index + stride : spot.index - stride};
    GameBasinBlock *next = spot.block->beyond[face];
    return (GameBasinSpot){next && next->is_fresh ? next
                                                  : game_block_beyond(basin, spot.block, face),
                           spot.index ^ field};
}
#endif
