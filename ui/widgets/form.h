// A list of widgets that someone is using: what has the focus, what is scrolled, typed or picked
// up. It knows no device and no game. It is shown a list for each frame, and gives events that name
// widgets.
#ifndef UI_WIDGETS_FORM_H
#define UI_WIDGETS_FORM_H
#include "ui/widgets/layer.h"

typedef enum {
    UI_EVENT_CLICK,
    UI_EVENT_DISCARD, // UI_KEY_DISCARD, on a button.
    UI_EVENT_SLIDE,   // To `value`.
    UI_EVENT_ENTER,   // `text` was typed. `value` is 1 if the user said so, and did not just leave.
    UI_EVENT_DRAG,    // To the slot named `text`. `value` is the count, or 0 for all.
    UI_EVENT_MOVE,    // Wherever it best goes.
    UI_EVENT_DROP,    // Outside every panel. `value` is as for a drag.
    UI_EVENT_BACK,
} UiEventKind;

typedef struct {
    UiEventKind kind;
    char name[CORE_MAX_WIDGET_NAME_BYTES + 1];
    char text[CORE_MAX_WIDGET_ENTRY_BYTES + 1];
    double value;
} UiEvent;

enum { UI_MAX_EVENTS = 4 }; // One input gives two at most.

// Starts as {0}.
typedef struct {
    // For its owner to set.
    bool keeps_focus;      // It shows even when the pointer is elsewhere, as in a menu.
    bool offers_keyboard;  // On the screen, for a gamepad.
    int threads;           // For drawing. 0 is one.
    const char *slot_hint; // What the keys do to a slot. May be NULL.

    CoreWidgets list; // The one shown, and then the keyboard.
    int own_count, own_text_bytes;
    UiBrush brush;
    UiLayout layout;
    UiLayer layer;
    bool is_stale; // It would look different now. Drawing clears it.

    // The keys of widgets, or 0.
    uint64_t focus, pressed, typed, lifted;
    int last_focus; // Its index, for when the widget goes.
    bool shows_focus, follows_pointer, has_keyboard, has_capitals;
    UiPoint pointer;
    double grip; // How far along a scroll bar's thumb it is held.
    UiField field;
    int lifted_count;
    char lifted_image[CORE_MAX_WIDGET_NAME_BYTES + 1];

    UiEvent events[UI_MAX_EVENTS];
    int event_count;
} UiForm;

// Copies the list. One with another name starts afresh. Only the brush's size and typeface count,
// and the typeface must last. When out of memory, it shows nothing.
void ui_form_show(UiForm *form, const UiBrush *brush, const CoreWidgets *list);
void ui_form_close(UiForm *form); // Forgets the list, and all that was done to it.
void ui_form_free(UiForm *form);
void ui_form_draw(UiForm *form, const UiSurface *surface, UiIcons icons);

bool ui_form_next_event(UiForm *form, UiEvent *event);
const char *ui_form_focus(const UiForm *form); // Its name, or "".
void ui_form_set_focus(UiForm *form, const char *name);
bool ui_form_has_entry(const UiForm *form);
static inline bool ui_form_is_typing(const UiForm *form) { return form->typed != 0; }

// For the pointer and the keys.

int ui_form_find(const UiForm *form, uint64_t key); // -1 if it has gone, or the key is 0.
void ui_form_rearrange(UiForm *form);               // After a scroll, or a change of keyboard.
UiScene ui_form_scene(const UiForm *form, UiIcons icons);
void ui_form_focus_on(UiForm *form, int index); // And scrolls it into sight.
void ui_form_begin_typing(UiForm *form, int index);
void ui_form_stop_typing(UiForm *form); // With no event.
static inline bool ui_form_can_focus(const UiForm *form, int index) {
    return core_widget_takes_input(form->list.at[index].kind) && form->list.at[index].name &&
           (index >= form->own_count) == form->has_keyboard;
}

// The pointer (pointing.c). Its places are in pixels.

typedef enum {
    UI_CHOOSE, // Of a slot, picks up or puts down all,
    UI_SPLIT,  // picks up half or puts down one,
    UI_SEND,   // or moves it at once.
} UiGesture;

void ui_form_point(UiForm *form, UiPoint at);
// Each is false if nothing of the form's is there, so that it may go to what lies behind.
bool ui_form_press(UiForm *form, UiPoint at, UiGesture gesture);
bool ui_form_wheel(UiForm *form, UiPoint at, int notches_down);
void ui_form_release(UiForm *form, UiPoint at);
void ui_form_let_go(UiForm *form); // Of what is pressed or picked up, with no event.
void ui_form_leave(UiForm *form);  // Likewise, and nothing stays lit.

// Keys (steering.c).

typedef enum {
    UI_KEY_NONE,
    UI_KEY_UP,
    UI_KEY_DOWN,
    UI_KEY_LEFT,
    UI_KEY_RIGHT,
    UI_KEY_NEXT,
    UI_KEY_PREVIOUS,
    UI_KEY_PAGE_UP,
    UI_KEY_PAGE_DOWN,
    UI_KEY_FIRST,
    UI_KEY_LAST,
    UI_KEY_ERASE, // Before the caret. Outside an entry, as the next.
    UI_KEY_DISCARD,
    UI_KEY_CHOOSE, // These three are the gestures.
    UI_KEY_SPLIT,
    UI_KEY_SEND,
    UI_KEY_SELECT_ALL,
    UI_KEY_BACK,
    UI_KEY_COUNT,
} UiKey;

typedef struct {
    UiKey key;
    bool is_repeat; // Only moves repeat, and then they do not wrap round.
    bool is_by_word;
} UiStroke;

void ui_form_stroke(UiForm *form, UiStroke stroke);
void ui_form_type(UiForm *form, const char *text);
#endif
