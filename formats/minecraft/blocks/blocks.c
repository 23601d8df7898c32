#include "formats/minecraft/blocks/blocks.h"

#include "core/base/list.h"
#include "core/base/suggest.h"
#include "core/math/maths.h"
#include "core/os/thread.h"
#include "formats/minecraft/blocks/guess.h"
#include "formats/minecraft/blocks/materials.h"
#include "formats/minecraft/blocks/table_text.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { MOST_UNKNOWN = 4096, MOST_LISTED_BYTES = 600, NUMBERS = 16 * FORMAT_BLOCK_IDS };

typedef struct {
    char name[FORMAT_MOST_BLOCK_NAME_BYTES + 1];
    int block;
} Unknown;

struct FormatBlocks {
    FormatBlockTable table;
    FormatBlockMaterials materials;
    bool has_all, has_failed;
    CoreError failure;
    FormatBlockState *tinted;          // By id, for those that are. The block is one too high.
    _Atomic CoreMaterialId *of_number; // Air until it is asked for.
    CoreMutex lock;                    // For the rest.
    FORMAT_LIST_OF(Unknown) unknown;
    CoreIndex unknown_index;
    int told_count;
};

FormatBlocks *format_blocks_open(const FormatInput *input, CoreError *error) {
    FormatBlocks *blocks = calloc(1, sizeof *blocks);
    if (!blocks) {
        format_fail_out_of_memory(input, error);
        return NULL;
    }
    core_mutex_init(&blocks->lock);
    blocks->materials = (FormatBlockMaterials){
        .table = &blocks->table, .palette = input->palette, .earlier_count = input->palette->count};
    blocks->tinted = calloc(CORE_MAX_MATERIALS, sizeof *blocks->tinted);
    blocks->of_number = calloc(NUMBERS, sizeof *blocks->of_number);
    const FormatOptions *options = &input->options;
    if (!blocks->tinted || !blocks->of_number)
        format_fail_out_of_memory(input, error);
    else if (format_table_read(&blocks->table, options->blocks.contents, options->blocks.name,
                               error))
        blocks->materials.paints =
            format_paints_open(&blocks->table, options->textures, input->host, error);
    if (blocks->materials.paints) return blocks;
    format_blocks_close(blocks);
    return NULL;
}

void format_blocks_close(FormatBlocks *blocks) {
    if (!blocks) return;
    format_paints_close(blocks->materials.paints);
    format_materials_free(&blocks->materials);
    format_table_free(&blocks->table);
    core_mutex_destroy(&blocks->lock);
    core_index_free(&blocks->unknown_index);
    free(blocks->unknown.at);
    free(blocks->tinted);
    free((void *)blocks->of_number);
    free(blocks);
}

bool format_blocks_check(const FormatBlocks *blocks, CoreError *error) {
    if (blocks->has_failed) *error = blocks->failure;
    return !blocks->has_failed;
}

static CoreMaterialId run_out_of_memory(FormatBlocks *blocks) {
    if (!blocks->has_failed) core_fail_out_of_memory(&blocks->failure);
    blocks->has_failed = true;
    return CORE_AIR;
}

static CoreMaterialId id_of(FormatBlocks *blocks, FormatBlockState of, int biome) {
    CoreMaterialId id = CORE_AIR;
    if (blocks->has_failed) return CORE_AIR;
    if (!format_materials_id(&blocks->materials, of, biome, &id, &blocks->failure)) {
        blocks->has_failed = true;
        return CORE_AIR;
    }
    if (id && !blocks->has_all && biome == 0 &&
        blocks->materials.blocks.at[of.block]->biome_count > 1)
        blocks->tinted[id] = (FormatBlockState){of.block + 1, of.state};
    return id;
}

bool format_blocks_add_all(FormatBlocks *blocks, CoreError *error) {
    if (blocks->has_all) return true;
    format_paints_expect_all(blocks->materials.paints);
    for (int block = 0; block < blocks->table.blocks.count; block++) {
        const FormatMadeBlock *made = format_materials_block(&blocks->materials, block);
        if (!made) return core_fail_out_of_memory(error);
        for (int state = 0; state < made->shape->state_count; state++)
            for (int biome = 0; biome < made->biome_count; biome++)
                id_of(blocks, (FormatBlockState){block, state}, biome);
    }
    format_paints_close(blocks->materials.paints);
    blocks->materials.paints = NULL;
    blocks->has_all = true;
    return format_blocks_check(blocks, error);
}

