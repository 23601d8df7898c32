// What the program asks of the system's memory, beyond malloc.
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H
#include <stddef.h>

// Aligned to a page, and on huge pages where the system has them. `bytes` is a power of two, and at
// least 4096. NULL when out of memory; release it with free.
void *core_allocate_table(size_t bytes);

// Under a cap on addresses (ulimit -v), keeps threads from using it up: each reserves far more than
// it touches. Call it before any thread starts.
void core_memory_fit_address_cap(void);
#endif
