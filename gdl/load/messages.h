// Errors and warnings: gathered in any order, then sorted and set out for a terminal.
#ifndef GDL_LOAD_MESSAGES_H
#define GDL_LOAD_MESSAGES_H
#include "core/base/suggest.h"
#include "gdl/load/loader.h"

void gdl_error(GdlLoader *loader, GdlPlace place, const char *format, ...) CORE_PRINTF(3, 4);
void gdl_warning(GdlLoader *loader, GdlPlace place, const char *format, ...) CORE_PRINTF(3, 4);
// For a limit on a total, which all that follows would pass too: one text is given at one place.
void gdl_error_once(GdlLoader *loader, GdlPlace place, const char *format, ...) CORE_PRINTF(3, 4);
void gdl_warning_once(GdlLoader *loader, GdlPlace place, const char *format, ...) CORE_PRINTF(3, 4);

// No more will be shown, so there is no need to look for them.
static inline bool gdl_has_too_many_errors(const GdlLoader *loader) {
    return loader->error_count > GDL_MAX_MESSAGES;
}

// Parts of messages.
const char *gdl_shown(GdlLoader *loader, const char *text);        // Cut short if it is long.
const char *gdl_did_you_mean(GdlLoader *loader, const char *name); // Empty for NULL.
const char *gdl_suggest(GdlLoader *loader, const CoreSuggestion *suggestion);
const char *gdl_nearest(const char *typed, const char *const *known); // The list ends in NULL.
const char *gdl_list(GdlLoader *loader, const char *const *words);    // "A, B or C"
const char *gdl_describe_types(GdlLoader *loader, GdlTypes types);    // "a number or a string"

// "line:column", with the file's name before it if that is not the file of `from`.
const char *gdl_describe_place(GdlLoader *loader, GdlPlace place, GdlPlace from);

// A place in a file's text. Starts as {0}, and only moves on, so one pass serves many messages.
typedef struct {
    const char *at;
    GdlPlace place;
} GdlCursor;

// Writes "file:line:column: severity: summary", the source line, and a caret.
void gdl_set_out_message(const GdlLoader *loader, GdlCursor *cursor, GdlPlace place,
                         const char *severity, const char *summary, char *text, size_t capacity);
void gdl_finish_messages(GdlLoader *loader);
#endif
