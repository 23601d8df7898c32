// Where each widget of a list lies in a picture, in whole pixels.
#ifndef UI_WIDGETS_LAYOUT_H
#define UI_WIDGETS_LAYOUT_H
#include "core/base/widgets.h"
#include "ui/widgets/plates.h"

typedef struct {
    UiArea area;
    UiArea inner;   // Within its padding, below its title, and beside its scroll bar.
    UiArea clip;    // It shows only here.
    double content; // The length of its children, down or, for a row, across.
    double scroll;  // How much of that lies before `inner`.
    uint64_t key;   // The same from list to list, as far as can be.
    int parent;     // -1 for the window.
    bool scrolls;
    bool is_on_ground; // Something round it has a background.
    bool is_hidden;    // See ui_cover_displace.
} UiPlace;

enum { UI_MAX_SCROLLS = 32 }; // Beyond these, the one that was scrolled longest ago springs back.

// Starts as {0}.
typedef struct {
    UiPlace *at; // One for each widget.
    double *tracks;
    int capacity, track_capacity;
    double unit; // In pixels. It is less than the brush's if that would not fit.
    struct {
        uint64_t key;
        double units;
    } scrolls[UI_MAX_SCROLLS];
} UiLayout;

// Only the brush's size and typeface count. False when out of memory.
bool ui_layout_arrange(UiLayout *layout, const UiBrush *brush, const CoreWidgets *list);
void ui_layout_free(UiLayout *layout);

// For the next arranging, which keeps it in range.
void ui_layout_scroll(UiLayout *layout, int index, double pixels);
double ui_layout_most_scroll(const UiLayout *layout, const CoreWidgets *list, int index);

typedef struct {
    UiArea track, thumb;
} UiScrollBar;

UiScrollBar ui_layout_scroll_bar(const UiLayout *layout, const CoreWidgets *list, int index);

// Each in pixels, whether it is the widget's own or the usual one.
double ui_layout_text_size(const UiLayout *layout, const CoreWidget *widget);
double ui_layout_pitch(const UiLayout *layout, const CoreWidget *widget); // Of its lines.
double ui_layout_button_image(const UiLayout *layout, const CoreWidget *button);

bool ui_widget_has_ground(const CoreWidget *widget);
#endif
