// Writes bytes as their differences from others that the reader has. A change costs a few bytes
// more than its own, even if it shifts all that follows.
#ifndef GAME_REPLICA_FORMS_DELTA_H
#define GAME_REPLICA_FORMS_DELTA_H
#include "game/replica/forms/codec.h"

void game_write_delta(GameArchive *archive, CoreBytes base, CoreBytes now);
// Appends at most `most` bytes to `now`. If that is NULL, it only reads past the delta.
void game_read_delta(GameArchive *archive, CoreBytes base, GameArchive *now, size_t most);
#endif