// While the palette may grow, it gets a block of its own, and so keeps its name.
static int adopt(FormatBlocks *blocks, const char *name, int guess) {
    FormatBlockTable *table = &blocks->table;
    if (blocks->has_all || !strchr(name, ':')) return guess;
    const FormatBlock block = {format_table_keep(table, format_word(name)), guess, {0}, true};
    if (block.name && CORE_APPEND(table->blocks, block)) return table->blocks.count - 1;
    run_out_of_memory(blocks);
    return guess;
}

// With the lock held.
static int find_unknown(FormatBlocks *blocks, Unknown *unknown) {
    const uint64_t hash = XXH3_64bits(unknown->name, strlen(unknown->name));
    CORE_EACH_CANDIDATE (known, &blocks->unknown_index, hash)
        if (strcmp(blocks->unknown.at[known].name, unknown->name) == 0)
            return blocks->unknown.at[known].block;
    const bool has_room = blocks->unknown.count < MOST_UNKNOWN;
    // A world's answers must not depend on what was asked before.
    unknown->block = format_guess_block(
        &blocks->table, format_word(has_room || blocks->has_all ? unknown->name : ""));
    if (!has_room) return unknown->block;
    unknown->block = adopt(blocks, unknown->name, unknown->block);
    if (CORE_APPEND(blocks->unknown, *unknown))
        core_index_add(&blocks->unknown_index, hash, blocks->unknown.count - 1);
    return unknown->block;
}

static int guess(FormatBlocks *blocks, const char *prefix, FormatWord name) {
    Unknown unknown;
    size_t length = strlen(prefix);
    memcpy(unknown.name, prefix, length);
    for (size_t i = 0; i < name.length && length < FORMAT_MOST_BLOCK_NAME_BYTES; i++) {
        const char letter = name.at[i];
        const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '-' && letter <= ':');
        unknown.name[length++] = (char)(is_plain ? letter : '_');
    }
    unknown.name[length] = '\0';
    core_mutex_lock(&blocks->lock);
    const int block = find_unknown(blocks, &unknown);
    core_mutex_unlock(&blocks->lock);
    return block;
}

// NULL when out of memory.
static const FormatShape *find_block(FormatBlocks *blocks, FormatWord name, int *block) {
    *block = format_table_find(&blocks->table, FORMAT_NAMES_BLOCK, name);
    if (*block < 0)
        *block = guess(blocks, memchr(name.at, ':', name.length) ? "" : "minecraft:", name);
    const FormatMadeBlock *made = format_materials_block(&blocks->materials, *block);
    if (!made) run_out_of_memory(blocks);
    return made ? made->shape : NULL;
}

bool format_blocks_of_nbt(FormatBlocks *blocks, FormatNbt state, CoreMaterialId *id) {
    // Newer files have other names for the two, and may give a block's usual state as a string.
    FormatNbt members[2] = {state}, value;
    for (FormatWord key; format_nbt_next_member(&state, &key, &value);)
        if (format_word_is(key, "Name") || format_word_is(key, "id") || key.length == 0)
            members[0] = value;
        else if (format_word_is(key, "Properties") || format_word_is(key, "properties"))
            members[1] = value;
    *id = CORE_AIR;
    if (members[0].type != FORMAT_NBT_STRING) return false;
    FormatBlockState of = {0};
    const FormatShape *shape = find_block(blocks, format_nbt_string(members[0]), &of.block);
    if (!shape) return true;
    for (FormatWord name;
         shape->property_count && format_nbt_next_member(&members[1], &name, &value);)
        of.state = format_state_with(shape, of.state, name, format_nbt_string(value));
    *id = id_of(blocks, of, 0);
    return true;
}

