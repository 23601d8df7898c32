// Data definitions, and the calls that read definitions.
#ifndef GDL_CHECK_DATA_H
#define GDL_CHECK_DATA_H
#include "gdl/check/check.h"
#include "gdl/syntax/schema.h"

void gdl_declare_data(GdlLoader *loader); // Before any expression is checked.
void gdl_check_data(GdlLoader *loader, GdlEntry *entry);
// The names that are written out in a call of Definitions, AttrOf or AttrsOf.
void gdl_check_definition_names(GdlLoader *loader, const GdlCall *call);
void gdl_check_data_kinds(GdlLoader *loader); // Once every call is checked.

// A kind is as a script names it: "Item", or one of Data. For the last two, NULL is any.
bool gdl_is_kind(const GdlLoader *loader, const char *kind);
void gdl_offer_kinds(GdlLoader *loader, CoreSuggestion *suggestion);
bool gdl_is_defined(GdlLoader *loader, const char *name, const char *kind);
void gdl_offer_definitions(GdlLoader *loader, CoreSuggestion *suggestion, const char *kind);

GdlSchema *gdl_find_schema(const GdlLoader *loader, const char *kind); // NULL if it has none.
GdlSchema *gdl_open_schema(GdlLoader *loader, const char *kind);       // Adds one if need be.
#endif
