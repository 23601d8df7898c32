// Reads the Game definition.
#ifndef GDL_PARSE_FACE_H
#define GDL_PARSE_FACE_H
#include "gdl/parse/parser.h"

bool gdl_at_face(const GdlParser *parser);
void gdl_parse_face(GdlParser *parser);
#endif
