// A form under keys, or a gamepad.
#include "core/math/maths.h"
#include "ui/widgets/handling.h"

enum { SLIDER_STEPS = 20, SCROLL_STEP = 56 };
#define ASIDE_COST 3.0 // Going straight on is worth this much more distance.

// An area, turned so that the way to go is down.
static UiArea turned(UiArea area, UiKey way) {
    if (way == UI_KEY_LEFT || way == UI_KEY_RIGHT)
        area = (UiArea){area.top, area.left, area.height, area.width};
    if (way == UI_KEY_UP || way == UI_KEY_LEFT) area.top = -area.top - area.height;
    return area;
}

static bool is_within(const UiForm *form, int index, int box) {
    return index >= box && index < box + form->list.at[box].size;
}

// The nearest box round a widget that scrolls, or -1.
static int scroller_of(const UiForm *form, int index) {
    while (index >= 0 && !form->layout.at[index].scrolls) index = form->layout.at[index].parent;
    return index;
}

// The nearest that way, within `box` unless that is -1. With `wraps`, the farthest the other way.
static int neighbour(const UiForm *form, int from, UiKey way, int box, bool wraps) {
    UiArea own = turned(form->layout.at[from].area, way);
    double least = INFINITY;
    int best = -1;
    for (int i = 0; i < form->list.count; i++) {
        if (i == from || !ui_form_can_focus(form, i) || (box >= 0 && !is_within(form, i, box)))
            continue;
        const UiPlace *place = &form->layout.at[i];
        bool is_hidden = ui_area_is_empty(ui_area_overlap(place->area, place->clip));
        if (is_hidden && box < 0 && !wraps) continue;
        UiArea other = turned(place->area, way);
        double ahead = other.top - own.top - own.height;
        double aside = fmax(other.left - own.left - own.width, own.left - other.left - other.width);
        bool is_ahead = ahead > -fmin(own.height, other.height) / 2;
        if (wraps ? aside >= 0 || other.top >= own.top : !is_ahead) continue;
        double cost = ahead + (aside >= 0 ? ASIDE_COST * aside + own.height : 0) +
                      fabs(other.left - own.left) / 1e3;
        if (cost >= least) continue;
        least = cost;
        best = i;
    }
    return best;
}

static int first_scroller(const UiForm *form) {
    for (int i = 0; i < form->list.count; i++)
        if (form->layout.at[i].scrolls) return i;
    return -1;
}

static void move(UiForm *form, int focus, UiStroke stroke) {
    bool is_upright = stroke.key == UI_KEY_UP || stroke.key == UI_KEY_DOWN;
    double way = stroke.key == UI_KEY_UP || stroke.key == UI_KEY_LEFT ? -1 : 1;
    if (focus >= 0 && form->list.at[focus].kind == CORE_WIDGET_SLIDER && !is_upright) {
        const CoreWidget *widget = &form->list.at[focus];
        double step =
            widget->step > 0 ? widget->step : (widget->most - widget->least) / SLIDER_STEPS;
        ui_form_slide(form, focus, widget->value + way * step);
        return;
    }
    int box = scroller_of(form, focus);
    int next = box < 0 ? -1 : neighbour(form, focus, stroke.key, box, false);
    if (next < 0 && focus >= 0) next = neighbour(form, focus, stroke.key, -1, false);
    // What has no controls of its own can still be read to its end.
    int text = box >= 0 ? box : first_scroller(form);
    bool is_text = text >= 0 && (box >= 0 || !form->keeps_focus);
    if (next < 0 && is_upright && is_text &&
        ui_form_scroll(form, text, way * round(SCROLL_STEP * form->layout.unit)))
        return;
    if (next < 0 && focus >= 0 && !stroke.is_repeat)
        next = neighbour(form, focus, stroke.key, -1, true);
    if (next >= 0) ui_form_focus_on(form, next);
}

// In the list's order, from the place after `from`.
static void step(UiForm *form, int from, int by) {
    for (int i = 1, count = form->list.count; i <= count; i++) {
        int index = ((from + by * i) % count + count) % count;
        if (!ui_form_can_focus(form, index)) continue;
        ui_form_focus_on(form, index);
        return;
    }
}

static void turn_page(UiForm *form, int focus, int way) {
    int box = scroller_of(form, focus);
    bool has_focus = box >= 0;
    if (!has_focus) box = first_scroller(form);
    if (box < 0) return;
    UiArea view = form->layout.at[box].inner;
    double length = form->list.at[box].kind == CORE_WIDGET_ROW ? view.width : view.height;
    (void)ui_form_scroll(form, box, way * round(0.85 * length));
    for (int i = box, end = box + form->list.at[box].size; has_focus && i < end; i++) {
        int index = way > 0 ? box + end - 1 - i : i;
        if (index >= form->list.count || !ui_form_can_focus(form, index) ||
            !ui_area_holds(view, ui_area_middle(form->layout.at[index].area)))
            continue;
        form->focus = form->layout.at[index].key;
        return;
    }
}

