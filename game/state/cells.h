// What a game keeps of cells that act. The logic is in game/cells/ and game/systems/.
#ifndef GAME_STATE_CELLS_H
#define GAME_STATE_CELLS_H
#include "core/base/index.h"
#include "game/collapse/cell_set.h"
#include "game/state/object.h"

// What every cell of one voxel shares.
typedef struct {
    GdlString *name;
    GameAttributes attributes;
    unsigned events; // A bit for each GdlCellEvent that some handler may take for it.
} GameVoxelKind;

typedef enum {
    GAME_BY_EDIT,
    GAME_BY_SET,
    GAME_BY_BURST,
    GAME_BY_FALL,
    GAME_BY_FLOW,
    GAME_CAUSE_COUNT
} GameCause;

typedef struct {
    CoreCell cell;
    CoreMaterialId before, now;
} GameChange;

// See game/cells/changes.h. It holds nothing between edits.
typedef struct {
    GameCause cause; // Whoever writes cells sets it meanwhile.
    GameCellSet noted;
    struct {
        CoreMaterialId *at; // Those of each noted leaf, as they were.
        int capacity;
    } materials;
    struct {
        GameChange *at;
        int count, capacity;
    } found;
} GameChanges;

// Whom a handler is about. Here and below, a voxel is a permanent name, which the text may lack.
typedef struct {
    CoreCell cell;
    GdlString *voxel;
    bool is_gone;      // The cell is no longer that one,
    CoreBytes remains; // and had these attributes of its own, packed.
    int player;        // Who set it off, or GAME_NO_PLAYER.
} GameCellSubject;

typedef struct {
    GameCellSubject subject;
    GdlString *name; // Permanent.
    GdlDatum sender, value;
    int64_t prompt_end; // See GamePrompting.
} GameCellEvent;

// The state of one cell's handlers. It is kept only while it differs from a new one's.
typedef struct {
    GameCellSubject subject;
    GameObject self; // Of no kind. Once it is marked as removed, the task has ended.
} GameCellTask;

// An object stands on a cell.
typedef struct {
    CoreCell cell;
    uint32_t object; // Its number.
} GameTread;

typedef struct {
    GameTread *at; // By cell, and then by object.
    int count, capacity;
} GameTreads;

// Of one level. All but the index is saved. Starts as {0}.
typedef struct {
    int64_t entry_count, sleeper_count; // In its records: all entries, and those with tasks.
    struct {
        GameCellEvent *at; // Those from `first` on are waiting, oldest first.
        int first, count, capacity;
    } events;
    struct {
        GameCellTask **at; // Oldest first.
        int count, capacity;
    } tasks;
    CoreIndex task_index; // By cell.
    GameTreads treads;
} GameCells;
#endif
