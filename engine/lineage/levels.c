#include "engine/lineage/levels.h"

#include "core/base/list.h"
#include "core/base/spelling.h"
#include "engine/files/world_names.h"
#include "engine/lineage/pairing.h"
#include "gdl/syntax/limits.h"

#define LEAST_LIKENESS 0.4   // Of a level that was renamed, to what it was.
#define KEEPING_LIKENESS 0.6 // Of one that has kept its name, to be preferred to a newcomer.
#define MARGIN 0.05          // Of likeness, within which it is unclear which of two it became.
#define NAME_WORTH 0.25      // In likeness.

static const double weights[ENGINE_FACET_COUNT] = {[ENGINE_FACET_FORM] = 0.45,
                                                   [ENGINE_FACET_LOOK] = 0.2,
                                                   [ENGINE_FACET_NAMES] = 0.15,
                                                   [ENGINE_FACET_SETTING] = 0.2};

// One that could be paired.
typedef struct {
    const EngineItem *item;
    const EngineEntry *entry;
    bool is_current;   // The entry was in the last text.
    bool is_namesake;  // It had the item's name.
    bool is_unchanged; // But for names.
} Pair;

static Pair pair_of(const EnginePairing *pairing, int item, int entry) {
    Pair pair = {.item = &pairing->items[item], .entry = &pairing->ledger->entries.at[entry]};
    pair.is_current = engine_entry_is_current(pairing->ledger, pair.entry);
    pair.is_namesake =
        core_spelling_is_same(pair.item->name, pair.entry->name) ||
        (!pair.is_current && core_spelling_is_same(pair.item->name, pair.entry->value));
    pair.is_unchanged = pair.item->portrait->digest == pair.entry->portrait.digest;
    return pair;
}

// NULL if it names none.
static const char *stated_key(const GdlGame *game, const char *name) {
    const GdlDefinition *written = game ? gdl_game_find(game, GDL_KIND_LEVEL, name) : NULL;
    for (int i = 0; written && i < written->level->attributes.count; i++) {
        const GdlProperty *attribute = &written->level->attributes.items[i];
        if (attribute->value.type == GDL_TYPE_STRING &&
            strcmp(attribute->key, ENGINE_SAVED_AS) == 0)
            return attribute->value.string;
    }
    return NULL;
}

// ENGINE_UNPAIRED if there is none.
static int find_key(const EngineLedger *ledger, const char *key) {
    int at = ledger->entries.count - 1;
    while (at >= 0 && strcmp(ledger->entries.at[at].value, key) != 0) at--;
    return at;
}

static void pair_as_stated(EnginePairing *pairing, const GdlGame *game) {
    for (int i = 0; i < pairing->item_count; i++) {
        const char *key = stated_key(game, pairing->items[i].name);
        int entry = key ? find_key(pairing->ledger, key) : ENGINE_UNPAIRED;
        if (entry >= 0 && pairing->item_of[entry] == ENGINE_UNPAIRED)
            engine_pair(pairing, i, entry);
    }
}

// Of the last text. ENGINE_UNPAIRED if there is none.
static int find_namesake(const EnginePairing *pairing, int item) {
    for (int i = 0; i < pairing->entry_count; i++) {
        Pair pair = pair_of(pairing, item, i);
        if (pair.is_current && pair.is_namesake) return i;
    }
    return ENGINE_UNPAIRED;
}

// Of several absent entries, the one seen last.
static double score_untouched(const EnginePairing *pairing, int item, int entry) {
    Pair pair = pair_of(pairing, item, entry);
    bool is_same = pair.is_namesake &&
                   engine_portraits_equal(pair.item->portrait, &pair.entry->portrait) &&
                   (pair.is_current || find_namesake(pairing, item) < 0);
    return is_same ? 1.0 + pair.entry->revision : 0;
}

