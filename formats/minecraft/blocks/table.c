#include "formats/minecraft/blocks/table.h"

#include "core/base/list.h"

#include <stdlib.h>
#include <xxhash.h>

void format_table_free(FormatBlockTable *table) {
    core_arena_free(&table->arena);
    core_index_free(&table->index);
    free(table->names.at);
    free(table->blocks.at);
    free(table->shapes.at);
    free(table->rules.at);
    free(table->boxes.at);
    free(table->tiles.at);
    free(table->biomes.at);
    free(table->old_names.at);
}

FormatWord format_without_namespace(FormatWord name) {
    static const char prefix[] = "minecraft:";
    const size_t length = sizeof prefix - 1;
    return name.length >= length && memcmp(name.at, prefix, length) == 0
               ? (FormatWord){name.at + length, name.length - length}
               : name;
}

static FormatTableName *find(const FormatBlockTable *table, FormatNameKind kind, FormatWord name,
                             uint64_t *hash) {
    *hash = XXH3_64bits_withSeed(name.at, name.length, kind);
    CORE_EACH_CANDIDATE (entry, &table->index, *hash) {
        FormatTableName *known = &table->names.at[entry];
        if (known->kind == kind && format_words_are_same(known->word, name)) return known;
    }
    return NULL;
}

int format_table_find(const FormatBlockTable *table, FormatNameKind kind, FormatWord name) {
    const FormatTableName *known =
        find(table, kind, format_without_namespace(name), &(uint64_t){0});
    return known ? known->number : -1;
}

bool format_table_name(FormatBlockTable *table, FormatNameKind kind, const char *name, int number) {
    const FormatTableName entry = {format_without_namespace(format_word(name)), kind, number};
    uint64_t hash;
    FormatTableName *known = find(table, kind, entry.word, &hash);
    if (known) *known = entry;
    return known || (CORE_APPEND(table->names, entry) &&
                     core_index_add(&table->index, hash, table->names.count - 1));
}

char *format_table_keep(FormatBlockTable *table, FormatWord text) {
    char *copy = core_arena_push(&table->arena, text.length + 1, 1);
    return copy && text.length ? memcpy(copy, text.at, text.length) : copy;
}

bool format_word_split(FormatWord *rest, char separator, FormatWord *part) {
    if (rest->length == 0) return false;
    const char *end = memchr(rest->at, separator, rest->length);
    *part = (FormatWord){rest->at, end ? (size_t)(end - rest->at) : rest->length};
    const size_t taken = part->length + (end != NULL);
    *rest = (FormatWord){rest->at + taken, rest->length - taken};
    return true;
}
