// Names that other systems take for the same file's.
#ifndef CORE_SPELLING_H
#define CORE_SPELLING_H
#include <stdbool.h>

// True if they differ only in the case of A to Z, with or without accents, and in whether an accent
// is part of its letter, as typed, or follows it, as macOS stores names.
bool core_spelling_is_alike(const char *a, const char *b);
// True if they are alike, and one has more accents that follow their letters.
bool core_spelling_differs_in_accent_form(const char *a, const char *b);
#endif
