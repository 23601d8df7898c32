// Searches of a store's chunks.
#ifndef FORMATS_MINECRAFT_WORLD_SURVEY_H
#define FORMATS_MINECRAFT_WORLD_SURVEY_H
#include "formats/minecraft/world/store.h"

// These read every chunk, on all threads.
CoreBox format_store_measure(FormatStore *store); // The tight box of the cells.
// Counts the cells. Gives that box too, and sets the ids that they have in `is_held`.
uint64_t format_store_count(FormatStore *store, CoreBox *box, bool is_held[CORE_MAX_MATERIALS]);

// The chunk with cells that is nearest to `chunk`, or nearly so. False if none was found within a
// few regions' worth of reading.
bool format_store_find_land(FormatStore *store, CoreCell *chunk);
#endif
