// Attributes, poses and the state of trees, as they travel.
#ifndef GAME_REPLICA_FORMS_VALUES_H
#define GAME_REPLICA_FORMS_VALUES_H
#include "game/replica/forms/codec.h"

// Lists may be vast, and are written out wherever they are shared. So each writer has an allowance,
// of about one for each value, and leaves out any that would pass it.
bool game_afford_value(GdlDatum value, int *allowance);

bool game_afford_attribute(GameAttribute attribute, int *allowance);

typedef bool GameAttributeTest(const Game *game, const GameObject *object, GameAttribute attribute);

// Those that pass the test, which may be NULL.
void game_write_attributes(GameArchive *archive, const GameObject *object, GameAttributeTest *test,
                           int *allowance);
// Sets those, and keeps the object's others.
void game_read_attributes(GameArchive *archive, GameObject *object);

// Where its parts are heading, and which are hidden.
void game_archive_poses(GameArchive *archive, GameObject *object);

// Of its own tree, its rules and its handlers. Trees in one state give the same bytes, whatever
// their history.
void game_write_minds(GameArchive *archive, const GameObject *object, int *allowance);
void game_read_minds(GameArchive *archive, GameObject *object);
#endif
