// What the pointer and the keys both do to a form.
#ifndef UI_WIDGETS_HANDLING_H
#define UI_WIDGETS_HANDLING_H
#include "ui/widgets/form.h"

// The index may be -1 for an event that names no widget.
void ui_form_tell(UiForm *form, UiEventKind kind, int index, const char *text, double value);
void ui_form_finish_typing(UiForm *form, bool is_said);
void ui_form_slide(UiForm *form, int index, double value);
void ui_form_act(UiForm *form, int index, UiGesture gesture);
void ui_form_put_down(UiForm *form, int slot, UiGesture gesture); // -1 drops it.
bool ui_form_scroll(UiForm *form, int index, double pixels); // The nearest box round it that can.
#endif
