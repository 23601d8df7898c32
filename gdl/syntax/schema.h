// A Schema says what the attributes of a kind of definition hold. Only the checker reads it.
#ifndef GDL_SYNTAX_SCHEMA_H
#define GDL_SYNTAX_SCHEMA_H
#include "gdl/syntax/values.h"

#define GDL_SCHEMA_KEYWORD "Schema"

// What a value may be, as in `Number or List(Item or Voxel)`.
typedef struct GdlPattern {
    GdlTypes types; // Any value of these fits.
    GdlName *kinds; // So does a string that names a definition of one of these,
    int kind_count;
    const char **words; // or that is one of these.
    int word_count;
    const struct GdlPattern *member;      // Of a list. NULL if none fits.
    const struct GdlPattern *key, *value; // Of a map, likewise.
} GdlPattern;

typedef struct {
    const char *key;
    GdlPlace place;
    const GdlPattern *pattern;
    int index; // Among its schema's.
    bool is_required;
    bool defaults_to_name; // Where it is left out, the definition's name must fit.
} GdlField;

// All that the game's schemas say of one kind.
typedef struct GdlSchema {
    const char *kind;
    GdlField **fields;
    int field_count;
} GdlSchema;
#endif