static bool has_twin(const EnginePairing *pairing, int item, int entry) {
    for (int i = 0; i < (item < 0 ? pairing->item_count : pairing->entry_count); i++) {
        Pair pair = item < 0 ? pair_of(pairing, i, entry) : pair_of(pairing, item, i);
        if (pair.is_current && pair.is_unchanged) return true;
    }
    return false;
}

// If two levels were both edited, and one came out as the other was, neither was renamed.
static bool is_coincidence(const EnginePairing *pairing, int item, int entry) {
    int its_entry = find_namesake(pairing, item), its_item = ENGINE_UNPAIRED;
    for (int i = 0; its_entry >= 0 && i < pairing->item_count; i++)
        if (pair_of(pairing, i, entry).is_namesake) its_item = i;
    return its_item >= 0 && !has_twin(pairing, ENGINE_UNPAIRED, its_entry) &&
           !has_twin(pairing, its_item, ENGINE_UNPAIRED);
}

// Another of the last text's names is now on a level that is just as the entry was.
static bool has_passed_along(const EnginePairing *pairing, int entry) {
    for (int i = 0; i < pairing->item_count; i++)
        if (pair_of(pairing, i, entry).is_unchanged && find_namesake(pairing, i) >= 0) return true;
    return false;
}

// A level that was copied under a new name, and then edited a little, is still itself.
static double score_retouched(const EnginePairing *pairing, int item, int entry) {
    Pair pair = pair_of(pairing, item, entry);
    if (!pair.is_current || !pair.is_namesake || has_twin(pairing, item, ENGINE_UNPAIRED) ||
        has_passed_along(pairing, entry) || !has_twin(pairing, ENGINE_UNPAIRED, entry))
        return 0;
    double likeness = engine_portrait_likeness(pair.item->portrait, &pair.entry->portrait, weights);
    return likeness >= KEEPING_LIKENESS ? likeness : 0;
}

static double score_by_names(Pair pair) {
    return 1 + NAME_WORTH * pair.is_namesake +
           engine_sketch_likeness(&pair.item->portrait->facets[ENGINE_FACET_NAMES],
                                  &pair.entry->portrait.facets[ENGINE_FACET_NAMES]);
}

static double score_renamed(const EnginePairing *pairing, int item, int entry) {
    Pair pair = pair_of(pairing, item, entry);
    bool is_same = pair.is_current && pair.is_unchanged && !is_coincidence(pairing, item, entry);
    return is_same ? score_by_names(pair) : 0;
}

static double score_alike(const EnginePairing *pairing, int item, int entry) {
    Pair pair = pair_of(pairing, item, entry);
    if (!pair.is_current && !pair.is_namesake) return 0;
    double likeness = engine_portrait_likeness(pair.item->portrait, &pair.entry->portrait, weights);
    if (pair.is_namesake) return likeness + NAME_WORTH - (pair.is_current ? 0 : 2 * MARGIN);
    return likeness >= LEAST_LIKENESS ? likeness : 0;
}

static double score_namesake(const EnginePairing *pairing, int item, int entry) {
    Pair pair = pair_of(pairing, item, entry);
    return pair.is_namesake ? 1.0 + pair.entry->revision : 0;
}

// A level that left long ago comes back under a new name only if nothing else has changed.
static double score_returned(const EnginePairing *pairing, int item, int entry) {
    Pair pair = pair_of(pairing, item, entry);
    return !pair.is_current && pair.is_unchanged ? score_by_names(pair) : 0;
}

bool engine_level_has_edits(const SvoWorld *world, const char *key) {
    EngineWorldName name = engine_world_name(ENGINE_EDITS_PREFIX, key);
    return engine_world_has_name(world, name.text);
}

