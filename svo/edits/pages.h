// Where the edit layer keeps the pages that are not in memory.
#ifndef SVO_EDITS_PAGES_H
#define SVO_EDITS_PAGES_H
#include "core/cells/material.h"
#include "core/math/cell.h"
#include "core/os/file.h"

// The cube of side 2^level that a page describes.
typedef struct {
    int level;
    CoreCell origin;
} SvoPageKey;

enum { SVO_MAX_PAGE_BYTES = 1 << 22 }; // A page is unpacked whole.

// Pages name materials by numbers of the store's own, which outlast any palette.
typedef struct {
    void *self;
    // The bytes last written, saved yet or not; the caller frees them. A page that is absent has
    // size 0. Fails if it is damaged. Many threads may read at once, and while one writes.
    bool (*read)(void *self, SvoPageKey key, CoreBytes *page, CoreError *error);
    // Copies the bytes. Size 0 removes the page.
    bool (*write)(void *self, SvoPageKey key, const uint8_t *bytes, size_t size, CoreError *error);
    // Air is 0 on both sides.
    bool (*number_material)(void *self, CoreMaterialId material, uint16_t *number,
                            CoreError *error);
    bool (*find_material)(void *self, uint16_t number,
                          CoreMaterialId *material); // False if unknown.
} SvoPageStore;
#endif
