// The materials to build with: the scene's own, a spread of colours, and any that were picked.
#ifndef APP_EDITOR_MATERIAL_BAR_H
#define APP_EDITOR_MATERIAL_BAR_H
#include "engine/scene/world.h"

enum { APP_BAR_SLOTS = 10 }; // On a page: one for each number key.

// Starts as {0}. It holds materials rather than ids, so that only those in use enter the palette.
typedef struct {
    CoreMaterial *materials;
    int count, capacity, chosen;
} AppMaterialBar;

// Call again after a reload: the same Voxel stays chosen, if it is still there.
bool app_bar_fill(AppMaterialBar *bar, const EngineScene *scene, CoreError *error);
void app_bar_free(AppMaterialBar *bar);

// Chooses a material, adding it if need be.
bool app_bar_choose(AppMaterialBar *bar, const CoreMaterial *material, CoreError *error);
void app_bar_choose_slot(AppMaterialBar *bar, int slot); // Of the page on show.
// Both wrap round.
void app_bar_move(AppMaterialBar *bar, int slots);
void app_bar_turn_page(AppMaterialBar *bar, int pages);
int app_bar_page_count(const AppMaterialBar *bar);
#endif
