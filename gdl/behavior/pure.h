// The bodies of the queries that need no world: maths, collections, text and definitions.
#ifndef GDL_BEHAVIOR_PURE_H
#define GDL_BEHAVIOR_PURE_H
#include "gdl/behavior/builtins.h"

// maths.c
GdlQuery gdl_query_abs, gdl_query_min, gdl_query_max, gdl_query_clamp, gdl_query_floor,
    gdl_query_ceil, gdl_query_round, gdl_query_sqrt, gdl_query_power, gdl_query_sin, gdl_query_cos,
    gdl_query_atan2, gdl_query_if, gdl_query_otherwise, gdl_query_x, gdl_query_y, gdl_query_z,
    gdl_query_direction, gdl_query_dot;

// lists.c
#define GDL_WITH_ADVICE "With takes a key and a value on a map, as in map.With(\"Log\", 2)"
GdlQuery gdl_query_list, gdl_query_range, gdl_query_length, gdl_query_at, gdl_query_index_of,
    gdl_query_contains, gdl_query_with, gdl_query_without, gdl_query_without_at, gdl_query_slice,
    gdl_query_reversed, gdl_query_map, gdl_query_keys, gdl_query_values;
// Warns unless it is None, or may be a map's key.
bool gdl_is_key(GdlMachine *machine, const GdlDatum *key);

// loops.c
GdlQuery gdl_query_let, gdl_query_each, gdl_query_where, gdl_query_find, gdl_query_any,
    gdl_query_all, gdl_query_sum, gdl_query_sort_by, gdl_query_to_map;

// texts.c
enum { GDL_MAX_DECIMALS = 15, GDL_MAX_DIGITS = 32 }; // That Format can be asked for.
GdlQuery gdl_query_format, gdl_query_number, gdl_query_join, gdl_query_lower;

// titles.c
GdlQuery gdl_query_title_of;

// definitions.c
GdlQuery gdl_query_definitions, gdl_query_attr_of, gdl_query_attrs_of;
static inline bool gdl_reads_definitions(const GdlBuiltin *builtin) {
    return builtin->query == gdl_query_definitions || builtin->query == gdl_query_attr_of ||
           builtin->query == gdl_query_attrs_of;
}
// A cell may be air or a plain colour, and "" is how an attribute says that it names nothing.
static inline bool gdl_needs_definition(const char *name) {
    return name[0] && name[0] != '#' && strcmp(name, GDL_AIR_NAME) != 0;
}
#endif
