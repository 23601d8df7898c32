// Runs shell commands under a cap of 1 GB on memory.
#ifndef TESTS_SUPPORT_CAPPED_H
#define TESTS_SUPPORT_CAPPED_H
#include "core/math/maths.h"
#include "tests/support/process.h"

// ASan reserves terabytes of addresses, so with it there is no cap.
#ifdef __SANITIZE_ADDRESS__
#define TEST_IS_SANITIZED 1
#elif defined(__has_feature)
#define TEST_IS_SANITIZED __has_feature(address_sanitizer)
#else
#define TEST_IS_SANITIZED 0
#endif

// The script has two more commands: `voxkiln`, and the `each` of tests/limits/each.sh.
TestProcess test_capped(const char *format, ...) CORE_PRINTF(1, 2);

// Writes game.gdl, which uses model.vox, an atlas, the library, scripts and falling cells, and
// saved.world, a world of it.
void test_write_busy_game(void);
#endif
