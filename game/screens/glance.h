// Evaluates a screen's expressions for one player, and leaves no mark on the game: so the game is
// the same whether or not anything draws it. Not for use while a tree is running.
#ifndef GAME_SCREENS_GLANCE_H
#define GAME_SCREENS_GLANCE_H
#include "game/state/state.h"

// What a glance puts back.
typedef struct {
    int64_t steps_left;
    const GdlNode *node, *greediest;
    size_t greediest_bytes;
    bool is_stopped;
    GdlPlace stop_place;
    CoreError stop_cause;
    uint64_t blocks_paid_for[GAME_BLOCKS_REMEMBERED];
} GameGlance;

// A glance has a budget of its own, and searches only the objects that are in memory.
void game_begin_glance(Game *game, const GamePlayer *viewer, GameGlance *glance);
// A script that ran away ends the glance, and not the game: this warns of it, at `place`.
void game_end_glance(Game *game, const GameGlance *glance, GdlPlace place);

// A property of the head of a screen, as true or false.
bool game_screen_says(Game *game, const GamePlayer *viewer, const GameOpenScreen *screen,
                      GdlWidgetKey key, bool usual);
#endif
