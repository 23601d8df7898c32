// Pairs the levels or Scatters of a text with the entries of a ledger.
#ifndef ENGINE_LINEAGE_PAIRING_H
#define ENGINE_LINEAGE_PAIRING_H
#include "engine/lineage/ledger.h"

enum { ENGINE_UNPAIRED = -1 };

// A level or a Scatter of the text.
typedef struct {
    const char *name; // As an entry's.
    const EnginePortrait *portrait;
    int entry;
} EngineItem;

typedef struct {
    EngineLedger *ledger;
    EngineItem *items; // In the text's order.
    int item_count;
    int *item_of;    // For each entry that the ledger had at the start,
    int entry_count; // of which there were so many.
} EnginePairing;

// These are false when out of memory. The caller then names and portrays each item.
bool engine_pairing_start(EnginePairing *pairing, EngineLedger *ledger, int item_count);
void engine_pairing_free(EnginePairing *pairing);

// Pairs all as they were, if the ledger remembers this text. So undoing a change restores all.
bool engine_pair_as_before(EnginePairing *pairing);

// How well they go together. 0 if they cannot. It must not depend on what is paired.
typedef double EnginePairScore(const EnginePairing *pairing, int item, int entry);
// Pairs those that are unpaired, the best first. A pair must beat each rival for either of its two
// by `margin`; with a margin of 0, equals pair off in the order of their texts.
void engine_pair_off(EnginePairing *pairing, EnginePairScore *score, double margin);
void engine_pair(EnginePairing *pairing, int item, int entry); // Parts either from any other.

bool engine_pair_with_new_entry(EnginePairing *pairing, int item, const char *value);
// Once every item has an entry, makes this the ledger's current text.
bool engine_pairing_record(EnginePairing *pairing);
#endif
