// Reads a Schema.
#ifndef GDL_PARSE_SCHEMAS_H
#define GDL_PARSE_SCHEMAS_H
#include "gdl/parse/parser.h"

bool gdl_at_schema(const GdlParser *parser);
void gdl_parse_schema(GdlParser *parser);
#endif
