// Maps: keys and their values, in the order of insertion. Each change makes a new map.
//
// Any value that is not a map counts as an empty one. What makes a map or a list gives None once
// the machine has stopped.
#ifndef GDL_BEHAVIOR_MAPS_H
#define GDL_BEHAVIOR_MAPS_H
#include "gdl/behavior/machine.h"

// None if it has no such key.
GdlDatum gdl_map_at(GdlMachine *machine, GdlDatum map, GdlDatum key);
// Likewise, and spends no steps. The value may be an object that has been removed.
GdlDatum gdl_map_named(GdlDatum map, const GdlString *key);

// A key that it has keeps its place. The keys are of GDL_TYPE_KEY, or were until they were removed.
GdlDatum gdl_map_with(GdlMachine *machine, GdlDatum map, GdlDatum key, GdlDatum value);
GdlDatum gdl_map_merge(GdlMachine *machine, GdlDatum map, const GdlDatum *keys_and_values,
                       int32_t count);
// None drops the keys that are removed objects.
GdlDatum gdl_map_without(GdlMachine *machine, GdlDatum map, GdlDatum key);

GdlDatum gdl_map_keys(GdlMachine *machine, GdlDatum map);
GdlDatum gdl_map_values(GdlMachine *machine, GdlDatum map);
#endif
