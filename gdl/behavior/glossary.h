// The definitions that scripts may list and read, as permanent values, by name.
#ifndef GDL_BEHAVIOR_GLOSSARY_H
#define GDL_BEHAVIOR_GLOSSARY_H
#include "gdl/behavior/datum.h"
#include "gdl/behavior/program.h"

typedef struct GdlSense {
    GdlString *kind;
    GdlDatum attributes;         // A map.
    const struct GdlSense *next; // Another definition of the same name.
} GdlSense;

// The name of a definition, of a kind, or of both.
typedef struct {
    GdlString *text;
    const GdlSense *senses;
    GdlMembers *names; // Of the definitions of this kind. NULL if it is no kind.
    int32_t name_count;
} GdlWord;

typedef struct {
    GdlSense *senses; // One for each of the program's terms.
    GdlWord *words;
    CoreIndex index; // Of the words.
} GdlGlossary;

// Starts from {0}. False when out of memory. Free it either way.
bool gdl_glossary_create(GdlGlossary *glossary, GdlHeap *heap, const GdlProgram *program);
void gdl_glossary_free(GdlGlossary *glossary);
GdlWord *gdl_glossary_find(const GdlGlossary *glossary, const GdlString *text); // Or NULL.
#endif
