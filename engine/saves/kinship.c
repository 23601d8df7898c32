#include "engine/saves/kinship.h"

#include "core/base/list.h"
#include "core/base/text.h"
#include "core/os/clock.h"
#include "formats/open.h"
#include "gdl/syntax/definitions.h"

#include <ctype.h>
#include <stdlib.h>
#include <xxhash.h>

#define LEAST_LIKENESS 0.6 // The share of all that is in either, for scenes that are alike.
#define LEAST_OVERLAP 0.5  // The share of the lesser one, for those that are akin.

enum { SAMPLES_PER_AXIS = 64 };

// The sizes of two sets, and of what they share.
typedef struct {
    double first, second, shared;
} Overlap;

static bool is_akin(Overlap overlap) {
    return overlap.shared > 0 &&
           overlap.shared >= LEAST_OVERLAP * fmin(overlap.first, overlap.second);
}

static EngineComparison judge(Overlap overlap) {
    double likeness = overlap.shared / fmax(overlap.first + overlap.second - overlap.shared, 1);
    return (EngineComparison){likeness >= LEAST_LIKENESS ? ENGINE_ALIKE
                              : is_akin(overlap)         ? ENGINE_AKIN
                                                         : ENGINE_UNRELATED,
                              likeness};
}

typedef struct {
    uint64_t *at;
    int count, capacity;
} Hashes;

// A text that need not parse, as sets.
typedef struct {
    Hashes phrases; // Each run of three words.
    Hashes names;   // Of its definitions, with their kinds.
} Wording;

static int compare_hashes(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void make_set(Hashes *hashes) {
    if (!hashes->count) return;
    qsort(hashes->at, (size_t)hashes->count, sizeof *hashes->at, compare_hashes);
    int kept = 1;
    for (int i = 1; i < hashes->count; i++)
        if (hashes->at[i] != hashes->at[kept - 1]) hashes->at[kept++] = hashes->at[i];
    hashes->count = kept;
}

static Overlap overlap_of(const Hashes *a, const Hashes *b) {
    Overlap overlap = {a->count, b->count, 0};
    for (int i = 0, j = 0; i < a->count && j < b->count;) {
        int order = compare_hashes(&a->at[i], &b->at[j]);
        overlap.shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return overlap;
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] & 0x80) length++;
    return length;
}

static bool is_kind(const char *word, size_t length) {
    for (int kind = 0; kind < GDL_KIND_COUNT; kind++)
        if (core_text_equal_any_case(word, length, gdl_kind_keywords[kind])) return true;
    return false;
}

static bool list_words(const char *text, Wording *wording) {
    uint64_t before[2] = {0};
    bool follows_kind = false;
    for (const char *at = text; *at;) {
        size_t length = word_length(at);
        if (length == 0) {
            follows_kind &= isspace((unsigned char)*at++) != 0;
            continue;
        }
        uint64_t word = XXH3_64bits(at, length), pair = core_mix64(before[1]) + word;
        bool is_name = follows_kind && at[length + strspn(at + length, " \t\n")] == '=';
        if (is_name && !CORE_APPEND(wording->names, pair)) return false;
        if (before[0] && !CORE_APPEND(wording->phrases, core_mix64(pair) + before[0])) return false;
        before[0] = before[1];
        before[1] = word;
        follows_kind = is_kind(at, length);
        at += length;
    }
    return true;
}

// Free it in any case.
static bool read_wording(CoreBytes file, Wording *wording) {
    CoreText text = {0};
    CoreTextResult result = core_text_decode(file.bytes, file.size, &text);
    bool is_read = result == CORE_TEXT_DECODED ? list_words(text.bytes, wording)
                                               : result != CORE_TEXT_OUT_OF_MEMORY;
    core_text_free(&text);
    make_set(&wording->phrases);
    make_set(&wording->names);
    return is_read;
}

static EngineComparison compare_wordings(const Wording *saved, const Wording *present) {
    EngineComparison comparison = judge(overlap_of(&saved->phrases, &present->phrases));
    if (comparison.kinship == ENGINE_UNRELATED &&
        is_akin(overlap_of(&saved->names, &present->names)))
        comparison.kinship = ENGINE_AKIN;
    return comparison;
}

static bool compare_texts(CoreBytes saved, CoreBytes present, EngineComparison *comparison) {
    Wording wordings[2] = {0};
    bool is_read = read_wording(saved, &wordings[0]) && read_wording(present, &wordings[1]);
    if (is_read) *comparison = compare_wordings(&wordings[0], &wordings[1]);
    for (size_t i = 0; i < CORE_COUNT(wordings); i++) {
        free(wordings[i].phrases.at);
        free(wordings[i].names.at);
    }
    return is_read;
}

