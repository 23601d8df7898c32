#include "ui/widgets/handling.h"

#include "core/math/maths.h"
#include "ui/widgets/keyboard.h"

#include <stdio.h>

void ui_form_tell(UiForm *form, UiEventKind kind, int index, const char *text, double value) {
    if (form->event_count == UI_MAX_EVENTS) return;
    UiEvent *event = &form->events[form->event_count++];
    *event = (UiEvent){.kind = kind, .value = value};
    (void)snprintf(event->name, sizeof event->name, "%s",
                   index < 0 ? "" : core_widgets_text(&form->list, form->list.at[index].name));
    (void)snprintf(event->text, sizeof event->text, "%s", text);
}

void ui_form_finish_typing(UiForm *form, bool is_said) {
    int index = ui_form_find(form, form->typed);
    if (index < 0) return;
    const char *before = core_widgets_text(&form->list, form->list.at[index].text);
    if (is_said || strcmp(before, form->field.text) != 0)
        ui_form_tell(form, UI_EVENT_ENTER, index, form->field.text, is_said);
    ui_form_stop_typing(form);
}

void ui_form_slide(UiForm *form, int index, double value) {
    CoreWidget *slider = &form->list.at[index];
    if (slider->step > 0)
        value = slider->least + round((value - slider->least) / slider->step) * slider->step;
    value = core_clamp_real(value, slider->least, slider->most);
    if (slider->flags & CORE_WIDGET_DISABLED || value == slider->value) return;
    slider->value = value; // The next key may come before the next list.
    form->is_stale = true;
    ui_form_tell(form, UI_EVENT_SLIDE, index, "", value);
}

void ui_form_put_down(UiForm *form, int slot, UiGesture gesture) {
    int source = ui_form_find(form, form->lifted);
    if (source < 0) return;
    const CoreWidget *target = slot < 0 ? NULL : &form->list.at[slot];
    bool refuses = target && target->flags & (CORE_WIDGET_DISABLED | CORE_WIDGET_ONLY_GIVES);
    if (refuses && slot != source) return;
    int count = gesture == UI_SPLIT ? 1 : form->lifted_count;
    if (slot != source)
        ui_form_tell(form, target ? UI_EVENT_DRAG : UI_EVENT_DROP, source,
                     target ? core_widgets_text(&form->list, target->name) : "",
                     count == form->list.at[source].count && gesture != UI_SPLIT ? 0 : count);
    form->lifted_count -= count;
    if (form->lifted_count == 0) form->lifted = 0;
}

static void use_slot(UiForm *form, int index, UiGesture gesture) {
    const CoreWidget *slot = &form->list.at[index];
    if (form->lifted) {
        ui_form_put_down(form, index, gesture);
    } else if (slot->count > 0 && gesture == UI_SEND) {
        ui_form_tell(form, UI_EVENT_MOVE, index, "", 0);
    } else if (slot->count > 0) {
        form->lifted = form->layout.at[index].key;
        form->lifted_count = slot->count - (gesture == UI_SPLIT ? slot->count / 2 : 0);
        (void)snprintf(form->lifted_image, sizeof form->lifted_image, "%s",
                       core_widgets_text(&form->list, slot->image));
    }
}

static void use_keyboard(UiForm *form, const char *label) {
    if (strcmp(label, UI_KEYBOARD_DONE) == 0) {
        ui_form_finish_typing(form, true);
        return;
    }
    bool is_shift = strcmp(label, UI_KEYBOARD_SHIFT) == 0;
    if (strcmp(label, UI_KEYBOARD_ERASE) == 0)
        ui_field_erase(&form->field, UI_FIELD_BACK, UI_BY_CHARACTER);
    else if (!is_shift)
        ui_field_type(&form->field, strcmp(label, UI_KEYBOARD_SPACE) == 0 ? " " : label);
    form->has_capitals = is_shift && !form->has_capitals;
    ui_form_rearrange(form);
}

void ui_form_act(UiForm *form, int index, UiGesture gesture) {
    const CoreWidget *widget = &form->list.at[index];
    form->is_stale = true;
    if (widget->flags & CORE_WIDGET_DISABLED) return;
    if (widget->kind == CORE_WIDGET_SLOT) {
        use_slot(form, index, gesture);
        return;
    }
    form->lifted = 0;
    if (index >= form->own_count)
        use_keyboard(form, core_widgets_text(&form->list, widget->text));
    else if (widget->kind == CORE_WIDGET_BUTTON)
        ui_form_tell(form, UI_EVENT_CLICK, index, "", 0);
    else if (widget->kind == CORE_WIDGET_ENTRY)
        ui_form_begin_typing(form, index);
}

bool ui_form_scroll(UiForm *form, int index, double pixels) {
    for (; index >= 0; index = form->layout.at[index].parent) {
        const UiPlace *place = &form->layout.at[index];
        double most = ui_layout_most_scroll(&form->layout, &form->list, index);
        double next = core_clamp_real(place->scroll + pixels, 0, most);
        if (!place->scrolls || next == place->scroll) continue;
        ui_layout_scroll(&form->layout, index, next);
        ui_form_rearrange(form);
        return true;
    }
    return false;
}
