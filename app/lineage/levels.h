// Decides which of a world's levels each level of a text is, whatever it is called by now.
#ifndef APP_LINEAGE_LEVELS_H
#define APP_LINEAGE_LEVELS_H
#include "app/lineage/ledger.h"
#include "gdl/game.h"
#include "svo/world/world.h"

#define APP_SAVED_AS "SavedAs" // The attribute by which a level names its key.

// Makes this text the ledger's current one. `game` is NULL for a model, which has one level and no
// portrait. False when out of memory.
bool app_follow_levels(AppLedger *ledger, const GdlGame *game, const AppPortrait *portraits,
                       const SvoWorld *world);
// Enters the levels of which a world has edits and the ledger knows nothing, as absent.
bool app_enter_unknown_levels(AppLedger *ledger, const SvoWorld *world);

bool app_level_has_edits(const SvoWorld *world, const char *key);
#endif