// With no Level in a file, its landscapes' names are incidental, and one stops being a level once
// another uses it. If one level is left, with no edits of its own, it is the same place as the
// only one that there was, or else as the only edited one that is now a part of it.
static void pair_heir(EnginePairing *pairing, const GdlGame *game, const SvoWorld *world) {
    const EngineEntry *entries = pairing->ledger->entries.at;
    const EngineItem *heir = &pairing->items[0];
    if (!game || pairing->item_count != 1 || gdl_game_find(game, GDL_KIND_LEVEL, heir->name) ||
        (heir->entry >= 0 && engine_level_has_edits(world, entries[heir->entry].value)))
        return;
    int last = ENGINE_UNPAIRED, level_count = 0, part = ENGINE_UNPAIRED, part_count = 0;
    for (int i = 0; i < pairing->entry_count; i++) {
        if (!engine_entry_is_current(pairing->ledger, &entries[i])) continue;
        last = i;
        level_count++;
        if (!gdl_game_find(game, GDL_KIND_LANDSCAPE, entries[i].name) ||
            !engine_level_has_edits(world, entries[i].value))
            continue;
        part = i;
        part_count++;
    }
    if (part_count == 1)
        engine_pair(pairing, 0, part);
    else if (level_count == 1 && heir->entry < 0)
        engine_pair(pairing, 0, last);
}

static void pair_levels(EnginePairing *pairing, const GdlGame *game, const SvoWorld *world) {
    pair_as_stated(pairing, game);
    engine_pair_off(pairing, score_untouched, 0);
    engine_pair_off(pairing, score_retouched, 0);
    engine_pair_off(pairing, score_renamed, MARGIN);
    engine_pair_off(pairing, score_alike, MARGIN);
    engine_pair_off(pairing, score_namesake, 0);
    engine_pair_off(pairing, score_returned, MARGIN);
    pair_heir(pairing, game, world);
}

static bool make_key(EnginePairing *pairing, int item, const char *wanted) {
    char key[GDL_MAX_WORD_BYTES + 16];
    (void)snprintf(key, sizeof key, "%.*s", GDL_MAX_WORD_BYTES, wanted);
    for (int number = 2; find_key(pairing->ledger, key) >= 0; number++)
        (void)snprintf(key, sizeof key, "%.*s %d", GDL_MAX_WORD_BYTES, wanted, number);
    return engine_pair_with_new_entry(pairing, item, key);
}

// Stated keys go first, since another level may have one for a name.
static bool make_keys(EnginePairing *pairing, const GdlGame *game) {
    for (int i = 0; i < pairing->item_count; i++) {
        const char *key = stated_key(game, pairing->items[i].name);
        if (pairing->items[i].entry < 0 && key && key[0] && !make_key(pairing, i, key))
            return false;
    }
    for (int i = 0; i < pairing->item_count; i++)
        if (pairing->items[i].entry < 0 && !make_key(pairing, i, pairing->items[i].name))
            return false;
    return true;
}

bool engine_follow_levels(EngineLedger *ledger, const GdlGame *game,
                          const EnginePortrait *portraits, const SvoWorld *world) {
    static const EnginePortrait of_model = {.digest = 1};
    EnginePairing pairing;
    bool is_done = engine_pairing_start(&pairing, ledger, game ? gdl_game_level_count(game) : 1);
    for (int i = 0; is_done && i < pairing.item_count; i++) {
        pairing.items[i].name = game ? gdl_game_level(game, i)->name : ENGINE_MODEL_LEVEL;
        pairing.items[i].portrait = game ? &portraits[i] : &of_model;
    }
    if (is_done && !engine_pair_as_before(&pairing)) pair_levels(&pairing, game, world);
    is_done = is_done && make_keys(&pairing, game) && engine_pairing_record(&pairing);
    engine_pairing_free(&pairing);
    return is_done;
}

bool engine_enter_unknown_levels(EngineLedger *ledger, const SvoWorld *world) {
    for (int i = 0; i < svo_world_name_count(world); i++) {
        const char *key = engine_name_after(svo_world_name(world, i), ENGINE_EDITS_PREFIX);
        if (!key || !key[0] || find_key(ledger, key) >= 0) continue;
        key = engine_ledger_keep(ledger, key);
        EngineEntry entry = {.name = key, .value = key};
        if (!key || !CORE_APPEND(ledger->entries, entry)) return false;
    }
    return true;
}
