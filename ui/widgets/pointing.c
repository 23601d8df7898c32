// A form under the pointer.
#include "core/base/text.h"
#include "core/math/maths.h"
#include "ui/widgets/handling.h"
#include "ui/widgets/theme.h"

enum { NOTCH = 56, DROP_MARGIN = 12 }; // In units.

typedef struct {
    int top;     // The last widget that is drawn there, of any kind.
    int control; // That one, or the nearest round it that takes input.
    int bar;     // A box whose scroll bar is there.
    bool is_covered;
} Hit;

static Hit hit_at(const UiForm *form, UiPoint at) {
    Hit hit = {-1, -1, -1, false};
    for (int i = 0; i < form->list.count; i++) {
        const UiPlace *place = &form->layout.at[i];
        const CoreWidget *widget = &form->list.at[i];
        if (!ui_area_holds(ui_area_overlap(place->area, place->clip), at)) continue;
        bool is_control = core_widget_takes_input(widget->kind) && widget->name;
        bool covers = is_control || ui_widget_has_ground(widget);
        bool is_in_control = hit.control >= 0 && i < hit.control + form->list.at[hit.control].size;
        if (covers && !is_in_control) hit.control = hit.bar = -1;
        if (is_control) hit.control = i;
        if (covers || !hit.is_covered || place->is_on_ground) hit.top = i;
        hit.is_covered |= covers;
        if (!place->scrolls) continue;
        UiArea track = ui_layout_scroll_bar(&form->layout, &form->list, i).track;
        if (ui_area_holds(ui_area_inset(track, -fmin(track.width, track.height)), at)) hit.bar = i;
    }
    return hit;
}

// Between two panels is not yet outside.
static bool is_outside(const UiForm *form, UiPoint at) {
    for (int i = 0; i < form->list.count; i++)
        if (ui_widget_has_ground(&form->list.at[i]) &&
            ui_area_holds(
                ui_area_inset(ui_area_overlap(form->layout.at[i].area, form->layout.at[i].clip),
                              -DROP_MARGIN * form->layout.unit),
                at))
            return false;
    return true;
}

static double along_bar(const UiForm *form, int box, UiPoint at, UiArea from) {
    return form->list.at[box].kind == CORE_WIDGET_ROW ? at.x - from.left : at.y - from.top;
}

static void drag(UiForm *form, int index, UiPoint at) {
    const CoreWidget *widget = &form->list.at[index];
    if (widget->kind == CORE_WIDGET_SLIDER) {
        UiArea track = ui_look_slider_track(&form->layout, index);
        ui_form_slide(form, index,
                      widget->least +
                          (widget->most - widget->least) * (at.x - track.left) / track.width);
    } else if (form->layout.at[index].scrolls) {
        UiScrollBar bar = ui_layout_scroll_bar(&form->layout, &form->list, index);
        double travel = bar.track.width - bar.thumb.width + bar.track.height - bar.thumb.height;
        double share = (along_bar(form, index, at, bar.track) - form->grip) / fmax(travel, 1);
        ui_layout_scroll(&form->layout, index,
                         share * ui_layout_most_scroll(&form->layout, &form->list, index));
        ui_form_rearrange(form);
    }
}

void ui_form_point(UiForm *form, UiPoint at) {
    form->pointer = at;
    form->follows_pointer = true;
    form->is_stale |= form->list.count > 0;
    int pressed = ui_form_find(form, form->pressed);
    if (pressed >= 0 && !form->lifted) {
        drag(form, pressed, at);
        return;
    }
    int control = hit_at(form, at).control;
    bool is_over = control >= 0 && ui_form_can_focus(form, control);
    form->shows_focus = is_over || form->keeps_focus;
    if (!is_over) return;
    form->focus = form->layout.at[control].key;
    form->last_focus = control;
}

static void place_caret(UiForm *form, int index, UiPoint at) {
    UiScene scene = ui_form_scene(form, (UiIcons){0});
    double size = ui_layout_text_size(&form->layout, &form->list.at[index]);
    double x = ui_look_entry_left(&form->brush, &scene, index);
    const char *text = form->field.text;
    for (const char *next = text; *text; text = next) {
        core_text_next(&next);
        double width = ui_text_width(&form->brush, size, text, (size_t)(next - text));
        if (x + width / 2 > at.x) break;
        x += width;
    }
    form->field.caret = (size_t)(text - form->field.text);
    form->field.is_selected = false;
}

