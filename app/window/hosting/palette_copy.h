// A copy of a palette, which stays where it is while the original grows.
#ifndef APP_WINDOW_HOSTING_PALETTE_COPY_H
#define APP_WINDOW_HOSTING_PALETTE_COPY_H
#include "core/cells/material.h"

// `copy` starts as {0}, and follows one palette, whose geometries it shares. It costs nothing
// unless that has grown. False when out of memory, which leaves the copy empty.
bool app_palette_copy_follow(CorePalette *copy, const CorePalette *palette);
void app_palette_copy_free(CorePalette *copy); // It is {0} again.
#endif
