// Names and literal values.
#ifndef GDL_SYNTAX_VALUES_H
#define GDL_SYNTAX_VALUES_H
#include "gdl/landscape/syntax.h"

typedef struct GdlDefinition GdlDefinition;

// A use of a definition's name.
typedef struct {
    const char *text; // NULL where it may be left out, and was.
    GdlPlace place;
    const GdlDefinition *target;
} GdlName;

// One bit each, so that a set of them says what an expression may give.
enum {
    GDL_TYPE_NONE = 1 << 0,
    GDL_TYPE_BOOL = 1 << 1,
    GDL_TYPE_INT = 1 << 2,
    GDL_TYPE_FLOAT = 1 << 3,
    GDL_TYPE_STRING = 1 << 4,
    GDL_TYPE_POSITION = 1 << 5,
    GDL_TYPE_NPC = 1 << 6,
    GDL_TYPE_ITEM = 1 << 7,
    GDL_TYPE_PLAYER = 1 << 8,
    GDL_TYPE_LEVEL = 1 << 9,
    GDL_TYPE_LIST = 1 << 10,
    GDL_TYPE_MAP = 1 << 11,

    GDL_TYPE_NUMBER = GDL_TYPE_INT | GDL_TYPE_FLOAT,
    GDL_TYPE_OBJECT = GDL_TYPE_NPC | GDL_TYPE_ITEM | GDL_TYPE_PLAYER,
    GDL_TYPE_COLLECTION = GDL_TYPE_LIST | GDL_TYPE_MAP,
    GDL_TYPE_ANY = (1 << 12) - 1,
    GDL_TYPE_KEY = GDL_TYPE_ANY & ~(GDL_TYPE_NONE | GDL_TYPE_COLLECTION), // Of a map.
};
typedef uint32_t GdlTypes;

typedef struct GdlValue {
    GdlTypes type; // Exactly one, and neither an object nor the level.
    GdlPlace place;
    union {
        bool truth;
        int64_t integer;
        double real;
        const char *string;
        CoreVec3 position;
        struct { // Of a list, or of a map: key, value, key, value.
            const struct GdlValue *members;
            int count;
            int size; // With all that its members hold.
        };
    };
} GdlValue;

static inline double gdl_value_number(const GdlValue *value) {
    return value->type == GDL_TYPE_INT ? (double)value->integer : value->real;
}

typedef struct {
    const char *key;
    GdlPlace place;
    GdlValue value;
} GdlProperty;

// In the order written. No key comes twice.
typedef struct {
    GdlProperty *items;
    int count;
} GdlProperties;
#endif
