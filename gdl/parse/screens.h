// The body of a Screen definition.
#ifndef GDL_PARSE_SCREENS_H
#define GDL_PARSE_SCREENS_H
#include "gdl/parse/parser.h"

void gdl_parse_screen(GdlParser *parser, GdlDefinition *definition);
#endif
