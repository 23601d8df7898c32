// Data definitions, and the calls that read definitions.
#ifndef GDL_CHECK_DATA_H
#define GDL_CHECK_DATA_H
#include "gdl/check/check.h"

void gdl_declare_data(GdlLoader *loader); // Before any expression is checked.
void gdl_check_data(GdlLoader *loader, GdlEntry *entry);
// The names that are written out in a call of Definitions, AttrOf or AttrsOf.
void gdl_check_definition_names(GdlLoader *loader, const GdlCall *call);
#endif
