// Loads a GDL file into a checked game.
#ifndef GDL_GAME_H
#define GDL_GAME_H
#include "core/image/image.h"
#include "gdl/behavior/program.h"
#include "gdl/behavior/sounds.h"
#include "gdl/load/types.h"
#include "gdl/syntax/screens.h"

#include <stddef.h>

typedef struct GdlGame GdlGame;

// NULL only when out of memory. A game with errors is good for its messages alone.
GdlGame *gdl_game_load(const GdlLoadOptions *options);
void gdl_game_destroy(GdlGame *game); // Accepts NULL.

int gdl_game_error_count(const GdlGame *game);
int gdl_game_message_count(const GdlGame *game);
const GdlMessage *gdl_game_message(const GdlGame *game, int index); // In the file's order.

// Sets out a fault that was found after loading as a message's `text` is. `severity` is "error" or
// "warning".
void gdl_game_explain(const GdlGame *game, GdlPlace place, const char *severity,
                      const char *summary, CoreError *message);
const char *gdl_game_file_name(const GdlGame *game, GdlPlace place); // Printable.

// The first level is the start. A game that defines none has one for each landscape that no other
// landscape uses, under that landscape's name, with the last-defined first.
int gdl_game_level_count(const GdlGame *game);
const GdlLevel *gdl_game_level(const GdlGame *game, int index);

typedef struct {
    const char *kind; // The keyword: "Voxel", "NPC" and so on.
    const char *name;
    GdlPlace place;
} GdlDefinitionInfo;

int gdl_game_definition_count(const GdlGame *game);
GdlDefinitionInfo gdl_game_definition(const GdlGame *game, int index); // In the file's order.

// The checked syntax tree of a definition, by the same index or by name (NULL if there is none).
const GdlDefinition *gdl_game_syntax(const GdlGame *game, int index);
const GdlDefinition *gdl_game_find(const GdlGame *game, GdlKind kind, const char *name);
// The text with its accents in the form that the game has for it, or else `text` itself.
const char *gdl_game_spelling(const GdlGame *game, const char *text);

const GdlProgram *gdl_game_program(const GdlGame *game);  // Its trees, compiled.
const struct GdlFace *gdl_game_face(const GdlGame *game); // NULL if it has none.
const GdlSoundFiles *gdl_game_sounds(const GdlGame *game);
const GdlScreens *gdl_game_screens(const GdlGame *game);
const CoreImage *gdl_game_picture(const GdlGame *game, const char *name); // NULL if it has none.
#endif
