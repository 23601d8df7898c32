// Where a tree keeps its bricks' light. Threads only add to it; it shrinks between frames.
#ifndef SVO_TREE_LIGHT_STORE_H
#define SVO_TREE_LIGHT_STORE_H
#include "core/cells/changes.h"
#include "svo/tree/brick.h"

enum {
    // A cell's light depends on none that is farther than this to a side or below: in cells of its
    // level, at full detail and at the others. But see svo_light_under_high_roofs.
    SVO_LIGHT_REACH = 24,
    SVO_COARSE_LIGHT_REACH = 26,
};

// Each of these is made when it is first needed, so most bricks have only the first.
typedef enum {
    SVO_LIGHT_ROOFS,    // For each column, the height from which it is under the sky.
    SVO_LIGHT_STEPS,    // For each cell, its steps from the sky.
    SVO_LIGHT_EMITTERS, // The glowing faces in the brick.
    SVO_LIGHT_LAMPS,    // Those that reach it, and what they shed on each cell.
    // These are only what the steps of the bricks round it are made from.
    SVO_LIGHT_OPAQUE,   // A bit for each cell.
    SVO_LIGHT_HIGH_SKY, // The columns that are open from the second brick above it up.
    SVO_LIGHT_WALLED,   // The cells that walls close.
    SVO_LIGHT_PARTS,
    // A coarse brick has the first, and these in place of the rest.
    SVO_LIGHT_LAMP_SITES = SVO_LIGHT_ROOFS + 1, // The full-detail bricks in it that may have lamps,
    SVO_LIGHT_VEIN_SITES,                       // or open glowing veins.
    SVO_LIGHT_NEAR_LAMPS,                       // For each leaf, whether any of those is near.
    SVO_LIGHT_LAMP_BOX,                         // The box round its lamps,
    SVO_LIGHT_PROBES,                           // and what they shed on objects in it.
} SvoLightPart;
_Static_assert(SVO_LIGHT_PROBES < SVO_LIGHT_PARTS, "a coarse brick has room for its parts");

typedef struct SvoLightBrick {
    struct SvoLightBrick *next;
    CoreCell origin;
    uint8_t detail;
    _Atomic uint8_t last_used;
    void *_Atomic parts[SVO_LIGHT_PARTS];
} SvoLightBrick;

enum { SVO_LIGHT_BUCKETS = 32768 };
enum { SVO_OLDEST_AGE = 128 }; // In frames: half the range of a tree's clock.

// Starts as {0}. Its bytes come out of the pools' budget.
typedef struct {
    SvoLightBrick *_Atomic buckets[SVO_LIGHT_BUCKETS];
    size_t bytes;
    CoreBox under_high_roofs; // It only ever grows.
} SvoLightStore;

// Finds or adds it. NULL when the budget or memory is spent.
SvoLightBrick *svo_light_brick(SvoLightStore *store, SvoPools *pools, SvoBrickAddress address);
// Zeroed. NULL likewise.
void *svo_light_allocate(SvoLightStore *store, SvoPools *pools, size_t bytes);
void svo_light_release(SvoLightStore *store, SvoPools *pools, void *memory); // Accepts NULL.
void svo_light_note_high_roof(SvoLightStore *store, SvoPools *pools, CoreBox under);

// These need every reader to be at rest.
void svo_light_clear(SvoLightStore *store, SvoPools *pools);
// Drops what these changes of the source may have made wrong.
void svo_light_follow(SvoLightStore *store, SvoPools *pools, const CoreBacklog *backlog);
// Drops what has gone unused the longest, once light takes an eighth of the budget.
void svo_light_tidy(SvoLightStore *store, SvoPools *pools, uint8_t clock);
#endif
