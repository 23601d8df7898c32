// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's switch for madvise and memfd.
#define _GNU_SOURCE
#include "core/os/memory.h"

#include <malloc.h>
#include <omp.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

void *core_allocate_aligned(size_t alignment, size_t bytes) {
    return aligned_alloc(alignment, bytes);
}
void core_free_aligned(void *memory) { free(memory); }

void *core_allocate_table(size_t bytes) {
    // A huge page must be aligned to its size, so what lies round that is given back.
    const size_t huge_page = (size_t)2 << 20, spare = bytes < huge_page ? 0 : huge_page;
    char *mapped =
        mmap(NULL, bytes + spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    if (!spare) return mapped;
    const size_t before = -(uintptr_t)mapped % huge_page;
    if (before) (void)munmap(mapped, before);
    (void)munmap(mapped + before + bytes, spare - before);
#ifdef MADV_HUGEPAGE
    (void)madvise(mapped + before, bytes, MADV_HUGEPAGE); // Only a hint.
#endif
    return mapped + before;
}

void *core_allocate_shared_table(size_t bytes, int *descriptor) {
    *descriptor = memfd_create("voxkiln", MFD_CLOEXEC);
    if (*descriptor < 0) return NULL;
    void *mapped = ftruncate(*descriptor, (off_t)bytes) == 0
                       ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, *descriptor, 0)
                       : MAP_FAILED;
    if (mapped != MAP_FAILED) return mapped;
    (void)close(*descriptor);
    return NULL;
}

void core_free_table(void *table, size_t bytes) {
    if (table) (void)munmap(table, bytes);
}

void core_memory_fit_address_cap(void) {
    // A stack takes 8 MB and a heap of the C library 64, so each kind gets a quarter at most.
    const rlim_t bytes_a_thread = 32 << 20, bytes_a_heap = 256 << 20;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return;
    rlim_t threads = cap.rlim_cur / bytes_a_thread, cores = (rlim_t)omp_get_max_threads();
    if (threads < cores) omp_set_num_threads(threads ? (int)threads : 1);
#ifdef M_ARENA_MAX
    rlim_t heaps = cap.rlim_cur / bytes_a_heap + 1;
    if (heaps < 8 * cores) (void)mallopt(M_ARENA_MAX, (int)heaps);
#endif
}
