// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's switch for madvise.
#define _DEFAULT_SOURCE
#include "core/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

void *core_allocate_table(size_t bytes) {
    const size_t huge_page = (size_t)2 << 20;
    void *table = aligned_alloc(bytes < huge_page ? 4096 : huge_page, bytes);
#ifdef MADV_HUGEPAGE
    if (table && bytes >= huge_page) (void)madvise(table, bytes, MADV_HUGEPAGE); // Only a hint.
#endif
    return table;
}