CoreMaterialId format_blocks_of_text(FormatBlocks *blocks, FormatWord state) {
    FormatWord name = format_word("");
    format_word_split(&state, '[', &name);
    int block;
    const FormatShape *shape = find_block(blocks, name, &block);
    return shape ? id_of(blocks, (FormatBlockState){block, format_state_with_text(shape, 0, state)},
                         0)
                 : CORE_AIR;
}

CoreMaterialId format_blocks_of_old_text(FormatBlocks *blocks, FormatWord state) {
    FormatWord name = format_word(""), properties = state;
    format_word_split(&properties, '[', &name);
    const FormatBlockState of = format_state_of_old_name(&blocks->table, name, properties);
    return of.block < 0 ? format_blocks_of_text(blocks, state) : id_of(blocks, of, 0);
}

// The table has only the properties and values that change a block's looks. So others are let be,
// unless they are nearly one of those. Each way of facing changes them.
static bool check_property(const FormatShape *shape, FormatWord name, FormatWord value,
                           CoreError *error) {
    if (!name.length || !value.length)
        return core_fail(error, "expected NAME=VALUE for each property");
    const FormatProperty *known = NULL;
    for (int i = 0; i < shape->property_count; i++)
        if (format_word_is(name, shape->properties[i].name)) known = &shape->properties[i];
    const FormatWord word = known ? value : name;
    char typed[FORMAT_MOST_BLOCK_NAME_BYTES];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)word.length, word.at);
    if (typed[0] >= '0' && typed[0] <= '9') return true;
    CoreSuggestion suggestion = {.typed = typed};
    for (int i = 0; i < (known ? known->count : shape->property_count); i++) {
        const char *offer = known ? known->values[i] : shape->properties[i].name;
        if (strcmp(offer, typed) == 0) return true;
        core_suggestion_offer(&suggestion, offer);
    }
    const CoreHint hint = core_hint(suggestion.best);
    return (!suggestion.best && !(known && format_word_is(name, "facing"))) ||
           core_fail(error, "unknown %s '%s'%s", known ? "value" : "property", typed, hint.text);
}

static bool refuse_name(const FormatBlockTable *table, FormatWord name, CoreError *error) {
    char typed[FORMAT_MOST_BLOCK_NAME_BYTES + 1];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)name.length, name.at);
    CoreSuggestion suggestion = {.typed = typed};
    for (int block = 0; block < table->blocks.count; block++)
        core_suggestion_offer(&suggestion, table->blocks.at[block].name);
    const CoreHint hint = core_hint(suggestion.best);
    return core_fail(error, "unknown block%s", hint.text);
}

// With a namespace, if the table has it so. -1 if it has neither.
static int find_typed(const FormatBlockTable *table, const char *text, FormatWord *name) {
    const size_t first = strcspn(text, ":[");
    *name = (FormatWord){text,
                         text[first] == ':' ? first + 1 + strcspn(text + first + 1, ":[") : first};
    const int block = format_table_find(table, FORMAT_NAMES_BLOCK, *name);
    return block >= 0 || format_without_namespace(*name).at != text
               ? block
               : format_table_find(table, FORMAT_NAMES_BLOCK, *name = (FormatWord){text, first});
}

bool format_blocks_of_typed(FormatBlocks *blocks, const char *text, size_t *length,
                            CoreMaterialId *id, CoreError *error) {
    *length = 0;
    FormatWord name;
    FormatBlockState of = {find_typed(&blocks->table, text, &name), 0};
    const FormatWord bare = format_without_namespace(name);
    if (of.block < 0) return bare.at == text || refuse_name(&blocks->table, bare, error);
    const char *after = text + name.length;
    const size_t rest = strcspn(after, ":");
    // "grass_block[snowy=true]@swamp" is the name of a material.
    if (memchr(after, '@', rest)) return true;
    if (rest && strcspn(after, "]") != rest - 1)
        return core_fail(error, "expected the properties to end with ']', and hold no spaces");
    const FormatMadeBlock *made = format_materials_block(&blocks->materials, of.block);
    if (!made) return core_fail_out_of_memory(error);
    FormatWord properties = {after + (rest > 0), rest ? rest - 2 : 0};
    for (FormatWord key, value; format_next_property(&properties, &key, &value);) {
        if (!check_property(made->shape, key, value, error)) return false;
        of.state = format_state_with(made->shape, of.state, key, value);
    }
    blocks->materials.earlier_count =
        blocks->materials.palette->count; // A stamp may have added it.
    *id = id_of(blocks, of, 0);
    *length = name.length + rest;
    return format_blocks_check(blocks, error);
}

