#include "core/os/memory.h"

#include "core/os/handle_windows.h"

#include <malloc.h>

void *core_allocate_aligned(size_t alignment, size_t bytes) {
    return _aligned_malloc(bytes, alignment);
}
void core_free_aligned(void *memory) { _aligned_free(memory); }

void *core_allocate_table(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void core_free_table(void *table, size_t bytes) {
    (void)bytes;
    if (table) VirtualFree(table, 0, MEM_RELEASE);
}

void core_memory_fit_address_cap(void) {} // There is no such cap.
