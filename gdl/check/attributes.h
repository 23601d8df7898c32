// What the engine makes of attributes that a script sets.
#ifndef GDL_CHECK_ATTRIBUTES_H
#define GDL_CHECK_ATTRIBUTES_H
#include "gdl/syntax/values.h"

typedef struct {
    GdlTypes types; // That the engine can use. Empty if it does not read the attribute in play.
    bool is_color;
} GdlAttributeNeeds;

GdlAttributeNeeds gdl_attribute_needs(const char *name, bool is_level);
#endif
