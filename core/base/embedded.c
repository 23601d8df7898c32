#include "core/base/embedded.h"

#include <string.h>

const CoreEmbeddedFile *core_embedded_find(const CoreEmbeddedFile *table, const char *name,
                                           size_t length) {
    for (const CoreEmbeddedFile *file = table; file->name; file++)
        if (strlen(file->name) == length && memcmp(file->name, name, length) == 0) return file;
    return NULL;
}
