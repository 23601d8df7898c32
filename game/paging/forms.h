// The saved forms of objects and of what they hold, for records and for a whole save alike.
#ifndef GAME_PAGING_FORMS_H
#define GAME_PAGING_FORMS_H
#include "game/records/packed.h"

// values.c
void game_archive_id(GameArchive *archive, GameId *id); // An object that is gone reads as {0}.
void game_archive_datum(GameArchive *archive, GdlDatum *datum);

// scripts.c
void game_archive_scripts(GameArchive *archive, GameObject *object); // Attributes and trees.

// objects.c
void game_archive_object(GameArchive *archive, GameObject *object);
// A level by its key. -1 if there is none, and GAME_NO_SUCH_LEVEL if the game no longer has it.
int game_archive_level_number(GameArchive *archive, int level);

// pack.c
bool game_pack(Game *game, GameObject *object, GamePacked *packed, CoreError *error);
// Into a bare object. What it refers to must be in memory, unless that is unseen.
bool game_unpack(Game *game, const GamePacked *packed, GameObject *object, CoreError *error);
// Gives {0} if it has never been cells.
bool game_peek_fixture(Game *game, const GamePacked *packed, GameFixture *fixture,
                       CoreError *error);
// Adds the numbers of the objects that it refers to.
bool game_list_references(Game *game, const GamePacked *packed, GameNumbers *numbers,
                          CoreError *error);

// Takes what game_archive_object wrote.
void game_archive_take_object(GameArchive *archive, GamePacked *packed);

// What few objects have. A whole game keeps each in a section, for all its objects.
typedef enum { GAME_EXTRA_FIXTURE, GAME_EXTRA_HIDDEN_PARTS, GAME_EXTRA_COUNT } GameExtra;
bool game_has_extra(const GameObject *object, GameExtra extra);
void game_archive_extra(GameArchive *archive, GameObject *object, GameExtra extra);
void game_archive_take_extra(GameArchive *archive, GamePacked *packed, GameExtra extra);
#endif