// Of their solid cells, on a lattice over both.
static Overlap sample_cells(const CoreSource sources[2], void *const readers[2]) {
    CoreBox box = core_box_join(sources[0].extent, sources[1].extent);
    int64_t steps[3];
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = ((int64_t)box.high.at[axis] - box.low.at[axis]) / SAMPLES_PER_AXIS + 1;
    Overlap overlap = {0};
    for (int64_t y = box.low.y; y < box.high.y; y += steps[1])
        for (int64_t z = box.low.z; z < box.high.z; z += steps[2])
            for (int64_t x = box.low.x; x < box.high.x; x += steps[0]) {
                CoreCell cell = core_cell((int32_t)x, (int32_t)y, (int32_t)z);
                bool is_in_first = sources[0].type->cell(readers[0], cell) != CORE_AIR;
                bool is_in_second = sources[1].type->cell(readers[1], cell) != CORE_AIR;
                overlap.first += is_in_first;
                overlap.second += is_in_second;
                overlap.shared += is_in_first && is_in_second;
            }
    return overlap;
}

static bool compare_cells(FormatModel *const models[2], EngineComparison *comparison) {
    CoreSource sources[2];
    void *readers[2];
    for (int i = 0; i < 2; i++) {
        sources[i] = format_model_source(models[i]);
        readers[i] = sources[i].type->open_reader(sources[i].self);
    }
    bool is_open = readers[0] && readers[1];
    if (is_open) {
        // A small model may well lie wholly within another's cells.
        Overlap overlap = sample_cells(sources, readers);
        *comparison = judge(overlap);
        if (comparison->likeness < LEAST_OVERLAP / 2) comparison->kinship = ENGINE_UNRELATED;
    }
    for (int i = 0; i < 2; i++)
        if (readers[i]) sources[i].type->close_reader(readers[i]);
    return is_open;
}

static FormatModel *read_quietly(CoreBytes file, CorePalette *palette, CoreError *error) {
    return format_open_model(&(FormatInput){file, "", .palette = palette}, error);
}

static bool compare_models(CoreBytes saved, CoreBytes present, EngineComparison *comparison) {
    CorePalette palette = {0};
    CoreError error = {0};
    FormatModel *models[2] = {read_quietly(saved, &palette, &error)};
    // Worlds at different paths are rock in much the same places, whether they are kin or not.
    if (models[0] && !models[0]->lazy) models[1] = read_quietly(present, &palette, &error);
    bool is_compared = models[1] && !models[1]->lazy ? compare_cells(models, comparison)
                                                     : error.status != VXK_NO_MEMORY;
    format_model_destroy(models[0]);
    format_model_destroy(models[1]);
    core_palette_free(&palette);
    return is_compared;
}

static bool compare_files(CoreBytes saved, CoreBytes present, EngineComparison *comparison) {
    *comparison = (EngineComparison){ENGINE_UNRELATED, 0};
    if (!saved.size || !present.size) return true;
    if (saved.size == present.size && memcmp(saved.bytes, present.bytes, saved.size) == 0) {
        *comparison = (EngineComparison){ENGINE_ALIKE, 1};
        return true;
    }
    bool is_model = format_is_model(saved);
    return is_model != format_is_model(present) ||
           (is_model ? compare_models : compare_texts)(saved, present, comparison);
}

static CoreBytes whole_of(const EngineContents *contents) {
    return contents->whole.size ? contents->whole : contents->own;
}

// Text may move between the files, and an included file may be rewritten. Neither parts them.
bool engine_compare_scenes(const EngineContents *saved, const EngineContents *present,
                           EngineComparison *comparison) {
    EngineComparison of_whole;
    if (!compare_files(saved->own, present->own, comparison)) return false;
    if (!saved->whole.size && !present->whole.size) return true;
    if (!compare_files(whole_of(saved), whole_of(present), &of_whole)) return false;
    if (of_whole.kinship > comparison->kinship) comparison->kinship = of_whole.kinship;
    comparison->likeness = fmax(comparison->likeness, of_whole.likeness);
    return true;
}

static uint64_t find_id(const char *text, uint64_t preferred) {
    uint64_t first = 0;
    while ((text = strstr(text, ENGINE_GAME_ID_MARK))) {
        text += strlen(ENGINE_GAME_ID_MARK);
        uint64_t id = strtoull(text, NULL, 16);
        if (preferred && id == preferred) return id;
        if (!first) first = id;
    }
    return first;
}

bool engine_read_game_id(const EngineContents *scene, uint64_t known, uint64_t *id) {
    *id = 0;
    if (format_is_model(scene->own)) return true;
    CoreText text = {0};
    CoreTextResult result = core_text_decode(scene->own.bytes, scene->own.size, &text);
    if (result == CORE_TEXT_DECODED) *id = find_id(text.bytes, 0);
    core_text_free(&text);
    if (!*id && scene->whole.size) *id = find_id((const char *)scene->whole.bytes, known);
    return result != CORE_TEXT_OUT_OF_MEMORY;
}

uint64_t engine_make_game_id(const char *path) {
    return XXH3_64bits_withSeed(path, strlen(path), core_clock_date()) | 1;
}
