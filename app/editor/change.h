// What the editor does to a world, as plain data: a list of changes replays a session.
#ifndef APP_EDITOR_CHANGE_H
#define APP_EDITOR_CHANGE_H
#include "app/editor/patch.h"
#include "app/editor/stamps.h"

typedef enum {
    APP_CHANGE_BOX,    // Fills `box`.
    APP_CHANGE_SPHERE, // Fills a ball of radius `amount` round `cell`.
    APP_CHANGE_ROOM,   // Lines `box` with one layer of cells, and empties the rest of it.
    // Steps that start as `box` and go `amount` cells along `direction`. Each is a cell higher
    // than the last, or for air, which cuts a stairwell, a cell deeper.
    APP_CHANGE_STAIRS,
    APP_CHANGE_PUSH,   // Pushes the face of `cell` that looks along `direction`: see patch.h.
    APP_CHANGE_STAMP,  // Puts the lowest corner of a stamp at `cell`.
    APP_CHANGE_REVERT, // Gives `box` back to the landscape.
    APP_CHANGE_TURN,   // These two give `cell` its next pose: see placing.h.
    APP_CHANGE_TILT,
    APP_CHANGE_UNDO,
    APP_CHANGE_REDO,
} AppChangeKind;

typedef struct {
    AppChangeKind kind;
    CoreMaterialId material; // May be air.
    CoreBox box;
    CoreCell cell, direction;
    int amount;
    int stamp, turns; // Its place in the list, and quarter turns.
} AppChange;

// What changes are made to.
typedef struct {
    SvoEdits *edits;
    GameTerrain *terrain; // Of a tree that shows those edits.
    AppStamps *stamps;
    AppScribe scribe;
    CorePalette *palette; // The edits'.
} AppSite;

// Each change is one step of the undo history. On failure, the world is as it was.
bool app_change_apply(const AppChange *change, const AppSite *site, CoreError *error);

bool app_change_fills(const AppChange *brush, CoreCell cell); // False unless a box or a sphere.
CoreBox app_change_stair(const AppChange *stairs, int step);  // From 0 to amount - 1.
#endif
