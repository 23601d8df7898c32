// Files that the build puts in the program: see cmake/embed.cmake.
#ifndef CORE_BASE_EMBEDDED_H
#define CORE_BASE_EMBEDDED_H
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name;     // NULL ends a table.
    const uint8_t *bytes; // A zero follows them, so that a text is a string.
    size_t size;
} CoreEmbeddedFile;

// NULL if the table has no such file. `name` need not end after `length` bytes.
const CoreEmbeddedFile *core_embedded_find(const CoreEmbeddedFile *table, const char *name,
                                           size_t length);
#endif
