// Reads or writes the saved form: each function does both, so that the two cannot disagree.
//
// Whole numbers take seven bits a byte, lowest first, and reals are eight bytes, lowest first.
// After a fault, reads give zeros and writes do nothing. Writing never changes what it is given.
#ifndef GAME_RECORDS_ARCHIVE_H
#define GAME_RECORDS_ARCHIVE_H
#include "game/state/state.h"

typedef struct {
    VxkStatus status; // VXK_OK while there is none.
    const char *text;
} GameFault;

typedef struct {
    Game *game;
    bool is_reading;
    const uint8_t *input;
    uint8_t *output;
    size_t at, size;   // `size` is the input's.
    int capacity;      // Of the output.
    size_t heap_bytes; // What the lists and maps so far take once they are read.
    GameFault fault;
    const char *section; // The tag of the one at hand.
    // Reading past something, to keep it as bytes: objects are not looked up.
    bool is_skimming;
    GameNumbers *references; // If not NULL, it gets the numbers of those objects.
    GdlString *lost_level;   // The key of the one that the game was saved in, if the text lacks it.
} GameArchive;

#define GAME_ARCHIVE_FAR 1e15 // Past any position, speed or angle of a game, and far from overflow.

static inline GameArchive game_archive_reader(Game *game, CoreBytes bytes) {
    return (GameArchive){game, true, bytes.bytes, .size = bytes.size};
}
// False after a fault, or if some of the input is left.
bool game_archive_finish(GameArchive *archive, CoreError *error);
void game_archive_check_paging(GameArchive *archive); // Makes its failure a fault.

void game_archive_put(GameArchive *archive, const void *bytes, size_t size);
// Adds to `kept` all that was read or written from `start` on.
void game_archive_keep(GameArchive *archive, size_t start, CoreBytes *kept);

// Reading fails unless it is so.
void game_archive_require(GameArchive *archive, bool is_so, const char *fault);
// Counts towards what scripts may keep, so that nothing is saved that could not be played.
void game_archive_count_heap(GameArchive *archive, size_t bytes);
bool game_archive_has_memory(GameArchive *archive, bool has_memory);

// These take the value to write, and give the value that was read or written.
uint64_t game_archive_bits(GameArchive *archive, uint64_t bits); // Always eight bytes.
int64_t game_archive_integer(GameArchive *archive, int64_t value, int64_t low, int64_t high);
// Of things that take at least a byte each, so a small file cannot ask for much memory.
int game_archive_count(GameArchive *archive, int count, int most);
// NULL stands for itself. A string that is read is never NULL unless `may_be_null`, or on a fault.
GdlString *game_archive_string(GameArchive *archive, GdlString *string, bool may_be_null);
GdlString *game_archive_permanent(GameArchive *archive, GdlString *string, bool may_be_null);
// Permanent, and may be NULL. A key is the world's own, so it is read byte for byte.
GdlString *game_archive_level_key(GameArchive *archive, GdlString *key);
const char *game_archive_name(GameArchive *archive, const char *name); // "" on a fault.

// These work in place.
void game_archive_bytes(GameArchive *archive, CoreBytes *bytes); // Empty, before reading.
void game_archive_flag(GameArchive *archive, bool *flag);
void game_archive_real(GameArchive *archive, double *real, double limit); // Of its magnitude.
void game_archive_vector(GameArchive *archive, CoreVec3 *vector, double limit);
void game_archive_cell(GameArchive *archive, CoreCell *cell);
void game_archive_cell_near_world(GameArchive *archive, CoreCell *cell, int32_t margin);
void game_archive_int32(GameArchive *archive, int32_t *value);
void game_archive_tick(GameArchive *archive, int64_t *tick);
#endif
