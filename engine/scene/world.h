// The part of a scene that changes: its edits, saving them, and reloading its text.
// Only for a scene opened with ENGINE_PLAY, ENGINE_PLAY_UNSAVED or ENGINE_EDIT, unless a function
// says otherwise. Call these from one thread, between frames.
#ifndef ENGINE_SCENE_WORLD_H
#define ENGINE_SCENE_WORLD_H
#include "engine/scene/liquids.h"
#include "engine/scene/scene.h"
#include "svo/edits/edits.h"

// The layer that engine_scene_source shows. For any scene: NULL if it has no world.
SvoEdits *engine_scene_edits(const EngineScene *scene);
// For any scene. False once drawing or reading has met a damaged page. The host hears now of
// any part of a model that was left out.
bool engine_scene_check(const EngineScene *scene, CoreError *error);
uint64_t engine_scene_seed(const EngineScene *scene); // For any scene: its world's, if it has one.
// For any scene: the memory that its edits take, saved or not.
size_t engine_scene_edit_bytes(const EngineScene *scene);
// What the user should know of how the world was opened, or NULL. It was printed too.
const char *engine_scene_notice(const EngineScene *scene);

// The palette of engine_scene_source. Add colours to it with core_palette_add.
CorePalette *engine_scene_growable_palette(EngineScene *scene);
// The game's Voxel definitions, in the file's order. The palette has their names.
int engine_scene_voxel_count(const EngineScene *scene);
CoreMaterialId engine_scene_voxel(const EngineScene *scene, int index);

enum { ENGINE_AUTOSAVE_SECONDS = 3 };

typedef enum {
    ENGINE_SAVE_QUIET,    // No news.
    ENGINE_SAVE_FINISHED, // A save has reached the disk.
    ENGINE_SAVE_FAILED,   // See the error. The edits are kept, and a later call tries again.
} EngineSaveNews;

// Call each frame, and at least once a second while idle, with core_clock_seconds(). Every few
// seconds, if anything has changed, it starts a save on another thread. It never waits for one.
EngineSaveNews engine_scene_autosave(EngineScene *scene, double now, CoreError *error);
// Returns once everything is on disk. Closing a scene does not save it.
// Both do nothing for ENGINE_PLAY_UNSAVED.
bool engine_scene_save(EngineScene *scene, CoreError *error);
// For ENGINE_PLAY_UNSAVED: writes what a save would hold to a new world file.
bool engine_scene_write_snapshot(EngineScene *scene, const char *path, CoreError *error);

bool engine_scene_saved_view(const EngineScene *scene,
                             EngineSavedView *view); // False if there is none.
void engine_scene_set_view(EngineScene *scene,
                           const EngineSavedView *view); // Cheap. Saved with the rest.

// The scene's file and its assets, with those that a failed reload asked for. None if the scene is
// a saved world. The paths last until the next reload.
int engine_scene_watched_count(const EngineScene *scene);
const char *engine_scene_watched_path(const EngineScene *scene, int index);

// Reads the scene's files again, and gives a new scene that has taken over the edits, their
// history, the view and the open world file. It has a new palette, so look materials up again.
// Destroy the renderers, trees and stamps of the old scene, and then close it.
// On an error, which the host hears too, gives NULL, and the old scene goes on as it was.
EngineScene *engine_scene_reload(EngineScene *scene, EngineReloadFailure *failure);
#endif
