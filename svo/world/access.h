// A world's named blobs, and what it has staged. See svo/world/world.h.
#ifndef SVO_WORLD_ACCESS_H
#define SVO_WORLD_ACCESS_H
#include "core/base/bytes.h"
#include "svo/world/format.h"
#include "svo/world/options.h"

// An absent blob has size 0, and writing size 0 removes one. Names are shared with layers.
bool svo_world_read_blob(SvoWorld *world, const char *name, CoreBytes *blob, CoreError *error);
bool svo_world_write_blob(SvoWorld *world, const char *name, const void *bytes, size_t size,
                          CoreError *error);

// Every name that was ever written to.
int svo_world_name_count(const SvoWorld *world);
const char *svo_world_name(const SvoWorld *world, int index);

bool svo_world_has_unsaved(SvoWorld *world);
size_t svo_world_staged_bytes(SvoWorld *world);    // In memory.
uint64_t svo_world_spilled_bytes(SvoWorld *world); // In a temporary file.
#endif
