// Decides which of a world's levels each level of a text is, whatever it is called by now.
#ifndef ENGINE_LINEAGE_LEVELS_H
#define ENGINE_LINEAGE_LEVELS_H
#include "engine/lineage/ledger.h"
#include "gdl/game.h"
#include "svo/world/world.h"

#define ENGINE_SAVED_AS "SavedAs" // The attribute by which a level names its key.

// Makes this text the ledger's current one. `game` is NULL for a model, which has one level and no
// portrait. False when out of memory.
bool engine_follow_levels(EngineLedger *ledger, const GdlGame *game,
                          const EnginePortrait *portraits, const SvoWorld *world);
// Enters the levels of which a world has edits and the ledger knows nothing, as absent.
bool engine_enter_unknown_levels(EngineLedger *ledger, const SvoWorld *world);

bool engine_level_has_edits(const SvoWorld *world, const char *key);
#endif
