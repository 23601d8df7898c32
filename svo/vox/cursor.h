// Reads the values of a .vox file, and never past the end of their chunk.
//
// The first fault is kept and every later read gives zero, so a caller checks once, at the end.
#ifndef SVO_VOX_CURSOR_H
#define SVO_VOX_CURSOR_H
#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

enum { SVO_VOX_MAX_WARNINGS = 12 }; // More than there are kinds.

typedef struct {
    CoreError of[SVO_VOX_MAX_WARNINGS];
    const char *formats[SVO_VOX_MAX_WARNINGS];
    int count;
} SvoVoxWarnings;

// Where faults go.
typedef struct {
    const char *name;
    CoreError *error;
    SvoVoxWarnings *warnings; // May be NULL.
    bool failed;
} SvoVoxReport;

// Records a fault at this byte of the file, unless there is one already. Always false.
bool svo_vox_fail(SvoVoxReport *report, size_t offset, const char *format, ...) CORE_PRINTF(3, 4);
// For what is dropped or guessed. Only the first with each format is kept.
void svo_vox_warn(SvoVoxReport *report, size_t offset, const char *format, ...) CORE_PRINTF(3, 4);

typedef struct {
    const uint8_t *file;
    size_t at, end;    // Offsets in the file.
    const char *chunk; // Its id, for messages.
    SvoVoxReport *report;
} SvoVoxCursor;

// Splits off the next `size` bytes. The result is empty after a fault.
SvoVoxCursor svo_vox_take(SvoVoxCursor *cursor, size_t size);
int32_t svo_vox_take_int(SvoVoxCursor *cursor);
// The length of a list whose items take at least `item_size` bytes each, if they can all be there.
size_t svo_vox_take_count(SvoVoxCursor *cursor, size_t item_size);

// Pairs of strings, left where they are in the file.
typedef struct {
    SvoVoxCursor pairs;
    size_t count;
} SvoVoxDictionary;

SvoVoxDictionary svo_vox_take_dictionary(SvoVoxCursor *cursor);
bool svo_vox_value_is(const SvoVoxDictionary *dictionary, const char *key, const char *text);
// These two leave the result alone if the key is missing or blank. Whole numbers place cells, so
// malformed text is a fault. Real ones only set looks, so there it is a warning.
void svo_vox_value_ints(const SvoVoxDictionary *dictionary, const char *key, int32_t *values,
                        int count);
void svo_vox_value_real(const SvoVoxDictionary *dictionary, const char *key, double *value);
#endif
