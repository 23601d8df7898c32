// How much of a level's edits one guest has, as an octree of cubes, and which it is sent next.
//
// A cube with few edits is sent whole, however large or far, so unedited land costs nothing. Any
// other is sent as an outline while it is far, and is split as the guest comes nearer. What the
// guest has whole is kept so by patches.
#ifndef GAME_REPLICA_SERVER_COVERAGE_H
#define GAME_REPLICA_SERVER_COVERAGE_H
#include "game/replica/forms/cells.h"

typedef enum { GAME_CUBE_STALE, GAME_CUBE_OUTLINED, GAME_CUBE_WHOLE } GameCubeState;

typedef struct {
    int32_t children; // The first of eight nodes, or 0 in a leaf.
    GameCubeState state;
} GameCoverageNode;

typedef struct {
    double rank; // The least goes first.
    int32_t node;
    SvoPageKey cube;
} GameCoverageTask;

// Starts as {0}, with every cube stale.
typedef struct {
    struct {
        GameCoverageNode *at;
        int count, capacity;
    } nodes;
    int32_t free_nodes; // Eight more, whose first has the next such as its `children`.
    struct {
        GameCoverageTask *at; // By falling rank.
        int count, capacity;
    } tasks;
    CoreVec3 planned_at;
    int rounds_since_plan;
    bool needs_plan, needs_plan_soon;
    int64_t debt; // Bytes for what is not near, which each round pays off some of.
    bool lacks_memory;
} GameCoverage;

void game_coverage_free(GameCoverage *coverage); // It is {0} again.

// The cells in the box have changed. True if the guest is to be sent their patch, of so many bytes.
// If not, or if that size is 0, they are sent again in their turn.
bool game_coverage_follow(GameCoverage *coverage, CoreVec3 viewer, CoreBox box, size_t patch_bytes);

typedef struct {
    SvoEdits *edits;
    GameMaterials *materials;
    SvoPieces *scratch;
    int *pieces_left; // It stops once this is spent. It may go below 0.
} GameCoverageSource;

// Once a round: writes the records of the cubes that come next.
bool game_coverage_write(GameCoverage *coverage, CoreVec3 viewer, GameCoverageSource source,
                         GameArchive *batch, CoreError *error);
bool game_coverage_has_ground(const GameCoverage *coverage); // All that the viewer can soon touch?
bool game_coverage_is_idle(const GameCoverage *coverage);    // Is nothing about to be sent?
#endif
