#include "core/base/bytes.h"

#include <stdlib.h>

bool core_bytes_create(CoreBytes *run, size_t size, CoreError *error) {
    *run = (CoreBytes){.bytes = malloc(size + 1)};
    if (!run->bytes) return core_fail_out_of_memory(error);
    run->size = size;
    run->bytes[size] = 0;
    return true;
}

void core_bytes_free(CoreBytes *run) {
    free(run->bytes);
    *run = (CoreBytes){0};
}
