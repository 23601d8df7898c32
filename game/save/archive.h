// Reads or writes the saved form: each function does both, so that the two cannot disagree.
//
// Whole numbers take seven bits a byte, lowest first, and reals are eight bytes, lowest first.
// After a fault, reads give zeros and writes do nothing. Writing never changes what it is given.
#ifndef GAME_SAVE_ARCHIVE_H
#define GAME_SAVE_ARCHIVE_H
#include "game/state.h"

typedef struct {
    Game *game;
    bool is_reading;
    const uint8_t *input;
    uint8_t *output;
    size_t at, size; // `size` is the input's, or the room in the output.
    const char *fault;
} GameArchive;

// Reading fails unless it is so.
void game_archive_require(GameArchive *archive, bool is_so, const char *fault);
bool game_archive_has_memory(GameArchive *archive, bool has_memory);

// These take the value to write, and give the value that was read or written.
uint64_t game_archive_bits(GameArchive *archive, uint64_t bits); // Always eight bytes.
int64_t game_archive_integer(GameArchive *archive, int64_t value, int64_t low, int64_t high);
// Of things that take at least a byte each, so a small file cannot ask for much memory.
int game_archive_count(GameArchive *archive, int count, int most);
// NULL stands for itself. A string that is read is never NULL unless `may_be_null`, or on a fault.
GdlString *game_archive_string(GameArchive *archive, GdlString *string, bool may_be_null);
const char *game_archive_name(GameArchive *archive, const char *name); // "" on a fault.

// These work in place.
void game_archive_flag(GameArchive *archive, bool *flag);
void game_archive_real(GameArchive *archive, double *real, double limit); // Of its magnitude.
void game_archive_vector(GameArchive *archive, CoreVec3 *vector, double limit);
void game_archive_cell(GameArchive *archive, CoreCell *cell);
void game_archive_int32(GameArchive *archive, int32_t *value);
void game_archive_tick(GameArchive *archive, int64_t *tick);
void game_archive_id(GameArchive *archive, GameId *id); // An object that is gone reads as {0}.
void game_archive_datum(GameArchive *archive, GdlDatum *datum);

// objects.c
void game_archive_scripts(GameArchive *archive, GameObject *object); // Attributes and trees.
void game_archive_object(GameArchive *archive, GameObject *object);
// A level by its name. -1 if there is none, and GAME_NO_SUCH_LEVEL if the game no longer has it.
enum { GAME_NO_SUCH_LEVEL = -2 };
int game_archive_level_number(GameArchive *archive, int level);

// effects.c
void game_archive_fixtures(GameArchive *archive);
void game_archive_hidden_parts(GameArchive *archive);
void game_archive_particles(GameArchive *archive);

// matter.c
void game_archive_heat(GameArchive *archive);
void game_archive_rubble(GameArchive *archive);
#endif
