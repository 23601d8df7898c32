// A new world file of all that a world holds now, saved or not. The world itself is left alone.
#ifndef SVO_WORLD_SNAPSHOT_H
#define SVO_WORLD_SNAPSHOT_H
#include "svo/world/world.h"

// For a world that is not a writer. Fails if the file exists.
bool svo_world_write_snapshot(SvoWorld *world, const char *path, CoreError *error);
#endif
