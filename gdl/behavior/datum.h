// The values of a running game, and the heap that holds their strings, lists and maps.
#ifndef GDL_BEHAVIOR_DATUM_H
#define GDL_BEHAVIOR_DATUM_H
#include "core/base/index.h"
#include "gdl/syntax/behavior.h"

enum {
    // Of a string that a script joins, and of a list. They keep each operation short.
    GDL_MAX_STRING_BYTES = 4096,
    GDL_MAX_LIST_LENGTH = 65536,
    // Of lists and maps within each other. Whatever walks a value recurses this deep.
    GDL_MAX_NESTING = 32,
    // The members of a value, with each that it shares written out, as it is saved and reported.
    GDL_MAX_VALUE_SIZE = 4 * GDL_MAX_LIST_LENGTH,
};

// What strings, lists and maps start with.
typedef struct GdlBlock {
    struct GdlBlock *next;
    uint32_t bytes;
    bool is_string, is_marked, is_permanent;
    uint32_t namings;        // Of a string: a bit for each GdlNaming that it is known to satisfy.
    GdlTypes harmless_types; // Of a string: those that an attribute of this name is known to take.
} GdlBlock;

// A heap has one string for each text, so equal strings are one pointer.
typedef struct {
    GdlBlock block;
    uint64_t hash;
    size_t length;
    void *meaning; // For the host: what a permanent string names.
    char text[];
} GdlString;

typedef struct GdlMembers GdlMembers;

// Floats are always finite.
typedef struct {
    GdlTypes type; // Exactly one.
    union {
        bool truth;
        int64_t integer;
        double real;
        CoreVec3 position;
        GdlString *string;
        GdlMembers *list; // Also of a map.
        uint64_t object;  // The host's handle.
    };
} GdlDatum;

// Of a list, or of a map: key, value, key, value. Once they are a value, they never change.
struct GdlMembers {
    GdlBlock block;
    int32_t count;
    int32_t size, nesting; // As the limits count them. Either stops just past its limit.
    bool has_objects;      // At any depth.
    uint8_t searches;      // These three are keys.c's,
    int32_t indexed;       // and no part of the value.
    CoreIndex keys;
    GdlDatum at[];
};

static inline GdlDatum gdl_none(void) { return (GdlDatum){.type = GDL_TYPE_NONE}; }
static inline GdlDatum gdl_bool(bool truth) { return (GdlDatum){GDL_TYPE_BOOL, .truth = truth}; }
static inline GdlDatum gdl_int(int64_t n) { return (GdlDatum){GDL_TYPE_INT, .integer = n}; }

// These three give None for what is not finite, and for NULL.
static inline GdlDatum gdl_float(double real) {
    return isfinite(real) ? (GdlDatum){GDL_TYPE_FLOAT, .real = real} : gdl_none();
}
static inline GdlDatum gdl_position(CoreVec3 v) {
    bool is_finite = isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
    return is_finite ? (GdlDatum){GDL_TYPE_POSITION, .position = v} : gdl_none();
}
static inline GdlDatum gdl_string(GdlString *string) {
    return string ? (GdlDatum){GDL_TYPE_STRING, .string = string} : gdl_none();
}

// Makes a list or a map of members that have all been filled in. None for NULL.
GdlDatum gdl_collection(GdlTypes type, GdlMembers *members);
static inline GdlDatum gdl_members(GdlMembers *list) { return gdl_collection(GDL_TYPE_LIST, list); }
static inline GdlDatum gdl_map(GdlMembers *pairs) { return gdl_collection(GDL_TYPE_MAP, pairs); }

static inline bool gdl_is_within_limits(const GdlDatum *datum) {
    return !(datum->type & GDL_TYPE_COLLECTION) ||
           (datum->list->size <= GDL_MAX_VALUE_SIZE && datum->list->nesting <= GDL_MAX_NESTING);
}

static inline double gdl_number(const GdlDatum *number) {
    return number->type == GDL_TYPE_INT ? (double)number->integer : number->real;
}
// For an optional argument, or an attribute that may hold anything.
static inline double gdl_number_or(const GdlDatum *datum, double fallback) {
    return datum->type & GDL_TYPE_NUMBER ? gdl_number(datum) : fallback;
}

// None, false, zero, "" and an empty list or map are false.
static inline bool gdl_is_true(const GdlDatum *datum) {
    if (datum->type == GDL_TYPE_BOOL) return datum->truth;
    if (datum->type & GDL_TYPE_NUMBER) return gdl_number(datum) != 0;
    if (datum->type == GDL_TYPE_STRING) return datum->string->length > 0;
    if (datum->type & GDL_TYPE_COLLECTION) return datum->list->count > 0;
    return datum->type != GDL_TYPE_NONE;
}

// Starts as {0}. To collect garbage, mark every value that is kept, and then sweep.
typedef struct {
    GdlBlock *blocks;
    GdlString **strings;
    int string_capacity;
    CoreIndex index; // Of the strings.
    size_t bytes, bytes_after_sweep;
} GdlHeap;

void gdl_heap_free(GdlHeap *heap);
// Each is NULL when out of memory. A permanent string is never swept. The caller fills a list.
GdlString *gdl_heap_string(GdlHeap *heap, const char *text, size_t length);
GdlString *gdl_heap_permanent(GdlHeap *heap, const char *text);
GdlMembers *gdl_heap_list(GdlHeap *heap, int32_t count);
GdlMembers *gdl_heap_permanent_list(GdlHeap *heap, int32_t count); // For permanent members only.
// All of it is permanent. False when out of memory.
bool gdl_heap_literal(GdlHeap *heap, const GdlValue *literal, GdlDatum *datum);

bool gdl_heap_wants_sweep(const GdlHeap *heap);
void gdl_heap_mark(GdlDatum datum);
void gdl_heap_sweep(GdlHeap *heap);
#endif
