// What the program asks of the system's memory, beyond malloc.
#ifndef CORE_OS_MEMORY_H
#define CORE_OS_MEMORY_H
#include <stddef.h>

// `bytes` is a multiple of the alignment. NULL when out of memory.
void *core_allocate_aligned(size_t alignment, size_t bytes);
void core_free_aligned(void *memory); // Accepts NULL.

// Zeroed, aligned to a page, and on huge pages where the system has them. A page costs nothing
// until some thread touches it. `bytes` is a multiple of a page's size. NULL when out of
// memory.
void *core_allocate_table(size_t bytes);
// Zeroed, of any size, with a descriptor for another process to map it by. The caller closes that.
// NULL on failure, with the cause in errno.
void *core_allocate_shared_table(size_t bytes, int *descriptor);
void core_free_table(void *table, size_t bytes); // Accepts NULL.

// Under a cap on addresses (ulimit -v), keeps threads from using it up: each reserves far more than
// it touches. Call it before any thread starts.
void core_memory_fit_address_cap(void);
#endif
