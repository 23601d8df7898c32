// Tells GDL from other text by its first words, so that no other file is quoted or saved as GDL.
#ifndef GDL_PARSE_OPENING_H
#define GDL_PARSE_OPENING_H
#include "gdl/parse/lexer.h"

typedef enum { GDL_OPENS_OTHERWISE, GDL_OPENS_WITH_DEFINITION, GDL_ONLY_COMMENTS } GdlOpening;

// `text` is decoded. Sets the place of its first word.
GdlOpening gdl_opening_of(const char *text, GdlPlace *place);
#endif
