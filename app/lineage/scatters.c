#include "app/lineage/scatters.h"

#include "app/lineage/pairing.h"

#include <inttypes.h>
#include <stdlib.h>

// Of a Scatter to one that had left the text, and of their things. Taking an unrelated one's seed
// would move that one, should it return.
#define LEAST_LIKENESS 0.6
#define LEAST_FORM_LIKENESS 0.5

enum { NUMBER_BYTES = 24 };

static const double weights[APP_FACET_COUNT] = {[APP_FACET_FORM] = 0.25,
                                                [APP_FACET_LOOK] = 0.15,
                                                [APP_FACET_NAMES] = 0.2,
                                                [APP_FACET_SETTING] = 0.25,
                                                [APP_FACET_HOME] = 0.15};

char *app_seed_text(GdlSeed seed) {
    char *text = calloc((size_t)seed.count + 1, NUMBER_BYTES), *end = text;
    for (int i = 0; text && i < seed.count; i++)
        end += snprintf(end, NUMBER_BYTES, "%s%" PRId64, i ? " " : "", seed.numbers[i]);
    return text;
}

static bool read_seed(AppLedger *ledger, const char *text, GdlSeed *seed) {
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
static bool has_same_spacing(const AppPairing *pairing, int item, int entry) {
    return strcmp(pairing->items[item].name, pairing->ledger->entries.at[entry].name) == 0;
}

static double score_untouched(const AppPairing *pairing, int item, int entry, const void *context) {
    (void)context;
    const AppEntry *pin = &pairing->ledger->entries.at[entry];
    bool is_same = app_portraits_equal(pairing->items[item].portrait, &pin->portrait) &&
                   has_same_spacing(pairing, item, entry);
    return is_same ? 1.0 + pin->revision : 0;
}

// One that was in the last text goes on as whichever is most like it, however little.
static double score_alike(const AppPairing *pairing, int item, int entry, const void *context) {
    (void)context;
    if (!has_same_spacing(pairing, item, entry)) return 0;
    const AppEntry *pin = &pairing->ledger->entries.at[entry];
    const AppPortrait *now = pairing->items[item].portrait, *then = &pin->portrait;
    double likeness = app_portrait_likeness(now, then, weights);
    if (app_entry_is_current(pairing->ledger, pin)) return 1 + likeness;
    bool has_returned = likeness >= LEAST_LIKENESS &&
                        app_sketch_likeness(&now->facets[APP_FACET_FORM],
                                            &then->facets[APP_FACET_FORM]) >= LEAST_FORM_LIKENESS;
    return has_returned ? 0.9 + likeness : 0;
}

// Would it coincide with an old Scatter, in use or not? Those that state one seed are meant to.
static bool is_seed_taken(const AppPairing *pairing, const AppPortraits *portraits, int item,
                          const char *seed) {
    if (portraits->scatters.at[item].form->states_seed) return false;
    for (int i = 0; i < pairing->entry_count; i++)
        if (has_same_spacing(pairing, item, i) &&
            strcmp(pairing->ledger->entries.at[i].value, seed) == 0)
            return true;
    return false;
}

static bool make_pin(AppPairing *pairing, const AppPortraits *portraits, int item) {
    GdlSeed seed = *portraits->scatters.at[item].form->seed;
    char *text = app_seed_text(seed), spare[2 * NUMBER_BYTES];
    // No other has the number of this one's entry, and the checker deals no seed of two numbers.
    (void)snprintf(spare, sizeof spare, "0 %d", pairing->ledger->entries.count);
    bool is_made =
        text && app_pair_with_new_entry(
                    pairing, item, is_seed_taken(pairing, portraits, item, text) ? spare : text);
    free(text);
    return is_made;
}

static bool list_items(AppPairing *pairing, const AppPortraits *portraits) {
    for (int i = 0; i < pairing->item_count; i++) {
        char spacing[NUMBER_BYTES];
        (void)snprintf(spacing, sizeof spacing, "%.0f", portraits->scatters.at[i].form->number);
        pairing->items[i].name = app_ledger_keep(pairing->ledger, spacing);
        pairing->items[i].portrait = &portraits->scatters.at[i].portrait;
        if (!pairing->items[i].name) return false;
    }
    return true;
}

bool app_pin_scatters(AppLedger *ledger, const AppPortraits *portraits) {
    AppPairing pairing;
    bool is_done = app_pairing_start(&pairing, ledger, portraits->scatters.count) &&
                   list_items(&pairing, portraits);
    if (is_done && !app_pair_as_before(&pairing)) {
        app_pair_off(&pairing, score_untouched, NULL, 0);
        app_pair_off(&pairing, score_alike, NULL, 0);
    }
    for (int i = 0; is_done && i < pairing.item_count; i++)
        is_done = (pairing.items[i].entry >= 0 || make_pin(&pairing, portraits, i)) &&
                  read_seed(ledger, ledger->entries.at[pairing.items[i].entry].value,
                            portraits->scatters.at[i].form->seed);
    is_done = is_done && app_pairing_record(&pairing);
    app_pairing_free(&pairing);
    return is_done;
}
