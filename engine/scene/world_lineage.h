// Carries a world's levels and Scatters over to the scene's text, however that has changed since.
#ifndef ENGINE_SCENE_WORLD_LINEAGE_H
#define ENGINE_SCENE_WORLD_LINEAGE_H
#include "engine/scene/scene.h"

// Call once the scene is loaded, and before a level is entered. It gives each level its key and
// each Scatter its seed, and changes nothing in the world.
bool engine_trace_lineage(EngineScene *scene, CoreError *error);
bool engine_stage_lineage(const EngineScene *scene, CoreError *error);

// After a reload: the level that `old` was in; or else the first that is new; or else the first.
const GdlLevel *engine_continued_level(const EngineScene *next, const EngineScene *old);
// Warns of the levels that the world has and the text lacks, and makes the last the scene's notice
// if it is a reload's.
void engine_warn_of_absent_levels(EngineScene *scene);
#endif
