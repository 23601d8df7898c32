// What the numbers in keys and pages stand for. Both kinds start at 1, and are never used again.
#ifndef SVO_WORLD_CATALOG_H
#define SVO_WORLD_CATALOG_H
#include "core/cells/material.h"
#include "core/os/file.h"

// Starts as {0}. Number n is at index n - 1.
typedef struct {
    char **names;
    CoreMaterial *materials;
    uint16_t name_count, material_count;
    int name_capacity, material_capacity;
    bool is_changed; // Since it was last staged.
} SvoCatalog;

void svo_catalog_free(SvoCatalog *catalog);

uint16_t svo_catalog_find_name(const SvoCatalog *catalog, const char *name); // 0 if it is absent.
// Finds the name, or adds it.
bool svo_catalog_number_name(SvoCatalog *catalog, const char *name, uint16_t *number,
                             CoreError *error);

bool svo_catalog_add_material(SvoCatalog *catalog, const CoreMaterial *material, uint16_t *number,
                              CoreError *error);
void svo_catalog_update_material(SvoCatalog *catalog, uint16_t number, const CoreMaterial *look);

bool svo_catalog_encode(const SvoCatalog *catalog, CoreBytes *record, CoreError *error);
bool svo_catalog_decode(SvoCatalog *catalog, CoreBytes record, CoreError *error);
#endif
