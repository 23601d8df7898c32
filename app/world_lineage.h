// Carries a world's levels and Scatters over to the scene's text, however that has changed since.
#ifndef APP_WORLD_LINEAGE_H
#define APP_WORLD_LINEAGE_H
#include "app/world.h"

typedef struct AppLineage AppLineage;

// Call once the scene is loaded, and before a level is entered. It gives each level its key and
// each Scatter its seed, and changes nothing in the world.
bool app_trace_lineage(AppScene *scene, CoreError *error);
bool app_stage_lineage(const AppScene *scene, CoreError *error);
void app_lineage_destroy(AppLineage *lineage); // Accepts NULL.

// After a reload: the level that `old` was in; or else the first that is new; or else the first.
const GdlLevel *app_continued_level(const AppScene *next, const AppScene *old);
// Warns of the levels that the world has and the text lacks, and makes the last the scene's notice
// if it is a reload's.
void app_warn_of_absent_levels(AppScene *scene);
#endif
