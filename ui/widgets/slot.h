// How a stack of things looks, in a slot or out of one.
#ifndef UI_WIDGETS_SLOT_H
#define UI_WIDGETS_SLOT_H
#include "ui/widgets/icons.h"

typedef struct {
    const char *image; // Faint if the count is 0. May be NULL.
    int count;
    double bar; // Shown if it is between 0 and 1.
    double opacity;
    bool is_selected, is_focused;
    bool has_own_ground; // Which the caller has drawn.
} UiSlot;

// All of it is sized by the area.
void ui_slot_draw(const UiBrush *brush, UiIcons icons, UiArea area, const UiSlot *slot);
void ui_stack_draw(const UiBrush *brush, UiIcons icons, UiArea area, const UiSlot *slot);
void ui_count_draw(const UiBrush *brush, UiArea area, int count, double opacity); // If over 1.
#endif
