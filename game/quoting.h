// Any text as one word of an input file: in double quotes if need be, with \", \\ and \xHH.
#ifndef GAME_QUOTING_H
#define GAME_QUOTING_H
#include "core/base/error.h"

// Takes up to four bytes for each of the text's, and three more. Gives the place of its NUL.
char *game_quote(char *at, const char *text);
// In place, from the quote at the cursor, which it moves past the closing one. NULL on failure.
const char *game_unquote(char **cursor, CoreError *error);
#endif
