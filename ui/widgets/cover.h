// What a list of widgets hides of the picture, so that other things can keep out of its way.
#ifndef UI_WIDGETS_COVER_H
#define UI_WIDGETS_COVER_H
#include "ui/widgets/layout.h"

// {0} covers nothing.
typedef struct {
    const CoreWidgets *list;
    const UiLayout *layout;
} UiCover;

// The first widget from this one on that shows by itself, or the count. A bare row or column may
// span the picture, so only what it holds does. What lies in the one found is within it.
int ui_next_shown(const CoreWidgets *list, int from);

bool ui_cover_meets(UiCover cover, UiArea area);
bool ui_cover_has_slots(UiCover cover);

// Hides each outermost widget that would be partly covered. If the cover has slots, it also hides
// those with slots, which would seem to take a stack. It shows the rest again.
void ui_cover_displace(UiCover cover, const CoreWidgets *list, UiLayout *layout);
#endif
