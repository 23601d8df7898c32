#include "gdl/behavior/glossary.h"

#include <stdlib.h>

GdlWord *gdl_glossary_find(const GdlGlossary *glossary, const GdlString *text) {
    CORE_EACH_CANDIDATE (entry, &glossary->index, text->hash)
        if (glossary->words[entry].text == text) return &glossary->words[entry];
    return NULL;
}

// Adds it if it is new. NULL when out of memory.
static GdlWord *word_for(GdlGlossary *glossary, GdlHeap *heap, const char *text) {
    GdlString *string = gdl_heap_permanent(heap, text);
    GdlWord *word = string ? gdl_glossary_find(glossary, string) : NULL;
    if (word || !string) return word;
    const int entry = (int)glossary->index.count;
    glossary->words[entry].text = string;
    return core_index_add(&glossary->index, string->hash, entry) ? &glossary->words[entry] : NULL;
}

// NULL when out of memory.
static GdlMembers *pairs_of(GdlHeap *heap, const GdlProperties *attributes) {
    GdlMembers *pairs = gdl_heap_permanent_list(heap, 2 * attributes->count);
    for (int i = 0; pairs && i < pairs->count; i += 2) {
        const GdlProperty *property = &attributes->items[i / 2];
        pairs->at[i] = gdl_string(gdl_heap_permanent(heap, property->key));
        if (pairs->at[i].type != GDL_TYPE_STRING ||
            !gdl_heap_literal(heap, &property->value, &pairs->at[i + 1]))
            return NULL;
    }
    return pairs;
}

// Puts it before its namesakes.
static bool add_sense(GdlGlossary *glossary, GdlHeap *heap, const GdlGlossaryEntry *term,
                      GdlSense *sense) {
    GdlWord *name = word_for(glossary, heap, term->name);
    GdlWord *kind = word_for(glossary, heap, term->kind);
    GdlMembers *pairs = pairs_of(heap, &term->attributes);
    if (!name || !kind || !pairs) return false;
    *sense = (GdlSense){kind->text, gdl_map(pairs), name->senses};
    name->senses = sense;
    kind->name_count++;
    return true;
}

// Once the names of each kind are counted.
static bool list_name(GdlHeap *heap, GdlWord *kind, const char *name) {
    if (!kind->names) {
        kind->names = gdl_heap_permanent_list(heap, kind->name_count);
        if (!kind->names) return false;
        kind->names->count = 0;
    }
    kind->names->at[kind->names->count++] = gdl_string(gdl_heap_permanent(heap, name));
    if (kind->names->count == kind->name_count) gdl_members(kind->names);
    return true;
}

bool gdl_glossary_create(GdlGlossary *glossary, GdlHeap *heap, const GdlProgram *program) {
    const int count = program->term_count;
    if (count == 0) return true;
    glossary->senses = calloc((size_t)count, sizeof *glossary->senses);
    glossary->words = calloc(2 * (size_t)count, sizeof *glossary->words);
    if (!glossary->senses || !glossary->words) return false;
    for (int i = count - 1; i >= 0; i--)
        if (!add_sense(glossary, heap, &program->terms[i], &glossary->senses[i])) return false;
    for (int i = 0; i < count; i++)
        if (!list_name(heap, gdl_glossary_find(glossary, glossary->senses[i].kind),
                       program->terms[i].name))
            return false;
    return true;
}

void gdl_glossary_free(GdlGlossary *glossary) {
    free(glossary->senses);
    free(glossary->words);
    core_index_free(&glossary->index);
}
