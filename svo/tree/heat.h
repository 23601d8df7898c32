// The heat of cells, kept brick by brick. A cell's heat is worked out from when it was last set, so
// cooling costs nothing a tick, and a cold cell takes no memory.
//
// Any number of threads may use a const SvoHeat at once, while nobody changes it.
#ifndef SVO_TREE_HEAT_H
#define SVO_TREE_HEAT_H
#include "core/cells/source.h"

typedef struct {
    double heat;     // At the tick `since`: above 0, and at most 1.
    double duration; // In ticks, until it is cold.
    int64_t since;
    bool is_cracked; // It shows as cracks, and does not glow.
} SvoWarmth;

typedef struct {
    SvoWarmth warmth;
    uint16_t index; // In its brick: see core_block_index.
} SvoHotCell;

// 16 x 16 x 16 cells. Some that it lists may have cooled since.
typedef struct {
    CoreCell origin;
    SvoHotCell *cells; // By index.
    int count, capacity;
} SvoHotBrick;

// Starts as {0}. Read the fields, but change them only through the functions.
typedef struct {
    SvoHotBrick *bricks; // By y, then z, then x.
    int count, capacity;
    CoreBox bounds; // Holds every brick.
    int64_t next_sweep;
} SvoHeat;

// Ticks may have a fraction, for a frame between two of them.
static inline double svo_warmth_at(const SvoWarmth *warmth, double tick) {
    double s = core_clamp_real((tick - (double)warmth->since) / warmth->duration, 0, 1);
    return warmth->heat * (1 - s * s * (3 - 2 * s));
}

static inline CoreCell svo_hot_cell_position(const SvoHotBrick *brick, const SvoHotCell *cell) {
    const int last = CORE_BLOCK_SIDE - 1;
    return core_cell(brick->origin.x + (cell->index & last),
                     brick->origin.y + (cell->index >> 2 * CORE_BLOCK_LEVEL),
                     brick->origin.z + (cell->index >> CORE_BLOCK_LEVEL & last));
}

double svo_heat_at(const SvoHeat *heat, CoreCell cell, double tick); // From 0 to 1.
// For a picture: the same, but negated where it shows as cracks.
double svo_heat_shown(const SvoHeat *heat, CoreCell cell, double tick);

// False, with nothing changed, when out of memory. The cell is in the world.
bool svo_heat_set(SvoHeat *heat, CoreCell cell, SvoWarmth warmth);
void svo_heat_clear(SvoHeat *heat, CoreCell cell);
// Frees the cells that are cold. Call it every tick: it looks at most once in SVO_HEAT_SWEEP_TICKS,
// and only when some cell has cooled.
enum { SVO_HEAT_SWEEP_TICKS = 60 };
void svo_heat_sweep(SvoHeat *heat, int64_t tick);
void svo_heat_free(SvoHeat *heat);
#endif
