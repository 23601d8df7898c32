// Most games give their player no looks, as nobody sees it. In company it is drawn as a person.
#ifndef GAME_VIEW_FIGURES_H
#define GAME_VIEW_FIGURES_H
#include "game/state/state.h"

enum { GAME_FIGURE_PARTS = 6, GAME_FIGURE_HEIGHT = 24 }; // In its own cells.

typedef struct {
    CoreGrid model;
    CoreVec3 pivot, joint; // In the model; and from between the feet.
    double swing;          // In degrees, as it walks.
    bool follows_gaze, carries;
} GameFigurePart;

struct GameFigure {
    GameFigurePart parts[GAME_FIGURE_PARTS];
};

static inline bool game_needs_figure(const Game *game, const GameObject *player) {
    return game->everyone.count > 1 && !player->kind->is_visible && !player->is_hidden;
}

// In the colours that the player's number has. NULL when out of memory.
const GameFigure *game_figure(Game *game, int player);
#endif
