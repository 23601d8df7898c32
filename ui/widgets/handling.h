// What the pointer and the keys both do to a form.
#ifndef UI_WIDGETS_HANDLING_H
#define UI_WIDGETS_HANDLING_H
#include "ui/widgets/form.h"

// form.c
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

// handling.c. The index may be -1 for an event that names no widget.
void ui_form_tell(UiForm *form, UiEventKind kind, int index, const char *text, double value);
void ui_form_finish_typing(UiForm *form, bool is_said);
void ui_form_slide(UiForm *form, int index, double value);
void ui_form_act(UiForm *form, int index, UiGesture gesture);
void ui_form_put_down(UiForm *form, int slot, UiGesture gesture); // -1 drops it.
bool ui_form_scroll(UiForm *form, int index, double pixels); // The nearest box round it that can.
#endif
