// Holds definitions to the schemas of their kinds. A misfit is a warning, as the game still runs.
#ifndef GDL_CHECK_SCHEMAS_H
#define GDL_CHECK_SCHEMAS_H
#include "gdl/load/loader.h"

extern const char *const gdl_schema_type_words[]; // Ends in NULL.
extern const GdlTypes gdl_schema_types[];         // What each of those stands for.
bool gdl_schema_can_name(GdlKind kind);           // Besides the kinds of Data.

void gdl_check_schemas(GdlLoader *loader); // Once every definition has what it inherits.
#endif
