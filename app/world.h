// The part of a scene that changes: its edits, saving them, and reloading its text.
// Only for a scene opened with APP_PLAY, APP_PLAY_UNSAVED or APP_EDIT, unless a function says
// otherwise. Call these from one thread, between frames.
#ifndef APP_WORLD_H
#define APP_WORLD_H
#include "app/scene.h"
#include "svo/edits/edits.h"

// The layer that app_scene_source shows. For any scene: NULL if it has no world.
SvoEdits *app_scene_edits(const AppScene *scene);
// For any scene. False once drawing or reading has met a damaged page.
bool app_scene_check(const AppScene *scene, CoreError *error);
// For any scene. NULL if it has no world file.
const char *app_scene_world_path(const AppScene *scene);
uint64_t app_scene_seed(const AppScene *scene); // For any scene: its world's, if it has one.
// For any scene: the memory that its edits take, saved or not.
size_t app_scene_edit_bytes(const AppScene *scene);
// What the user should know of how the world was opened, or NULL. It was printed too.
const char *app_scene_notice(const AppScene *scene);

// For any scene: what its world keeps this level's edits and state under, whatever the level is
// called by now. No two levels of a world ever share one. NULL stands for a model's only level.
const char *app_scene_level_key(const AppScene *scene, const GdlLevel *level);

// The palette of app_scene_source. Add colours to it with core_palette_add.
CorePalette *app_scene_growable_palette(AppScene *scene);
// The game's Voxel definitions, in the file's order. The palette has their names.
int app_scene_voxel_count(const AppScene *scene);
CoreMaterialId app_scene_voxel(const AppScene *scene, int index);
// Reads a .vox into the scene's palette: svo_vox_source of it is an SvoEdit's model. The caller
// destroys it before the scene. NULL on failure.
SvoVox *app_scene_read_stamp(AppScene *scene, const char *path, CoreError *error);

enum { APP_AUTOSAVE_SECONDS = 3 };

typedef enum {
    APP_SAVE_QUIET,    // No news.
    APP_SAVE_FINISHED, // A save has reached the disk.
    APP_SAVE_FAILED,   // See the error. The edits are kept, and a later call tries again.
} AppSaveNews;

// Call each frame, and at least once a second while idle, with core_clock_seconds(). Every few
// seconds, if anything has changed, it starts a save on another thread. It never waits for one.
AppSaveNews app_scene_autosave(AppScene *scene, double now, CoreError *error);
// Returns once everything is on disk. Closing a scene does not save it.
// Both do nothing for APP_PLAY_UNSAVED.
bool app_scene_save(AppScene *scene, CoreError *error);
// For APP_PLAY_UNSAVED: writes what a save would hold to a new world file.
bool app_scene_write_snapshot(AppScene *scene, const char *path, CoreError *error);

// Where the player last was in this level.
typedef struct {
    CoreVec3 position;
    double azimuth, elevation; // Degrees, as in core_vec3_from_angles.
    double speed;              // Of flight, in cells a second.
} AppSavedView;

bool app_scene_saved_view(const AppScene *scene, AppSavedView *view); // False if there is none.
void app_scene_set_view(AppScene *scene, const AppSavedView *view);   // Cheap. Saved with the rest.

// The scene's file and its assets, with those that a failed reload asked for. None if the scene is
// a saved world. The paths last until the next reload.
int app_scene_watched_count(const AppScene *scene);
const char *app_scene_watched_path(const AppScene *scene, int index);

typedef struct {
    int line, error_count; // Of the first error; the line is 0 if it has none.
    char text[2048];       // "file:line:column: error: ...", then the line and a caret.
} AppReloadFailure;

// Reads the scene's files again, and gives a new scene that has taken over the edits, their
// history, the view and the open world file. It has a new palette, so look materials up again.
// Destroy the renderers, trees and stamps of the old scene, and then close it.
// On an error, which is printed too, gives NULL, and the old scene goes on as it was.
AppScene *app_scene_reload(AppScene *scene, AppReloadFailure *failure);
#endif