// False if the key is not for the text.
static bool edit(UiForm *form, UiStroke stroke) {
    UiField *field = &form->field;
    UiFieldStep by = stroke.is_by_word ? UI_BY_WORD : UI_BY_CHARACTER;
    UiKey key = stroke.key;
    if (form->has_keyboard && key == UI_KEY_SPLIT) key = UI_KEY_ERASE;
    if (form->has_keyboard && (key <= UI_KEY_RIGHT || key == UI_KEY_CHOOSE)) return false;
    if (key == UI_KEY_LEFT || key == UI_KEY_RIGHT)
        ui_field_move(field, key == UI_KEY_LEFT ? UI_FIELD_BACK : UI_FIELD_ON, by);
    else if (key == UI_KEY_FIRST || key == UI_KEY_LAST)
        ui_field_move(field, key == UI_KEY_FIRST ? UI_FIELD_BACK : UI_FIELD_ON, UI_BY_LINE);
    else if (key == UI_KEY_ERASE || key == UI_KEY_DISCARD)
        ui_field_erase(field, key == UI_KEY_ERASE ? UI_FIELD_BACK : UI_FIELD_ON, by);
    else if (key == UI_KEY_SELECT_ALL)
        field->is_selected = true;
    else if (key == UI_KEY_BACK)
        ui_form_stop_typing(form);
    else if (key == UI_KEY_CHOOSE || key == UI_KEY_SEND)
        ui_form_finish_typing(form, true);
    else if (key < UI_KEY_FIRST)
        ui_form_finish_typing(form, false);
    if (form->has_keyboard) ui_form_rearrange(form);
    return key >= UI_KEY_FIRST || key == UI_KEY_LEFT || key == UI_KEY_RIGHT;
}

static void discard(UiForm *form, int focus) {
    const CoreWidget *widget = &form->list.at[focus];
    if (form->lifted)
        ui_form_put_down(form, -1, UI_CHOOSE);
    else if (widget->flags & CORE_WIDGET_DISABLED)
        return;
    else if (widget->kind == CORE_WIDGET_SLOT && widget->count > 0)
        ui_form_tell(form, UI_EVENT_DROP, focus, "", 0);
    else if (widget->kind == CORE_WIDGET_BUTTON)
        ui_form_tell(form, UI_EVENT_DISCARD, focus, "", 0);
}

void ui_form_stroke(UiForm *form, UiStroke stroke) {
    UiKey key = stroke.key;
    bool repeats = key < UI_KEY_ERASE || (form->typed && key <= UI_KEY_DISCARD);
    if (key == UI_KEY_NONE || (stroke.is_repeat && !repeats)) return;
    form->is_stale = true;
    if (form->typed && !form->has_keyboard) form->focus = form->typed;
    if (form->typed && edit(form, stroke)) return;
    if (key == UI_KEY_BACK) {
        if (!form->lifted) ui_form_tell(form, UI_EVENT_BACK, -1, "", 0);
        ui_form_let_go(form);
        return;
    }
    int focus = ui_form_find(form, form->focus);
    bool was_hidden = !form->shows_focus && focus >= 0;
    form->shows_focus = true;
    form->follows_pointer = false;
    form->pressed = 0;
    if (key == UI_KEY_PAGE_UP || key == UI_KEY_PAGE_DOWN)
        turn_page(form, focus, key == UI_KEY_PAGE_UP ? -1 : 1);
    else if (was_hidden) // The first key only shows where the focus is.
        ui_form_focus_on(form, focus);
    else if (key <= UI_KEY_RIGHT)
        move(form, focus, stroke);
    else if (key == UI_KEY_NEXT || key == UI_KEY_PREVIOUS)
        step(form, focus, key == UI_KEY_NEXT ? 1 : -1);
    else if (key == UI_KEY_FIRST || key == UI_KEY_LAST)
        step(form, key == UI_KEY_FIRST ? -1 : 0, key == UI_KEY_FIRST ? 1 : -1);
    else if (focus >= 0 && key <= UI_KEY_DISCARD)
        discard(form, focus);
    else if (focus >= 0 && key <= UI_KEY_SEND)
        ui_form_act(form, focus, (UiGesture)(key - UI_KEY_CHOOSE));
}

void ui_form_type(UiForm *form, const char *text) {
    if (!form->typed) return;
    ui_field_type(&form->field, text);
    form->is_stale = true;
    if (form->has_keyboard) ui_form_rearrange(form);
}
