// The body of a Screen definition.
#ifndef GDL_PARSE_SCREENS_H
#define GDL_PARSE_SCREENS_H
#include "gdl/parse/parser.h"

void gdl_parse_screen(GdlParser *parser, GdlDefinition *definition);
void gdl_forget_screen(GdlLoader *loader, const GdlDefinition *definition); // As it is replaced.
#endif
