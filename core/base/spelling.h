// Names that are written differently, and are the same to a reader or to other systems.
#ifndef CORE_BASE_SPELLING_H
#define CORE_BASE_SPELLING_H
#include <stdbool.h>
#include <stdint.h>

// True if they differ only in whether an accent is part of its letter, as typed, or follows it, as
// macOS stores names.
bool core_spelling_is_same(const char *a, const char *b);
uint64_t core_spelling_hash(const char *text, uint64_t seed); // Equal for those that are the same.
// They may also differ in the case of their letters, as one file's names do.
bool core_spelling_is_alike(const char *a, const char *b);
bool core_spelling_is_ascii(const char *text); // It then has no other form.
#endif
