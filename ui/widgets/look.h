// Draws widgets, one at a time.
#ifndef UI_WIDGETS_LOOK_H
#define UI_WIDGETS_LOOK_H
#include "ui/widgets/field.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layout.h"

// What the user is doing to a list. Each is a widget's index, or -1.
typedef struct {
    int lit, pressed, typed, lifted;
    const UiField *field; // Of the one that is being typed in.
    int lifted_count;     // What has been picked up from a slot.
} UiHandling;

#define UI_UNHANDLED ((UiHandling){-1, -1, -1, -1, NULL, 0})

typedef struct {
    const CoreWidgets *list;
    const UiLayout *layout;
    UiIcons icons;
    UiHandling handling;
} UiScene;

UiArea ui_look_bounds(const UiScene *scene, int index); // It draws nothing outside them.
// A hash of all that decides how it looks, but for the icons themselves.
uint64_t ui_look_signature(const UiScene *scene, int index);
void ui_look_draw(const UiBrush *brush, const UiScene *scene); // The backdrop, and every widget.

// Where an entry's text starts, which keeps the caret in sight.
double ui_look_entry_left(const UiBrush *brush, const UiScene *scene, int index);
UiArea ui_look_slider_track(const UiLayout *layout, int index);
// Beside the area, and in the picture. The hint, which may be empty, is a last line.
void ui_look_draw_tooltip(const UiBrush *brush, double unit, UiArea beside, const char *text,
                          const char *hint);
#endif