static void hold_bar(UiForm *form, int box, UiPoint at) {
    UiArea thumb = ui_layout_scroll_bar(&form->layout, &form->list, box).thumb;
    double length = fmax(thumb.width, thumb.height);
    form->grip = along_bar(form, box, at, thumb);
    if (form->grip < 0 || form->grip > length) form->grip = length / 2;
    form->pressed = form->layout.at[box].key;
    drag(form, box, at);
}

static void press_control(UiForm *form, int index, UiPoint at, UiGesture gesture) {
    const CoreWidget *widget = &form->list.at[index];
    uint64_t key = form->layout.at[index].key;
    if (widget->kind == CORE_WIDGET_SLOT) {
        bool was_lifted = form->lifted;
        ui_form_act(form, index, gesture);
        if (form->lifted && !was_lifted) form->pressed = key;
    } else if (gesture == UI_SPLIT || widget->flags & CORE_WIDGET_DISABLED) {
        return;
    } else if (widget->kind == CORE_WIDGET_ENTRY) {
        if (form->typed != key) ui_form_act(form, index, gesture);
        if (form->typed == key) place_caret(form, index, at);
    } else {
        UiArea track = ui_look_slider_track(&form->layout, index);
        bool is_on_label = at.x < track.left - UI_CONTROL_PADDING * form->layout.unit ||
                           at.x > track.left + track.width + UI_CONTROL_PADDING * form->layout.unit;
        form->lifted = 0;
        if (widget->kind == CORE_WIDGET_SLIDER && is_on_label) return;
        form->pressed = key;
        drag(form, index, at);
    }
}

bool ui_form_press(UiForm *form, UiPoint at, UiGesture gesture) {
    form->pressed = 0;
    Hit hit = hit_at(form, at);
    bool goes_on_typing = hit.control >= form->own_count ||
                          (hit.control >= 0 && form->layout.at[hit.control].key == form->typed);
    if (!goes_on_typing) ui_form_finish_typing(form, false);
    ui_form_point(form, at);
    if (form->list.count == 0) return false;
    if (hit.bar >= 0 && hit.bar < form->list.count && !form->lifted) {
        hold_bar(form, hit.bar, at);
    } else if (hit.control >= 0) {
        press_control(form, hit.control, at, gesture);
    } else if (form->lifted) {
        if (is_outside(form, at)) ui_form_put_down(form, -1, gesture);
        return true;
    }
    return hit.is_covered || hit.bar >= 0;
}

// A stack that is let go where it was picked up stays on the pointer, for a second click.
void ui_form_release(UiForm *form, UiPoint at) {
    int pressed = ui_form_find(form, form->pressed), control = hit_at(form, at).control;
    if (pressed >= 0) ui_form_point(form, at);
    form->pressed = 0;
    if (pressed < 0 || pressed >= form->list.count) return;
    if (form->lifted && control != pressed) {
        if (control >= 0 ? form->list.at[control].kind == CORE_WIDGET_SLOT : is_outside(form, at))
            ui_form_put_down(form, control, UI_CHOOSE);
    } else if (control == pressed && form->list.at[control].kind == CORE_WIDGET_BUTTON) {
        ui_form_act(form, control, UI_CHOOSE);
    }
    ui_form_point(form, at);
}

bool ui_form_wheel(UiForm *form, UiPoint at, int notches_down) {
    Hit hit = hit_at(form, at);
    bool has_scrolled =
        ui_form_scroll(form, hit.top, notches_down * round(NOTCH * form->layout.unit));
    if (has_scrolled) ui_form_point(form, at);
    return has_scrolled || hit.is_covered;
}

void ui_form_let_go(UiForm *form) {
    form->is_stale |= form->pressed || form->lifted;
    form->pressed = form->lifted = 0;
}

void ui_form_leave(UiForm *form) {
    ui_form_let_go(form);
    if (form->typed) ui_form_stop_typing(form);
    form->is_stale |= form->shows_focus || form->follows_pointer;
    form->shows_focus = form->follows_pointer = false;
}
