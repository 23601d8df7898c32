// All the levels, or all the Scatters, that a world has known, and which of them each of its recent
// texts had. Nothing is ever struck out, so whatever leaves the text can come back.
#ifndef ENGINE_LINEAGE_LEDGER_H
#define ENGINE_LINEAGE_LEDGER_H
#include "core/base/arena.h"
#include "core/os/file.h"
#include "engine/lineage/portrait.h"

typedef struct {
    const char *name;        // A level's, as it was last seen. A Scatter's spacing.
    const char *value;       // Never changes: a level's key, or a Scatter's seed.
    uint32_t revision;       // The last that had it,
    uint32_t place;          // and how many came before it in that text.
    EnginePortrait portrait; // As it was last seen.
} EngineEntry;

// What was decided for one text.
typedef struct {
    uint64_t digest;
    const int *entries; // For each of its levels or Scatters.
    int count;
} EngineVerdict;

// Starts as {0}.
typedef struct {
    uint32_t revision; // Counts the changes of text.
    struct {
        EngineEntry *at;
        int count, capacity;
    } entries;
    struct {
        EngineVerdict *at; // The newest is last.
        int count, capacity;
    } verdicts;
    CoreArena memory;
} EngineLedger;

void engine_ledger_free(EngineLedger *ledger);
const char *engine_ledger_keep(EngineLedger *ledger, const char *text); // NULL when out of memory.

static inline bool engine_entry_is_current(const EngineLedger *ledger, const EngineEntry *entry) {
    return entry->revision == ledger->revision;
}

// Messages give the cause alone.
bool engine_ledger_decode(EngineLedger *ledger, CoreBytes blob, CoreError *error);
bool engine_ledger_encode(const EngineLedger *ledger, CoreBytes *blob, CoreError *error);
#endif
