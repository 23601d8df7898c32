// Where the landscape's spawns are, far and wide: an octree for each size of object, which grows as
// it is looked at. It follows from the text alone, so no picture depends on what it holds.
#ifndef GAME_STATE_PROSPECT_H
#define GAME_STATE_PROSPECT_H
#include "game/state/bulk.h"
#include "gdl/landscape/spawns.h"

enum { GAME_CHUNK_LEVEL = 5 }; // The landscape is searched for spawns a chunk at a time.

// It stands in the middle of the cell's floor.
static inline CoreVec3 game_spawn_position(const GameKind *kind, CoreCell cell) {
    return core_vec3_add(core_vec3(cell.x + 0.5, cell.y, cell.z + 0.5), kind->offset);
}

typedef struct GameProspect GameProspect;

// All are borrowed. Kinds that are not drawn are left out. NULL when out of memory.
GameProspect *game_prospect_create(const GdlLandscape *landscape, GdlSpawnFinder *finder,
                                   const GameKind *kinds, int kind_count,
                                   bool (*is_drawn)(const void *context, const GameKind *kind),
                                   const void *context);
void game_prospect_destroy(GameProspect *prospect); // Accepts NULL.

typedef struct {
    CoreVec3 eye;
    void *context;
    // May anything of this bulk matter, whose position is within `spread` of the centre?
    bool (*may_matter)(void *context, CoreVec3 centre, double spread, GameBulk bulk);
    // A chunk that is wanted stays so, until game_prospect_doubt.
    bool (*wants_chunk)(void *context, CoreCell chunk);
    bool (*visit)(void *context, const GameKind *kind, CoreVec3 position, GameBulk bulk);
} GameProspector;

// Goes outwards from the eye, until it has done a fixed amount of work for each size. False when
// out of memory, or as soon as `visit` is.
bool game_prospect_search(GameProspect *prospect, const GameProspector *prospector);
void game_prospect_doubt(GameProspect *prospect, CoreCell chunk);
#endif
