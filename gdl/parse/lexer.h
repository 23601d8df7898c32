// Splits decoded text into tokens. It knows no keywords: any word may be a name.
#ifndef GDL_PARSE_LEXER_H
#define GDL_PARSE_LEXER_H
#include "gdl/landscape/syntax.h"

typedef enum {
    GDL_TOKEN_END,
    GDL_TOKEN_WORD,
    GDL_TOKEN_INT,
    GDL_TOKEN_FLOAT,
    GDL_TOKEN_STRING,
    GDL_TOKEN_SYMBOL,
    // Mistakes, which the parser reports unless it is already skipping text.
    GDL_TOKEN_BAD_CHARACTER,
    GDL_TOKEN_BAD_NUMBER,
    GDL_TOKEN_HUGE_NUMBER,
    GDL_TOKEN_LONG_WORD,
    GDL_TOKEN_OPEN_STRING,
    GDL_TOKEN_OPEN_COMMENT,
} GdlTokenKind;

typedef struct {
    GdlTokenKind kind;
    GdlPlace place, end;
    bool starts_line;
    const char *text; // Not terminated. A string's has no quotes.
    size_t length;
    int64_t integer; // Of an INT.
    double real;     // Of an INT or a FLOAT. A sign is a token of its own.
} GdlToken;

// Starts as {text, {1, 1, file}}. A copy looks ahead.
typedef struct {
    const char *at;
    GdlPlace place;
    int32_t last_line; // Where the previous token ended.
} GdlLexer;

GdlToken gdl_lexer_next(GdlLexer *lexer);
#endif
