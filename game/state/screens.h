// What a player has open, and what it was last shown.
#ifndef GAME_STATE_SCREENS_H
#define GAME_STATE_SCREENS_H
#include "gdl/behavior/datum.h"
#include "gdl/syntax/screens.h"

typedef struct {
    const GdlDefinition *definition; // NULL if none is open.
    GdlDatum arguments[GDL_MAX_OPENING_ARGUMENTS];
    GdlString *level; // The key of the one that it was opened in, whose cells its arguments name.
} GameOpenScreen;

typedef struct {
    CoreWidgets list;
    bool is_fresh;
} GameShown;

typedef struct {
    GameOpenScreen open;
    int64_t inputs; // So far. Random tells them apart by this, as a paused game has one tick.

    // Not saved.
    GameShown screen, layouts;
    bool is_told; // Those come from a server.
} GameScreens;

static inline void game_visit_screen_values(const GameScreens *screens,
                                            void (*visit)(void *context, GdlDatum value),
                                            void *context) {
    for (int i = 0; screens->open.definition && i < GDL_MAX_OPENING_ARGUMENTS; i++)
        visit(context, screens->open.arguments[i]);
}

// Leaves it as a new player's.
static inline void game_clear_screens(GameScreens *screens) {
    core_widgets_free(&screens->screen.list);
    core_widgets_free(&screens->layouts.list);
    *screens = (GameScreens){0};
}
#endif
