// All the levels, or all the Scatters, that a world has known, and which of them each of its recent
// texts had. Nothing is ever struck out, so whatever leaves the text can come back.
#ifndef APP_LINEAGE_LEDGER_H
#define APP_LINEAGE_LEDGER_H
#include "app/lineage/portrait.h"
#include "core/arena.h"
#include "core/file.h"

typedef struct {
    const char *name;     // A level's, as it was last seen. A Scatter's spacing.
    const char *value;    // Never changes: a level's key, or a Scatter's seed.
    uint32_t revision;    // The last that had it,
    uint32_t place;       // and how many came before it in that text.
    AppPortrait portrait; // As it was last seen.
} AppEntry;

// What was decided for one text.
typedef struct {
    uint64_t digest;
    const int *entries; // For each of its levels or Scatters.
    int count;
} AppVerdict;

// Starts as {0}.
typedef struct {
    uint32_t revision; // Counts the changes of text.
    struct {
        AppEntry *at;
        int count, capacity;
    } entries;
    struct {
        AppVerdict *at; // The newest is last.
        int count, capacity;
    } verdicts;
    CoreArena memory;
} AppLedger;

void app_ledger_free(AppLedger *ledger);
const char *app_ledger_keep(AppLedger *ledger, const char *text); // NULL when out of memory.

static inline bool app_entry_is_current(const AppLedger *ledger, const AppEntry *entry) {
    return entry->revision == ledger->revision;
}

// Messages give the cause alone.
bool app_ledger_decode(AppLedger *ledger, CoreBytes blob, CoreError *error);
bool app_ledger_encode(const AppLedger *ledger, CoreBytes *blob, CoreError *error);
#endif
