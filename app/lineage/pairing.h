// Pairs the levels or Scatters of a text with the entries of a ledger.
#ifndef APP_LINEAGE_PAIRING_H
#define APP_LINEAGE_PAIRING_H
#include "app/lineage/ledger.h"

enum { APP_UNPAIRED = -1 };

// A level or a Scatter of the text.
typedef struct {
    const char *name; // As an entry's.
    const AppPortrait *portrait;
    int entry;
} AppItem;

typedef struct {
    AppLedger *ledger;
    AppItem *items; // In the text's order.
    int item_count;
    int *item_of;    // For each entry that the ledger had at the start,
    int entry_count; // of which there were so many.
} AppPairing;

// These are false when out of memory. The caller then names and portrays each item.
bool app_pairing_start(AppPairing *pairing, AppLedger *ledger, int item_count);
void app_pairing_free(AppPairing *pairing);

// Pairs all as they were, if the ledger remembers this text. So undoing a change restores all.
bool app_pair_as_before(AppPairing *pairing);

// How well they go together. 0 if they cannot. It must not depend on what is paired.
typedef double AppPairScore(const AppPairing *pairing, int item, int entry, const void *context);
// Pairs those that are unpaired, the best first. A pair must beat each rival for either of its two
// by `margin`; with a margin of 0, equals pair off in the order of their texts.
void app_pair_off(AppPairing *pairing, AppPairScore *score, const void *context, double margin);
void app_pair(AppPairing *pairing, int item, int entry); // Parts either from any other.

bool app_pair_with_new_entry(AppPairing *pairing, int item, const char *value);
// Once every item has an entry, makes this the ledger's current text.
bool app_pairing_record(AppPairing *pairing);
#endif
