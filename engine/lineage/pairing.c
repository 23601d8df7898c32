#include "engine/lineage/pairing.h"

#include "core/base/list.h"
#include "core/math/maths.h"

#include <stdlib.h>
#include <string.h>

enum { IN_DOUBT = -2 }; // Unpaired, and out of this round.

bool engine_pairing_start(EnginePairing *pairing, EngineLedger *ledger, int item_count) {
    int entry_count = ledger->entries.count;
    *pairing =
        (EnginePairing){ledger, calloc((size_t)item_count + 1, sizeof(EngineItem)), item_count,
                        calloc((size_t)entry_count + 1, sizeof(int)), entry_count};
    if (!pairing->items || !pairing->item_of) return false;
    for (int i = 0; i < item_count; i++) pairing->items[i].entry = ENGINE_UNPAIRED;
    for (int i = 0; i < entry_count; i++) pairing->item_of[i] = ENGINE_UNPAIRED;
    return true;
}

void engine_pairing_free(EnginePairing *pairing) {
    free(pairing->items);
    free(pairing->item_of);
}

void engine_pair(EnginePairing *pairing, int item, int entry) {
    int old_entry = pairing->items[item].entry, old_item = pairing->item_of[entry];
    if (old_entry >= 0) pairing->item_of[old_entry] = ENGINE_UNPAIRED;
    if (old_item >= 0) pairing->items[old_item].entry = ENGINE_UNPAIRED;
    pairing->items[item].entry = entry;
    pairing->item_of[entry] = item;
}

static uint64_t digest_of_text(const EnginePairing *pairing) {
    uint64_t digest = 0;
    for (int i = 0; i < pairing->item_count; i++) {
        const EngineItem *item = &pairing->items[i];
        digest = engine_hash_text(digest + item->portrait->digest, item->name);
        digest = core_mix64(digest + item->portrait->names_digest);
    }
    return digest;
}

// -1 if there is none.
static int find_verdict(const EnginePairing *pairing) {
    const EngineVerdict *verdicts = pairing->ledger->verdicts.at;
    uint64_t digest = digest_of_text(pairing);
    int at = pairing->ledger->verdicts.count - 1;
    while (at >= 0 && (verdicts[at].digest != digest || verdicts[at].count != pairing->item_count))
        at--;
    return at;
}

bool engine_pair_as_before(EnginePairing *pairing) {
    int at = find_verdict(pairing);
    for (int i = 0; at >= 0 && i < pairing->item_count; i++)
        engine_pair(pairing, i, pairing->ledger->verdicts.at[at].entries[i]);
    return at >= 0;
}

typedef struct {
    EnginePairing *pairing;
    EnginePairScore *score;
} Round;

typedef struct {
    int best;    // ENGINE_UNPAIRED if none will do.
    double lead; // Over the next best, if there is one.
} Choice;

// The best entry for an item, or the best item for an entry.
static Choice choose(const Round *round, int chooser, bool is_item) {
    const EnginePairing *pairing = round->pairing;
    const EngineEntry *entries = pairing->ledger->entries.at;
    int best = ENGINE_UNPAIRED;
    double top = 0, next = -INFINITY;
    for (int i = 0; i < (is_item ? pairing->entry_count : pairing->item_count); i++) {
        if ((is_item ? pairing->item_of[i] : pairing->items[i].entry) != ENGINE_UNPAIRED) continue;
        double score = round->score(pairing, is_item ? chooser : i, is_item ? i : chooser);
        if (score <= 0) continue;
        if (best >= 0) next = fmax(next, fmin(score, top));
        if (score > top || (score == top && is_item && entries[i].place < entries[best].place)) {
            best = i;
            top = score;
        }
    }
    return (Choice){best, top - next};
}

// Each step of the walk is to a better pair, so it ends at two that are best for each other. False
// if the item has no suitor at all.
static bool settle_one(const Round *round, int item, double margin) {
    EnginePairing *pairing = round->pairing;
    for (;;) {
        Choice of_item = choose(round, item, true);
        if (of_item.best < 0) return false;
        Choice of_entry = choose(round, of_item.best, false);
        if (of_entry.best != item) {
            item = of_entry.best;
            continue;
        }
        if (of_item.lead < margin) pairing->items[item].entry = IN_DOUBT;
        if (of_entry.lead < margin) pairing->item_of[of_item.best] = IN_DOUBT;
        if (fmin(of_item.lead, of_entry.lead) >= margin) engine_pair(pairing, item, of_item.best);
        return true;
    }
}

void engine_pair_off(EnginePairing *pairing, EnginePairScore *score, double margin) {
    Round round = {pairing, score};
    for (int i = 0; i < pairing->item_count; i++)
        while (pairing->items[i].entry == ENGINE_UNPAIRED && settle_one(&round, i, margin)) {
        }
    for (int i = 0; i < pairing->item_count; i++)
        pairing->items[i].entry = core_max(pairing->items[i].entry, ENGINE_UNPAIRED);
    for (int i = 0; i < pairing->entry_count; i++)
        pairing->item_of[i] = core_max(pairing->item_of[i], ENGINE_UNPAIRED);
}

bool engine_pair_with_new_entry(EnginePairing *pairing, int item, const char *value) {
    EngineLedger *ledger = pairing->ledger;
    EngineEntry entry = {.name = "", .value = engine_ledger_keep(ledger, value)};
    pairing->items[item].entry = ledger->entries.count;
    return entry.value && CORE_APPEND(ledger->entries, entry);
}

bool engine_pairing_record(EnginePairing *pairing) {
    EngineLedger *ledger = pairing->ledger;
    int known = find_verdict(pairing), newest = ledger->verdicts.count - 1;
    if (known < 0 || known != newest) ledger->revision++;
    int *entries = core_arena_push(&ledger->memory, (size_t)pairing->item_count + 1, sizeof(int));
    if (!entries) return false;
    for (int i = 0; i < pairing->item_count; i++) {
        const EngineItem *item = &pairing->items[i];
        EngineEntry *entry = &ledger->entries.at[entries[i] = item->entry];
        *entry = (EngineEntry){engine_ledger_keep(ledger, item->name), entry->value,
                               ledger->revision, (uint32_t)i, *item->portrait};
        if (!entry->name) return false;
    }
    if (known >= 0) {
        EngineVerdict *old = &ledger->verdicts.at[known];
        memmove(old, old + 1, (size_t)(newest - known) * sizeof *old);
        ledger->verdicts.count--;
    }
    EngineVerdict verdict = {digest_of_text(pairing), entries, pairing->item_count};
    return CORE_APPEND(ledger->verdicts, verdict);
}
