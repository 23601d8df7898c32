// The keys of a HUD's style, and what each may hold. Both the checker and the game ask.
#ifndef GDL_BEHAVIOR_STYLES_H
#define GDL_BEHAVIOR_STYLES_H
#include "gdl/syntax/screens.h"

enum { GDL_STYLE_KEYS = 20 }; // Numbered as GameStyleKey is, which saves hold.

// Each fails with a cause for the game's author.
bool gdl_find_style_key(const GdlValue *name, int *key, CoreError *error);
// None suits any key. Neither it nor a text gives a number.
bool gdl_read_style(int key, const GdlValue *value, double *number, CoreError *error);

bool gdl_style_allows(int key, double number);
#endif
