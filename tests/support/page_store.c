#include "tests/support/page_store.h"

#include <stdlib.h>

static TestPage **find(TestPageStore *store, SvoPageKey key) {
    uint64_t hash = (uint64_t)key.level;
    for (int axis = 0; axis < 3; axis++) hash = core_mix64(hash + (uint32_t)key.origin.at[axis]);
    TestPage **link = &store->buckets[hash % TEST_PAGE_BUCKETS];
    while (*link &&
           !((*link)->key.level == key.level && core_cell_equal((*link)->key.origin, key.origin)))
        link = &(*link)->next;
    return link;
}

static bool count_call(TestPageStore *store, uint64_t *counter, CoreError *error) {
    uint64_t call = store->reads + store->writes;
    ++*counter;
    return call < store->fail_from || call >= store->fail_until ||
           core_fail(error, "the store failed");
}

static uint8_t *copy(const uint8_t *bytes, size_t size) {
    uint8_t *twin = calloc(size + 1, 1);
    return twin ? memcpy(twin, bytes, size) : NULL;
}

static bool read_page(void *self, SvoPageKey key, CoreBytes *bytes, CoreError *error) {
    TestPageStore *store = self;
    *bytes = (CoreBytes){0};
    if (!count_call(store, &store->reads, error)) return false;
    const TestPage *page = *find(store, key);
    if (!page) return true;
    *bytes = (CoreBytes){copy(page->bytes, page->size), page->size};
    return bytes->bytes || core_fail_out_of_memory(error);
}

static void remove_page(TestPageStore *store, TestPage **link) {
    TestPage *page = *link;
    *link = page->next;
    store->page_count--;
    store->bytes -= page->size;
    free(page->bytes);
    free(page);
}

static bool write_page(void *self, SvoPageKey key, const uint8_t *bytes, size_t size,
                       CoreError *error) {
    TestPageStore *store = self;
    if (!count_call(store, &store->writes, error)) return false;
    TestPage **link = find(store, key);
    if (*link) remove_page(store, link);
    if (size == 0) return true;
    TestPage *page = malloc(sizeof *page);
    if (!page) return core_fail_out_of_memory(error);
    *page = (TestPage){key, copy(bytes, size), size, *link};
    *link = page;
    store->page_count++;
    store->bytes += size;
    return page->bytes || core_fail_out_of_memory(error);
}

static bool number_material(void *self, CoreMaterialId material, uint16_t *number,
                            CoreError *error) {
    (void)error;
    TestPageStore *store = self;
    if (material != CORE_AIR && !store->numbers[material]) {
        store->numbers[material] = ++store->last_number;
        store->materials[store->last_number] = material;
    }
    *number = store->numbers[material];
    return true;
}

static bool find_material(void *self, uint16_t number, CoreMaterialId *material) {
    const TestPageStore *store = self;
    *material = store->materials[number];
    return number <= store->last_number;
}

SvoPageStore test_page_store(TestPageStore *store) {
    return (SvoPageStore){store, read_page, write_page, number_material, find_material};
}

void test_page_store_clear(TestPageStore *store) {
    for (size_t i = 0; i < TEST_PAGE_BUCKETS; i++)
        while (store->buckets[i]) remove_page(store, &store->buckets[i]);
}

void test_page_store_fail(TestPageStore *store, uint64_t delay, uint64_t count) {
    store->fail_from = store->reads + store->writes + delay;
    store->fail_until = store->fail_from + count;
}

TestPage *test_page_store_at(const TestPageStore *store, size_t index) {
    for (size_t i = 0; i < TEST_PAGE_BUCKETS; i++)
        for (TestPage *page = store->buckets[i]; page; page = page->next)
            if (index-- == 0) return page;
    return NULL;
}
