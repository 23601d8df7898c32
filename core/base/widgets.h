// A screen as plain data: what a game resolves, a menu builds, the toolkit draws and a guest is
// sent. Lengths are in the units of a layout that was made for 1280x720.
#ifndef CORE_BASE_WIDGETS_H
#define CORE_BASE_WIDGETS_H
#include "core/base/bytes.h"

enum {
    CORE_MAX_WIDGETS = 8192,           // Of a list. Each is laid out for every frame.
    CORE_MAX_WIDGET_DEPTH = 32,        // Whatever walks a list recurses this deep.
    CORE_MAX_WIDGET_TEXT = 1 << 20,    // Bytes of all a list's texts.
    CORE_MAX_WIDGET_NAME_BYTES = 100,  // So that two fit a line of an input file.
    CORE_MAX_WIDGET_ENTRY_BYTES = 255, // Of what is typed.
    CORE_MAX_WIDGET_LENGTH = 4096,     // Of any width, offset, gap or size.
};

typedef enum {
    CORE_WIDGET_PANEL,  // A column with a background, and `text` as its title.
    CORE_WIDGET_ROW,    // These three have no background or padding unless they are given one.
    CORE_WIDGET_COLUMN, // Any of the four scrolls if it is longer than its size, or the window.
    CORE_WIDGET_GRID,   // Of `count` columns, filled row by row.
    CORE_WIDGET_BUTTON, // Shows `image` and `text`, or else its children, as a row.
    CORE_WIDGET_TEXT,   // Wraps at its width, and at each newline.
    CORE_WIDGET_IMAGE,  // With `count` in its corner, if that is over 1.
    CORE_WIDGET_BAR,    // `value` is how full it is, from 0 to 1. `text` goes over it.
    CORE_WIDGET_SLIDER, // `value`, from `least` to `most`, in steps of `step` unless that is 0.
    CORE_WIDGET_ENTRY,  // `text`, of at most `count` characters. `hint` shows while it is empty.
    CORE_WIDGET_SLOT,   // `count` of `image`; empty if 0, when `image` is drawn faintly. A `value`
                        // between 0 and 1 is a small bar, such as of what is left of a tool.
    CORE_WIDGET_SPACE,  // Nothing. With no size, it grows.
    CORE_WIDGET_KIND_COUNT,
} CoreWidgetKind;

extern const char *const core_widget_kinds[CORE_WIDGET_KIND_COUNT + 1]; // "panel", ..., NULL.

// With an anchor, a widget leaves its parent's flow, and lies over it at that corner or edge. The
// parent of the outermost widgets is the window, and they are centred if they have none.
typedef enum {
    CORE_ANCHOR_NONE,
    CORE_ANCHOR_TOP_LEFT,
    CORE_ANCHOR_TOP,
    CORE_ANCHOR_TOP_RIGHT,
    CORE_ANCHOR_LEFT,
    CORE_ANCHOR_CENTER,
    CORE_ANCHOR_RIGHT,
    CORE_ANCHOR_BOTTOM_LEFT,
    CORE_ANCHOR_BOTTOM,
    CORE_ANCHOR_BOTTOM_RIGHT,
    CORE_ANCHOR_COUNT,
} CoreAnchor;

// Of a text's lines, or of children across the flow. Usually a row centres them, and a column
// stretches those that can stretch and have no width.
typedef enum {
    CORE_ALIGN_USUAL,
    CORE_ALIGN_START,
    CORE_ALIGN_CENTER,
    CORE_ALIGN_END,
    CORE_ALIGN_COUNT,
} CoreAlign;

enum {
    CORE_WIDGET_DISABLED = 1 << 0,   // It is dimmed, and takes no input. Set on its children too.
    CORE_WIDGET_SELECTED = 1 << 1,   // It is highlighted, as the slot in hand or the present tab.
    CORE_WIDGET_GROWS = 1 << 2,      // It shares the room that is left along its parent's flow.
    CORE_WIDGET_ONLY_GIVES = 1 << 3, // Of a slot.
    CORE_WIDGET_FOCUSED = 1 << 4,    // It has the keyboard's focus as the screen opens.
    CORE_WIDGET_ALL_FLAGS = (1 << 5) - 1,
};

typedef uint32_t CoreWidgetText;  // A place in its list's texts, which are UTF-8. 0 is "".
typedef uint32_t CoreWidgetColor; // 0xAARRGGBB, not premultiplied. 0 is the usual one.
enum { CORE_WIDGET_CLEAR = 1 };   // The colour that does not show.
#define CORE_WIDGET_USUAL (-1.0F) // For a padding, a gap or a radius.

typedef struct {
    uint32_t kind, anchor, align, flags;
    int32_t size; // Of its subtree: the step to its next sibling. A first child follows its parent.
    int32_t count;
    CoreWidgetText name; // What input calls it. Unique in its list, among those that take input.
    CoreWidgetText text, hint, tooltip;
    CoreWidgetText image; // A file of the game's that ends in ".png", or an item's or voxel's name.
    CoreWidgetColor color, background, border; // The first is of text, a bar's fill, or a tint.
    float width, height;                       // 0 fits what it holds.
    float x, y;                                // Moves it right and down from its place.
    float padding, gap, radius;
    float text_size; // The height of a capital. 0 for the usual.
    double value, least, most, step;
} CoreWidget;

// Starts as {0}. The outermost widgets follow each other.
typedef struct {
    CoreWidget *at;
    int count, capacity;
    char *texts;
    int text_bytes, text_capacity;
    bool is_cut_short; // Something was left out, past a limit or for want of memory.

    // Of a screen that is open.
    CoreWidgetText name;
    CoreWidgetText button;    // The game's button that closes it, if any.
    CoreWidgetColor backdrop; // Laid over the game, behind it.
    bool pauses;              // The game stands still.
    bool stays_open;          // Escape does not close it.
} CoreWidgets;

void core_widgets_free(CoreWidgets *list);
void core_widgets_clear(CoreWidgets *list); // Keeps its memory.

CoreWidget core_widget(CoreWidgetKind kind); // With all that is usual.
// Gives its index, or -1 if it was left out. Those that are added next are its children, once
// core_widgets_end is called with that index. That accepts -1.
int core_widgets_add(CoreWidgets *list, const CoreWidget *widget);
void core_widgets_end(CoreWidgets *list, int index);
// Copies a text into the list. 0 if it was left out.
CoreWidgetText core_widgets_keep(CoreWidgets *list, const char *text);
CoreWidgetText core_widgets_keep_part(CoreWidgets *list, const char *text, size_t length);

static inline const char *core_widgets_text(const CoreWidgets *list, CoreWidgetText text) {
    return text ? list->texts + text : "";
}
static inline bool core_widget_has_children(CoreWidgetKind kind) {
    return kind <= CORE_WIDGET_BUTTON;
}
static inline bool core_widget_takes_input(CoreWidgetKind kind) {
    return kind == CORE_WIDGET_BUTTON || (kind >= CORE_WIDGET_SLIDER && kind <= CORE_WIDGET_SLOT);
}
int core_widgets_find(const CoreWidgets *list, const char *name); // One that takes input, or -1.

// As bytes, which are the same for lists that show the same. The writer gives the place after them.
size_t core_widgets_most_bytes(const CoreWidgets *list);
uint8_t *core_widgets_write(const CoreWidgets *list, uint8_t *at);
// Replaces the list. False, leaving it empty, unless all is within the limits and ranges above.
bool core_widgets_read(CoreWidgets *list, CoreByteReader *reader);
#endif
