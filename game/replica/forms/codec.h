// What messages need beyond a GameArchive's own forms, which are made for saves.
#ifndef GAME_REPLICA_FORMS_CODEC_H
#define GAME_REPLICA_FORMS_CODEC_H
#include "game/records/archive.h"

// What has been written. It lasts until the next write.
static inline CoreBytes game_written(const GameArchive *archive) {
    return (CoreBytes){archive->output, archive->at};
}
static inline size_t game_unread(const GameArchive *archive) {
    return archive->fault.status ? 0 : archive->size - archive->at;
}
static inline bool game_bytes_equal(CoreBytes a, CoreBytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}
uint64_t game_hash_bytes(CoreBytes bytes);

static inline void game_put_number(GameArchive *archive, int64_t number) {
    game_archive_integer(archive, number, 0, 0);
}
static inline int64_t game_take_number(GameArchive *archive, int64_t low, int64_t high) {
    const int64_t number = game_archive_integer(archive, 0, low, high);
    return archive->fault.status && low > 0 ? low : number;
}
// A counter, of ticks, messages or bytes. It is far from overflow.
static inline int64_t game_archive_counter(GameArchive *archive, int64_t counter) {
    return game_archive_integer(archive, counter, 0, INT64_MAX / 8);
}
// Exact, and short for round numbers. It reads as 0 on a fault.
double game_archive_short_real(GameArchive *archive, double real, double limit);
CoreVec3 game_archive_short_vector(GameArchive *archive, CoreVec3 vector, double limit);
// To the nearest 1 / `steps`, and held within the limit.
double game_archive_rounded(GameArchive *archive, double real, double steps, double limit);
// Likewise, from a cell of the world.
CoreVec3 game_archive_point(GameArchive *archive, CoreVec3 point, CoreCell anchor, double steps);

void game_put_bytes(GameArchive *archive, CoreBytes bytes);
// With their count. What is read points into the input.
CoreBytes game_archive_run(GameArchive *archive, CoreBytes run, int most);
CoreBytes game_take_bytes(GameArchive *archive, size_t size); // Empty on a fault.
// Reads or writes a text of fewer than `capacity` bytes.
void game_archive_text(GameArchive *archive, char *text, size_t capacity);
// Replaces what `kept` holds. False when out of memory.
bool game_keep_bytes(CoreBytes *kept, CoreBytes bytes);

// Gives `outer` the fault of one that read or wrote a part of it, or the fault of a part left over.
void game_archive_adopt(GameArchive *outer, GameArchive *inner);
// False after a fault, or if input is left. `sender` is who wrote it, as in "the server".
bool game_finish_message(GameArchive *archive, const char *sender, CoreError *error);
#endif
