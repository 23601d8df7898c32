// Worlds whose every record says which save it belongs to, so that half a save shows.
#ifndef TESTS_SUPPORT_SAVES_H
#define TESTS_SUPPORT_SAVES_H
#include "svo/world/layer.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define TEST_WORLD "my.world"

enum { TEST_SAVE_PAGES = 12, TEST_SAVE_BUDGET = 8 << 10, TEST_SAVE_SEED = 77 };

typedef struct {
    SvoWorld *world;
    CorePalette palette;
    SvoWorldLayer *layer;
    SvoPageStore store;
    CoreError error;
} TestSave;

typedef enum { TEST_READER, TEST_WRITER, TEST_CREATOR } TestSaveMode;

// These give their failures in `error`, so a child process can use them too. The budget is so
// small that part of each save spills. Close a save whether or not it opens.
bool test_save_open(TestSave *save, const char *path, TestSaveMode mode);
void test_save_close(TestSave *save);

SvoPageKey test_save_key(int page);
// Stages save number 1, 2 and so on. Each rewrites most pages, and removes or restores others.
bool test_save_stage(TestSave *save, int number);
bool test_save_commit(TestSave *save, int number); // Stages it first.

enum { TEST_SAVE_UNREADABLE = -1, TEST_SAVE_WRONG = -2 };
// The number of the save that every record belongs to, or one of those two.
int test_save_number(TestSave *save);
uint64_t test_save_faults(TestSave *save); // As verifying finds. `error` has the first.

// These fail the test on an error.
void test_save_create(const char *path, int number);
int test_save_number_in(const char *path); // Verifies it too.
void test_run_sql(const char *path, const char *sql);
void test_check_unchanged(const char *path, CoreBytes before); // Frees the bytes.
#endif
