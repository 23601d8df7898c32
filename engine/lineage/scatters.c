#include "engine/lineage/scatters.h"

#include "engine/lineage/pairing.h"

#include <inttypes.h>
#include <stdlib.h>

// Of a Scatter to one that had left the text, and of their things. Taking an unrelated one's seed
// would move that one, should it return.
#define LEAST_LIKENESS 0.6
#define LEAST_FORM_LIKENESS 0.5

enum { NUMBER_BYTES = 24 };

static const double weights[ENGINE_FACET_COUNT] = {[ENGINE_FACET_FORM] = 0.25,
                                                   [ENGINE_FACET_LOOK] = 0.15,
                                                   [ENGINE_FACET_NAMES] = 0.2,
                                                   [ENGINE_FACET_SETTING] = 0.25,
                                                   [ENGINE_FACET_HOME] = 0.15};

char *engine_seed_text(GdlSeed seed) {
    char *text = calloc((size_t)seed.count + 1, NUMBER_BYTES), *end = text;
    for (int i = 0; text && i < seed.count; i++)
        end += snprintf(end, NUMBER_BYTES, "%s%" PRId64, i ? " " : "", seed.numbers[i]);
    return text;
}

static bool read_seed(EngineLedger *ledger, const char *text, GdlSeed *seed) {
    int count = 1;
    for (const char *at = text; *at; at++) count += *at == ' ';
    int64_t *numbers = core_arena_push(&ledger->memory, (size_t)count, sizeof *numbers);
    for (int i = 0; numbers && i < count; i++) {
        char *end;
        numbers[i] = strtoll(text, &end, 10);
        text = end;
    }
    if (numbers) *seed = (GdlSeed){numbers, count};
    return numbers != NULL;
}

// At another spacing the sites are others whatever the seed, so the old pin is left for its return.
static bool has_same_spacing(const EnginePairing *pairing, int item, int entry) {
    return strcmp(pairing->items[item].name, pairing->ledger->entries.at[entry].name) == 0;
}

static double score_untouched(const EnginePairing *pairing, int item, int entry) {
    const EngineEntry *pin = &pairing->ledger->entries.at[entry];
    bool is_same = engine_portraits_equal(pairing->items[item].portrait, &pin->portrait) &&
                   has_same_spacing(pairing, item, entry);
    return is_same ? 1.0 + pin->revision : 0;
}

// One that was in the last text goes on as whichever is most like it, however little.
static double score_alike(const EnginePairing *pairing, int item, int entry) {
    if (!has_same_spacing(pairing, item, entry)) return 0;
    const EngineEntry *pin = &pairing->ledger->entries.at[entry];
    const EnginePortrait *now = pairing->items[item].portrait, *then = &pin->portrait;
    double likeness = engine_portrait_likeness(now, then, weights);
    if (engine_entry_is_current(pairing->ledger, pin)) return 1 + likeness;
    bool has_returned =
        likeness >= LEAST_LIKENESS &&
        engine_sketch_likeness(&now->facets[ENGINE_FACET_FORM], &then->facets[ENGINE_FACET_FORM]) >=
            LEAST_FORM_LIKENESS;
    return has_returned ? 0.9 + likeness : 0;
}

// Would it coincide with an old Scatter, in use or not? Those that state one seed are meant to.
static bool is_seed_taken(const EnginePairing *pairing, const EnginePortraits *portraits, int item,
                          const char *seed) {
    if (portraits->scatters.at[item].form->states_seed) return false;
    for (int i = 0; i < pairing->entry_count; i++)
        if (has_same_spacing(pairing, item, i) &&
            strcmp(pairing->ledger->entries.at[i].value, seed) == 0)
            return true;
    return false;
}

static bool make_pin(EnginePairing *pairing, const EnginePortraits *portraits, int item) {
    GdlSeed seed = *portraits->scatters.at[item].form->seed;
    char *text = engine_seed_text(seed), spare[2 * NUMBER_BYTES];
    // No other has the number of this one's entry, and the checker deals no seed of two numbers.
    (void)snprintf(spare, sizeof spare, "0 %d", pairing->ledger->entries.count);
    bool is_made =
        text && engine_pair_with_new_entry(
                    pairing, item, is_seed_taken(pairing, portraits, item, text) ? spare : text);
    free(text);
    return is_made;
}

static bool list_items(EnginePairing *pairing, const EnginePortraits *portraits) {
    for (int i = 0; i < pairing->item_count; i++) {
        char spacing[NUMBER_BYTES];
        (void)snprintf(spacing, sizeof spacing, "%.0f", portraits->scatters.at[i].form->number);
        pairing->items[i].name = engine_ledger_keep(pairing->ledger, spacing);
        pairing->items[i].portrait = &portraits->scatters.at[i].portrait;
        if (!pairing->items[i].name) return false;
    }
    return true;
}

bool engine_pin_scatters(EngineLedger *ledger, const EnginePortraits *portraits) {
    EnginePairing pairing;
    bool is_done = engine_pairing_start(&pairing, ledger, portraits->scatters.count) &&
                   list_items(&pairing, portraits);
    if (is_done && !engine_pair_as_before(&pairing)) {
        engine_pair_off(&pairing, score_untouched, 0);
        engine_pair_off(&pairing, score_alike, 0);
    }
    for (int i = 0; is_done && i < pairing.item_count; i++)
        is_done = (pairing.items[i].entry >= 0 || make_pin(&pairing, portraits, i)) &&
                  read_seed(ledger, ledger->entries.at[pairing.items[i].entry].value,
                            portraits->scatters.at[i].form->seed);
    is_done = is_done && engine_pairing_record(&pairing);
    engine_pairing_free(&pairing);
    return is_done;
}
