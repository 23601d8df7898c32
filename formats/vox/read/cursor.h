// Reads the values of a .vox file, and never past the end of their chunk.
//
// The first fault is kept and every later read gives zero, so a caller checks once, at the end.
#ifndef FORMATS_VOX_READ_CURSOR_H
#define FORMATS_VOX_READ_CURSOR_H
#include "core/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { FORMAT_VOX_MAX_WARNINGS = 12 }; // More than there are kinds.

typedef struct {
    CoreError of[FORMAT_VOX_MAX_WARNINGS];
    const char *formats[FORMAT_VOX_MAX_WARNINGS];
    int count;
} FormatVoxWarnings;

// Where faults go.
typedef struct {
    const char *name;
    CoreError *error;
    FormatVoxWarnings *warnings; // May be NULL.
    bool failed;
} FormatVoxReport;

// Records a fault at this byte of the file, unless there is one already. Always false.
bool format_vox_fail(FormatVoxReport *report, size_t offset, const char *format, ...)
    CORE_PRINTF(3, 4);
// For what is dropped or guessed. Only the first with each format is kept.
void format_vox_warn(FormatVoxReport *report, size_t offset, const char *format, ...)
    CORE_PRINTF(3, 4);

typedef struct {
    const uint8_t *file;
    size_t at, end;    // Offsets in the file.
    const char *chunk; // Its id, for messages.
    FormatVoxReport *report;
} FormatVoxCursor;

// Splits off the next `size` bytes. The result is empty after a fault.
FormatVoxCursor format_vox_take(FormatVoxCursor *cursor, size_t size);
int32_t format_vox_take_int(FormatVoxCursor *cursor);
// The length of a list whose items take at least `item_size` bytes each, if they can all be there.
size_t format_vox_take_count(FormatVoxCursor *cursor, size_t item_size);

// Pairs of strings, left where they are in the file.
typedef struct {
    FormatVoxCursor pairs;
    size_t count;
} FormatVoxDictionary;

FormatVoxDictionary format_vox_take_dictionary(FormatVoxCursor *cursor);
bool format_vox_value_is(const FormatVoxDictionary *dictionary, const char *key, const char *text);
// These leave the result alone if the key is missing or blank. Whole numbers place cells, so
// malformed text is a fault. Real ones only set looks, so there it is a warning.
void format_vox_value_ints(const FormatVoxDictionary *dictionary, const char *key, int32_t *values,
                           int count);
void format_vox_value_real(const FormatVoxDictionary *dictionary, const char *key, double *value);
void format_vox_value_reals(const FormatVoxDictionary *dictionary, const char *key, double *values,
                            int count); // At most three.
// Cut to fit.
void format_vox_value_text(const FormatVoxDictionary *dictionary, const char *key, char *text,
                           size_t size);
#endif