CoreMaterialId format_blocks_of_number(FormatBlocks *blocks, uint16_t number) {
    CoreMaterialId id = atomic_load_explicit(&blocks->of_number[number], memory_order_relaxed);
    if (id || number >> 4 == 0) return id;
    FormatBlockState of = format_state_of_number(&blocks->table, number);
    if (of.block < 0) {
        char digits[8];
        (void)snprintf(digits, sizeof digits, "%d", number >> 4);
        of.block = guess(blocks, "id ", format_word(digits));
    }
    id = id_of(blocks, of, 0);
    atomic_store_explicit(&blocks->of_number[number], id, memory_order_relaxed);
    return id;
}

bool format_blocks_need_neighbours(const FormatBlocks *blocks, uint16_t number) {
    const FormatNumbering *numbering = blocks->table.numberings[number >> 4];
    return numbering && numbering->among != FORMAT_ALONE;
}

CoreMaterialId format_blocks_of_number_among(FormatBlocks *blocks, uint16_t number,
                                             const uint16_t around[CORE_FACES]) {
    return format_blocks_need_neighbours(blocks, number)
               ? id_of(blocks, format_state_among(&blocks->table, number, around), 0)
               : format_blocks_of_number(blocks, number);
}

FormatBiome format_blocks_biome(const FormatBlocks *blocks, FormatWord name) {
    return (FormatBiome)core_max(format_table_find(&blocks->table, FORMAT_NAMES_BIOME, name), 0);
}

FormatBiome format_blocks_numbered_biome(const FormatBlocks *blocks, int64_t number) {
    return number >= 0 && number < FORMAT_BIOME_IDS ? blocks->table.numbered_biomes[number] : 0;
}

bool format_blocks_is_tinted(const FormatBlocks *blocks, CoreMaterialId id) {
    return blocks->tinted[id].block > 0;
}

CoreMaterialId format_blocks_in_biome(FormatBlocks *blocks, CoreMaterialId id, FormatBiome biome) {
    const FormatBlockState of = blocks->tinted[id];
    if (of.block == 0 || biome == 0) return id;
    const FormatMadeBlock *made = blocks->materials.blocks.at[of.block - 1];
    id = made->ids[of.state * made->biome_count + biome];
    return id ? id : id_of(blocks, (FormatBlockState){of.block - 1, of.state}, biome);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Unknown *)a)->name, ((const Unknown *)b)->name);
}

static void list_unknown(Unknown *unknown, int count, char text[2 * MOST_LISTED_BYTES]) {
    qsort(unknown, (size_t)count, sizeof *unknown, compare_names);
    int length = 0, listed = 0;
    for (; listed < count && length < MOST_LISTED_BYTES; listed++)
        length += snprintf(text + length, MOST_LISTED_BYTES, "%s%s", listed ? ", " : "",
                           unknown[listed].name);
    if (listed < count) (void)snprintf(text + length, 32, " and %d more", count - listed);
}

void format_blocks_warn(FormatBlocks *blocks, const CoreHost *host, const char *name) {
    core_mutex_lock(&blocks->lock);
    const int count = blocks->unknown.count - blocks->told_count;
    Unknown *untold = count ? malloc((size_t)count * sizeof *untold) : NULL;
    if (untold) {
        memcpy(untold, blocks->unknown.at + blocks->told_count, (size_t)count * sizeof *untold);
        blocks->told_count += count;
    }
    core_mutex_unlock(&blocks->lock);
    if (!untold) return;
    char text[2 * MOST_LISTED_BYTES];
    list_unknown(untold, count, text);
    core_warn(host, "%s: guessed the looks of %d unknown block%s: %s", name, count,
              count == 1 ? "" : "s", text);
    free(untold);
}
