// What the parts of game_resolve_screen share.
#ifndef GAME_SCREENS_DRAFT_H
#define GAME_SCREENS_DRAFT_H
#include "game/screens/targets.h"

typedef struct {
    CoreWidgetText text;
    int uses;
} GameWidgetName;

typedef struct {
    Game *game;
    GdlMachine *machine;
    CoreWidgets *list;
    GameWidgetTargets *targets;
    GdlDatum *values; // Of the variables that the widget at hand can name,
    int value_count;  // which are so many.
    int box;          // The parent of the widget at hand, or -1.
    GdlPlace place;   // Of the last widget.

    struct {
        GameWidgetName *at;
        int count, capacity;
    } names;
    CoreIndex name_index;
} GameDraft;

// A widget, with those of its properties that are not shown.
typedef struct {
    CoreWidget widget;
    GdlDatum name, accepts;
    bool is_whole, has_bar;
} GameDraftWidget;

// None, with a warning, if it is not of those types. `what` is the subject of "must be".
GdlDatum game_draft_value(GameDraft *draft, const GdlLiveValue *value, GdlTypes types,
                          const char *what);
CoreWidgetText game_draft_text(GameDraft *draft, GdlDatum value); // None is "".
CoreWidgetText game_draft_image(GameDraft *draft, GdlDatum name, GdlPlace place);
CoreWidgetColor game_draft_color(GameDraft *draft, GdlDatum color, GdlPlace place);
void game_draft_properties(GameDraft *draft, const GdlWidget *syntax, GameDraftWidget *made);

// The name, cut to fit; then ":" and the slot, unless that is -1; then "/2" or the like if another
// widget has that name already.
CoreWidgetText game_draft_name(GameDraft *draft, const char *name, int slot);
void game_free_draft(GameDraft *draft);
#endif
