// Only the program is built for Windows, and it never leaves the "C" locale.
#include "core/base/c_locale.h"

#include <stdlib.h>

double core_strtod(const char *text, char **end) { return strtod(text, end); }
void *core_enter_c_locale(void) { return NULL; }
void core_leave_c_locale(void *entered_from) { (void)entered_from; }
