#include "core/base/spelling.h"

#include "core/math/maths.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_PARTS = 1024 }; // More than any name of a game or of a file has.

// A text's characters, with each accent after its letter, in one order.
typedef struct {
    int32_t at[MOST_PARTS];
    size_t count;
} Parts;

// False for what is too long for a name, or is not UTF-8. That has no other spelling.
static bool split(const char *text, utf8proc_option_t options, Parts *parts) {
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)text, 0, parts->at, MOST_PARTS,
                                                options | UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE);
    parts->count = (size_t)count;
    return count >= 0 && count <= MOST_PARTS;
}

static bool match(const char *a, const char *b, utf8proc_option_t options) {
    Parts first, second;
    return split(a, options, &first) && split(b, options, &second) && first.count == second.count &&
           memcmp(first.at, second.at, first.count * sizeof *first.at) == 0;
}

bool core_spelling_is_ascii(const char *text) {
    while (*text && !(*text & 0x80)) text++;
    return !*text;
}

bool core_spelling_is_same(const char *a, const char *b) {
    if (strcmp(a, b) == 0) return true;
    return !(core_spelling_is_ascii(a) && core_spelling_is_ascii(b)) && match(a, b, 0);
}

bool core_spelling_is_alike(const char *a, const char *b) {
    return strcmp(a, b) == 0 || match(a, b, UTF8PROC_CASEFOLD);
}

uint64_t core_spelling_hash(const char *text, uint64_t seed) {
    Parts parts;
    if (core_spelling_is_ascii(text) || !split(text, 0, &parts))
        while (*text) seed = core_mix64(seed + (uint8_t)*text++);
    else
        for (size_t i = 0; i < parts.count; i++) seed = core_mix64(seed + (uint32_t)parts.at[i]);
    return seed;
}
