// The bodies of the queries that need no world: maths (maths.c) and lists (lists.c).
#ifndef GDL_BEHAVIOR_PURE_H
#define GDL_BEHAVIOR_PURE_H
#include "gdl/behavior/builtins.h"

GdlQuery gdl_query_abs, gdl_query_min, gdl_query_max, gdl_query_clamp, gdl_query_floor,
    gdl_query_ceil, gdl_query_round, gdl_query_sqrt, gdl_query_power, gdl_query_sin, gdl_query_cos,
    gdl_query_atan2, gdl_query_if, gdl_query_otherwise, gdl_query_x, gdl_query_y, gdl_query_z,
    gdl_query_direction, gdl_query_dot;

GdlQuery gdl_query_list, gdl_query_range, gdl_query_length, gdl_query_at, gdl_query_index_of,
    gdl_query_contains, gdl_query_with, gdl_query_without;
#endif
