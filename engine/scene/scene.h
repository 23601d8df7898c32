// Opens a game, a model or a saved world, and keeps the world that it describes.
#ifndef ENGINE_SCENE_SCENE_H
#define ENGINE_SCENE_SCENE_H
#include "core/cells/density.h"
#include "core/os/manifest.h"
#include "engine/scene/types.h"
#include "formats/common/model.h"
#include "gdl/game.h"
#include "render/options.h"
#include "svo/tree/tree.h"

EngineSceneOptions engine_scene_default_options(void);
EngineSceneOptions engine_scene_options_from(const VxkWorldDef *def); // It borrows the strings.

// The host hears every error and warning. NULL on failure, with the first in `error`.
EngineScene *engine_scene_open(const EngineSceneOptions *options, CoreError *error);
void engine_scene_close(EngineScene *scene); // Accepts NULL.

// Opening in two steps, for commands that also accept a game with no landscape. Until a level is
// entered, such a scene has no source, camera or tree. A model needs no second step.
EngineScene *engine_scene_read(const EngineSceneOptions *options, CoreError *error);
bool engine_scene_enter_level(EngineScene *scene, const GdlLevel *level);

bool engine_tell_error(const CoreHost *host, const CoreError *error); // Always false.
const CoreHost *engine_scene_host(const EngineScene *scene);
bool engine_scene_is_editable(const EngineScene *scene);
const char *engine_scene_path(const EngineScene *scene);
const char *engine_scene_world_path(const EngineScene *scene); // NULL if it has no world file.
// Has the world, and every file that the scene has read. Enter any other file before using it.
CoreManifest *engine_scene_manifest(const EngineScene *scene);
// With its side files.
bool engine_enter_world(CoreManifest *manifest, const char *path, CoreFileRole role,
                        CoreError *error);
const CorePalette *engine_scene_palette(const EngineScene *scene);
const FormatModel *engine_scene_model(const EngineScene *scene); // NULL for a game.
bool engine_scene_is_exhibit(const EngineScene *scene);          // A model that is no landscape.
const GdlGame *engine_scene_game(const EngineScene *scene);      // NULL for a model.
// The level last entered, or else the one that the options chose. NULL if there is none.
const GdlLevel *engine_scene_level(const EngineScene *scene);

// What its world keeps this level's edits and state under, whatever the level is
// called by now. No two levels of a world ever share one. NULL stands for a model's only level.
const char *engine_scene_level_key(const EngineScene *scene, const GdlLevel *level);

const char *engine_scene_title(const EngineScene *scene);
CoreSource engine_scene_source(const EngineScene *scene);
// For framing a model: its source, with an extent that just holds it and what is built beside it.
CoreSource engine_scene_exhibit(const EngineScene *scene);
CoreDensity engine_scene_density(const EngineScene *scene); // {0} for a model.

// What the scene asks for when the user says nothing: its sun, level of detail and so on, with the
// threads and code path that it was opened with.
RenderOptions engine_scene_render_options(const EngineScene *scene);
RenderScene engine_scene_setting(const EngineScene *scene); // That, but for a model's box.
RenderTuning engine_scene_tuning(const EngineScene *scene); // With no host.

// A model framed whole from three-quarters above, or a level seen from its spawn point.
// `aspect` is the picture's width over its height.
CoreCamera engine_scene_camera(const EngineScene *scene, double fov, double aspect);

// A new, empty octree of the scene, for pictures at this level of detail. The caller destroys it,
// before closing the scene. Its budget is what the edits leave of the options' memory. NULL when
// out of memory.
SvoTree *engine_scene_create_tree(const EngineScene *scene, double lod);
#endif
