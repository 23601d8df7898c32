// A connected flat patch of faces, and pushing or pulling it.
//
// The wall behind the faces slides, and the gap that it leaves is filled with copies of the slice
// that trails it. From inside a room, that slice is air ringed by floor, walls and ceiling, so the
// room grows and stays sealed. The same rule shrinks a room, and works from outside it.
#ifndef APP_EDITOR_PATCH_H
#define APP_EDITOR_PATCH_H
#include "app/editor/scribe.h"
#include "game/physics/terrain.h"

enum {
    APP_PATCH_REACH = 128,       // From the picked cell. A flat landscape is one endless patch.
    APP_PATCH_MAX_THICKNESS = 4, // Anything thicker is ground, of which only the skin slides.
};

typedef struct AppPatch AppPatch;

// The patch that holds the face of `cell` that looks along `normal`. NULL on failure.
AppPatch *app_patch_find(GameTerrain *terrain, CoreCell cell, CoreCell normal, CoreError *error);
void app_patch_destroy(AppPatch *patch); // Accepts NULL.

CoreBox app_patch_box(const AppPatch *patch);               // Round the cells whose faces it holds.
bool app_patch_holds(const AppPatch *patch, CoreCell cell); // For a cell of its layer.

// Moves it away from whoever sees it, or towards them if `distance` is negative.
bool app_patch_push(const AppPatch *patch, int distance, GameTerrain *terrain, AppEditStep *step,
                    CoreError *error);
#endif
