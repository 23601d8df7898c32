// What the HUD needs to know of the world, to draw over it. None of this changes the game.
#ifndef GAME_VIEW_TARGETS_H
#define GAME_VIEW_TARGETS_H
#include "core/cells/source.h"
#include "game/view/view.h"

// As it is drawn.
typedef struct {
    CoreVec3 centre, sides[3]; // Of the box round its models. A position's has no size.
    CoreVec3 top;              // Over its position, as high as its highest part.
} GameTarget;

GameTarget game_hud_target(const Game *game, const GameHudItem *item, double blend);
bool game_has_drawn_object(const Game *game, uint32_t number); // In this level, and not hidden.
// The cell that the viewer aims at, or that is under its pointer while that is shown.
bool game_find_aimed_cell(Game *game, int viewer, double range, CoreCell *cell);

typedef struct {
    bool has_body, is_grounded;
    CoreVec3 position; // Of its body.
    double yaw;
    uint32_t seen_from_within; // The number of its body, in first person. Otherwise 0.
    bool is_camera_placed, is_camera_turned; // By a script.
} GameViewer;

GameViewer game_viewer(const Game *game, int viewer, double blend);

// False if a solid cell hides the point. One that lies on a face can be seen.
bool game_shows_point(Game *game, CoreVec3 eye, CoreVec3 point);
CoreMaterialId game_drawn_material(Game *game, CoreCell cell); // With its joins.
CoreSource game_level_cells(const Game *game);                 // {0} if no level is open.
GameDrawList game_last_draw_list(const Game *game);
#endif
