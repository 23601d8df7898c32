// Turns the panels of shaped cells into the words that shaders/panel.vert describes.
#ifndef TRIANGLE_STORE_PANELS_H
#define TRIANGLE_STORE_PANELS_H
#include "mesh/shapes.h"

// A run of panels has all their heads, and then all their corners: a record of four words each.
enum { TRIANGLE_RECORD_WORDS = 4, TRIANGLE_PANEL_WORDS = 2 * TRIANGLE_RECORD_WORDS };
enum { TRIANGLE_PANEL_LIGHT_WORD = 3 }; // Of a head. It is left at 0, for no light.

// `head` is the panel's, in a run of `count`.
void triangle_pack_panel(uint32_t *head, size_t count, const CorePalette *palette,
                         const MeshPlacedPanel *placed, bool is_bare);
#endif
