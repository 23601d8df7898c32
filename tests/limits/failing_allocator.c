// Linked into a copy of the program, this stands in for the allocator of our code and of every
// library. FAIL_ALLOCATION=N fails the Nth call, and FAIL_ALLOCATION=N+ every later one too. With 0
// none fails, and the number of calls is printed at the end.
#define _GNU_SOURCE // NOLINT: for dladdr.
#include "tests/support/capped.h"

#include <dlfcn.h>
#include <errno.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN: it replaces the C library's functions, which have no other place for their state.
#if TEST_IS_SANITIZED
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *memory, size_t size);
void *REAL(memalign)(size_t alignment, size_t size);

// The sanitizer allocates before it is ready to check anything.
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

static atomic_long calls;
static long failing_call;
static bool is_counting, keeps_failing;
// Clang's OpenMP runtime crashes without memory, where GCC's says so and exits. So it is spared.
static void *spared_library;

static void *library_at(const void *address) {
    Dl_info found;
    return address && dladdr(address, &found) ? found.dli_fbase : NULL;
}

static void print_count(void) { (void)fprintf(stderr, "allocations: %ld\n", (long)calls); }

// Libraries have started by now. What they do before main is out of the program's hands.
__attribute__((constructor)) static void start_counting(void) {
    char *rest, *setting = getenv("FAIL_ALLOCATION");
    if (!setting) return;
    failing_call = strtol(setting, &rest, 10);
    keeps_failing = *rest == '+';
    if (!failing_call) (void)atexit(print_count);
    spared_library = library_at(dlsym(RTLD_DEFAULT, "__kmpc_fork_call"));
    (void)omp_get_max_threads(); // Which starts it.
    is_counting = true;
}

UNCHECKED static bool fails_for(const void *caller) {
    if (!is_counting) return false;
    long call = ++calls;
    if (call != failing_call && !(keeps_failing && call > failing_call)) return false;
    if (spared_library && library_at(caller) == spared_library) return false;
    errno = ENOMEM;
    return true;
}
#define FAILS fails_for(__builtin_return_address(0))

UNCHECKED void *malloc(size_t size) { return FAILS ? NULL : REAL(malloc)(size); }

UNCHECKED void *calloc(size_t count, size_t size) {
    return FAILS ? NULL : REAL(calloc)(count, size);
}

UNCHECKED void *realloc(void *memory, size_t size) {
    return size && FAILS ? NULL : REAL(realloc)(memory, size);
}

UNCHECKED void *aligned_alloc(size_t alignment, size_t size) {
    return FAILS ? NULL : REAL(memalign)(alignment, size);
}

// C++'s `new` and `new[]` throw when they fail, and C cannot catch that. So none may be reached.
void *new_object(size_t size) __asm__("_Znwm");
void *new_array(size_t size) __asm__("_Znam");

UNCHECKED void *new_object(size_t size) {
    if (is_counting) abort();
    return REAL(malloc)(size);
}

UNCHECKED void *new_array(size_t size) { return new_object(size); }
// NOLINTEND
