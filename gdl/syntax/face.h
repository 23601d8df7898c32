// The Game definition: how a game presents itself. Nothing in it changes how the game plays.
#ifndef GDL_SYNTAX_FACE_H
#define GDL_SYNTAX_FACE_H
#include "gdl/syntax/values.h"

#define GDL_FACE_KEYWORD "Game"
#define GDL_MUSIC_ATTRIBUTE "Music" // Of a player or a level, in place of the game's.

typedef struct GdlFace {
    GdlPlace place;
    GdlValue title, subtitle, icon, music; // Strings, which are NULL where they were left out.
    GdlProperties keys;                    // Controls and their keys, as in a file of keys.
    GdlProperties camera;
    bool forbids_editor;
    bool has_random_seed; // For a new world, unless the player gives one.
    bool has_fixed_seed;  // Its land suits only seed 0, so the player is offered no other.
    bool has_view;        // For the title screen.
    CoreVec3 position, look_at;
} GdlFace;
#endif
