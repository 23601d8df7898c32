// A store of edit pages in memory, which fails on demand.
#ifndef TESTS_SUPPORT_PAGE_STORE_H
#define TESTS_SUPPORT_PAGE_STORE_H
#include "svo/edits/pages.h"

typedef struct TestPage {
    SvoPageKey key;
    uint8_t *bytes;
    size_t size;
    struct TestPage *next;
} TestPage;

enum { TEST_PAGE_BUCKETS = 1 << 12 };

// Starts as {0}. The edit layer uses it from one thread at a time, so it has no lock.
typedef struct {
    TestPage *buckets[TEST_PAGE_BUCKETS];
    size_t page_count, bytes;
    uint64_t reads, writes;
    uint64_t fail_from, fail_until; // A call fails if reads + writes before it is in this range.
    // Materials are numbered in order of first use, so that numbers differ from ids.
    CoreMaterialId materials[CORE_MAX_MATERIALS];
    uint16_t numbers[CORE_MAX_MATERIALS], last_number;
} TestPageStore;

SvoPageStore test_page_store(TestPageStore *store);
void test_page_store_clear(TestPageStore *store); // Frees its pages.
// After `delay` more reads and writes, the next `count` fail.
void test_page_store_fail(TestPageStore *store, uint64_t delay, uint64_t count);
TestPage *test_page_store_at(const TestPageStore *store, size_t index); // NULL past the last.
#endif
