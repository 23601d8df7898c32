// Memory for large tables that are read at random.
#ifndef CORE_MEMORY_H
#define CORE_MEMORY_H
#include <stddef.h>

// Aligned to a page, and on huge pages where the system has them. `bytes` is a power of two, and at
// least 4096. NULL when out of memory; release it with free.
void *core_allocate_table(size_t bytes);
#endif
