#include "ui/widgets/form.h"

#include "core/base/list.h"
#include "core/base/widgets_copy.h"
#include "core/math/maths.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/slot.h"
#include "ui/widgets/theme.h"

enum { POINTER_SIZE = 20 }; // Units that a tooltip keeps clear of.

int ui_form_find(const UiForm *form, uint64_t key) {
    for (int i = 0; key && i < form->list.count; i++)
        if (form->layout.at[i].key == key && (form->list.at[i].name || form->layout.at[i].scrolls))
            return i;
    return -1;
}

void ui_form_rearrange(UiForm *form) {
    form->list.count = form->own_count;
    form->list.text_bytes = form->own_text_bytes;
    if (form->has_keyboard) ui_keyboard_add(&form->list, &form->field, form->has_capitals);
    if (!ui_layout_arrange(&form->layout, &form->brush, &form->list)) ui_form_close(form);
    form->is_stale = true;
}

// How far a box must scroll to show the whole of something, and a little of what is beside it.
static double scroll_to_show(double start, double length, double view_start, double view_length) {
    double margin = fmax(fmin(length / 2, (view_length - length) / 2), 0);
    double before = start - margin - view_start;
    return before < 0 ? before : fmin(fmax(before + length + 2 * margin - view_length, 0), before);
}

void ui_form_focus_on(UiForm *form, int index) {
    form->focus = form->layout.at[index].key;
    form->last_focus = index;
    form->is_stale = true;
    for (int box = form->layout.at[index].parent; box >= 0 && box < form->list.count;
         box = form->layout.at[box].parent) {
        const UiPlace *place = &form->layout.at[box];
        UiArea area = form->layout.at[index].area, view = place->inner;
        if (!place->scrolls) continue;
        double by = form->list.at[box].kind == CORE_WIDGET_ROW
                        ? scroll_to_show(area.left, area.width, view.left, view.width)
                        : scroll_to_show(area.top, area.height, view.top, view.height);
        if (by == 0) continue;
        ui_layout_scroll(&form->layout, box, place->scroll + by);
        ui_form_rearrange(form);
    }
}

static int first_with_flag(const UiForm *form, uint32_t flag) {
    for (int i = 0; i < form->list.count; i++)
        if (ui_form_can_focus(form, i) && (form->list.at[i].flags & flag) == flag) return i;
    return -1;
}

void ui_form_begin_typing(UiForm *form, int index) {
    const CoreWidget *entry = &form->list.at[index];
    form->typed = form->layout.at[index].key;
    form->field = ui_field(core_widgets_text(&form->list, entry->text), entry->count);
    form->field.is_selected = form->field.text[0] && !form->offers_keyboard;
    form->is_stale = true;
    if (!form->offers_keyboard) return;
    form->has_keyboard = true;
    form->has_capitals = !form->field.text[0];
    ui_form_rearrange(form);
    int key = first_with_flag(form, 0);
    if (key >= 0) ui_form_focus_on(form, key);
}

void ui_form_stop_typing(UiForm *form) {
    if (form->has_keyboard) form->focus = form->typed;
    form->typed = 0;
    form->has_keyboard = false;
    ui_form_rearrange(form);
}

static void start(UiForm *form) {
    int chosen = first_with_flag(form, CORE_WIDGET_FOCUSED);
    int index = chosen >= 0 ? chosen : first_with_flag(form, 0);
    form->shows_focus = chosen >= 0 || form->keeps_focus || form->offers_keyboard;
    if (index >= 0) ui_form_focus_on(form, index);
    if (chosen >= 0 && form->list.at[chosen].kind == CORE_WIDGET_ENTRY && !form->offers_keyboard &&
        !(form->list.at[chosen].flags & CORE_WIDGET_DISABLED))
        ui_form_begin_typing(form, chosen);
}

static int find_usable(const UiForm *form, uint64_t key, CoreWidgetKind kind) {
    int index = ui_form_find(form, key);
    const CoreWidget *widget = index < 0 ? NULL : &form->list.at[index];
    return widget && widget->kind == kind && !(widget->flags & CORE_WIDGET_DISABLED) ? index : -1;
}

// What was being handled may have gone, or changed under the hand.
static void follow_changes(UiForm *form) {
    if (form->typed && find_usable(form, form->typed, CORE_WIDGET_ENTRY) < 0)
        ui_form_stop_typing(form);
    int slot = find_usable(form, form->lifted, CORE_WIDGET_SLOT);
    const CoreWidget *source = slot < 0 ? NULL : &form->list.at[slot];
    bool is_same = source && strncmp(core_widgets_text(&form->list, source->image),
                                     form->lifted_image, sizeof form->lifted_image - 1) == 0;
    form->lifted_count = is_same ? core_min(form->lifted_count, source->count) : 0;
    if (form->lifted_count <= 0) form->lifted = 0;
    int focus = ui_form_find(form, form->focus);
    if (focus >= 0 && ui_form_can_focus(form, focus)) {
        form->last_focus = focus;
        return;
    }
    int nearest = -1;
    for (int i = 0; i < form->list.count && (nearest < 0 || i <= form->last_focus); i++)
        if (ui_form_can_focus(form, i)) nearest = i;
    form->focus = nearest < 0 ? 0 : form->layout.at[nearest].key;
    form->shows_focus &= !form->follows_pointer || form->keeps_focus;
}

// A widget has no padding, and to be thought changed does it no harm.
static bool is_same_widget(const CoreWidget *a, const CoreWidget *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

// Does the list differ from the one shown in nothing that could move a widget?
static bool has_same_shape(const UiForm *form, const CoreWidgets *list, bool *is_same) {
    const CoreWidgets *own = &form->list;
    if (list->count != form->own_count || list->text_bytes != form->own_text_bytes ||
        list->backdrop != own->backdrop || list->pauses != own->pauses ||
        list->stays_open != own->stays_open || list->button != own->button ||
        (list->text_bytes && memcmp(own->texts, list->texts, (size_t)list->text_bytes) != 0))
        return false;
    *is_same = true;
    for (int i = 0; i < list->count; i++) {
        CoreWidget before = own->at[i];
        if (is_same_widget(&before, &list->at[i])) continue;
        *is_same = false;
        before.value = list->at[i].value;
        if (before.kind != CORE_WIDGET_GRID) before.count = list->at[i].count;
        if (!is_same_widget(&before, &list->at[i])) return false;
    }
    return true;
}

void ui_form_show(UiForm *form, const UiBrush *brush, const CoreWidgets *list) {
    if (strcmp(core_widgets_text(list, list->name),
               core_widgets_text(&form->list, form->list.name)) != 0)
        ui_form_close(form);
    bool has_size = brush->width == form->brush.width && brush->height == form->brush.height;
    bool is_new = form->own_count == 0;
    form->brush = *brush;
    bool is_same = false;
    if (has_size && has_same_shape(form, list, &is_same)) {
        if (is_same) return;
        memcpy(form->list.at, list->at, (size_t)list->count * sizeof *list->at);
        form->is_stale = true;
        follow_changes(form);
        return;
    }
    if (!core_widgets_copy(&form->list, list)) {
        ui_form_close(form);
        return;
    }
    form->own_count = list->count;
    form->own_text_bytes = list->text_bytes;
    ui_form_rearrange(form);
    if (is_new) start(form);
    follow_changes(form);
}

void ui_form_close(UiForm *form) {
    form->is_stale |= form->list.count > 0;
    core_widgets_clear(&form->list);
    memset(form->layout.scrolls, 0, sizeof form->layout.scrolls);
    form->own_count = form->own_text_bytes = form->last_focus = form->lifted_count = 0;
    form->focus = form->pressed = form->typed = form->lifted = 0;
    form->shows_focus = form->follows_pointer = form->has_keyboard = false;
}

void ui_form_free(UiForm *form) {
    core_widgets_free(&form->list);
    ui_layout_free(&form->layout);
    ui_layer_free(&form->layer);
    *form = (UiForm){0};
}

UiScene ui_form_scene(const UiForm *form, UiIcons icons) {
    int typed = ui_form_find(form, form->typed);
    int lit = form->shows_focus ? ui_form_find(form, form->focus) : -1;
    UiHandling handling = {typed >= 0 && !form->has_keyboard ? typed : lit,
                           ui_form_find(form, form->pressed),
                           typed,
                           ui_form_find(form, form->lifted),
                           &form->field,
                           form->lifted_count};
    return (UiScene){&form->list, &form->layout, icons, handling};
}

static void draw_lifted(const UiForm *form, const UiBrush *brush, const UiScene *scene) {
    const CoreWidget *source = &form->list.at[scene->handling.lifted];
    UiArea area = form->layout.at[scene->handling.lifted].area;
    UiPoint at = form->pointer;
    if (!form->follows_pointer && scene->handling.lit >= 0) {
        UiArea over = form->layout.at[scene->handling.lit].area;
        at = (UiPoint){over.left + over.width * 0.8, over.top + over.height * 0.2};
    }
    area.left = round(at.x - area.width / 2);
    area.top = round(at.y - area.height / 2);
    ui_plate_shadow(brush, ui_area_inset(area, area.width / 6), area.width / 4, area.width / 4,
                    INFINITY, 0.6);
    ui_stack_draw(brush, scene->icons, area,
                  &(UiSlot){core_widgets_text(&form->list, source->image), form->lifted_count,
                            source->value, .opacity = 1});
}

// The last one that is drawn there and has a tooltip.
static int tooltip_under_pointer(const UiForm *form) {
    for (int i = form->list.count - 1; i >= 0; i--) {
        const UiPlace *place = &form->layout.at[i];
        if (form->list.at[i].tooltip &&
            ui_area_holds(ui_area_overlap(place->area, place->clip), form->pointer))
            return i;
    }
    return -1;
}

static void draw_tooltip(const UiForm *form, const UiBrush *brush, const UiScene *scene) {
    int index = form->follows_pointer ? tooltip_under_pointer(form) : scene->handling.lit;
    if (index < 0 || form->pressed || form->typed) return;
    const CoreWidget *widget = &form->list.at[index];
    const UiPlace *place = &form->layout.at[index];
    double side = POINTER_SIZE * form->layout.unit;
    UiArea beside = form->follows_pointer
                        ? (UiArea){form->pointer.x + side / 2, form->pointer.y, 0, side}
                        : ui_area_overlap(place->area, place->clip);
    bool has_hint = !form->follows_pointer && form->slot_hint && widget->kind == CORE_WIDGET_SLOT &&
                    widget->count > 0;
    ui_look_draw_tooltip(brush, form->layout.unit, beside,
                         core_widgets_text(&form->list, widget->tooltip),
                         has_hint ? form->slot_hint : "");
}

void ui_form_draw(UiForm *form, const UiSurface *surface, UiIcons icons) {
    form->is_stale = false;
    if (form->list.count == 0) return;
    UiBrush brush = ui_brush(surface, form->brush.typeface);
    if (brush.width != form->brush.width || brush.height != form->brush.height) {
        form->brush = brush;
        ui_form_rearrange(form);
    }
    UiScene scene = ui_form_scene(form, icons);
    if (ui_layer_update(&form->layer, &brush, &scene))
        ui_layer_show(&form->layer, surface, core_max(form->threads, 1));
    else
        ui_look_draw(&brush, &scene);
    if (scene.handling.lifted >= 0)
        draw_lifted(form, &brush, &scene);
    else
        draw_tooltip(form, &brush, &scene);
}

bool ui_form_next_event(UiForm *form, UiEvent *event) {
    if (form->event_count == 0) return false;
    *event = form->events[0];
    memmove(form->events, form->events + 1, (size_t)--form->event_count * sizeof *event);
    return true;
}

const char *ui_form_focus(const UiForm *form) {
    int index = ui_form_find(form, form->focus);
    return index < 0 ? "" : core_widgets_text(&form->list, form->list.at[index].name);
}

void ui_form_set_focus(UiForm *form, const char *name) {
    int index = core_widgets_find(&form->list, name);
    if (index >= 0) ui_form_focus_on(form, index);
}

bool ui_form_has_entry(const UiForm *form) {
    for (int i = 0; i < form->list.count; i++)
        if (form->list.at[i].kind == CORE_WIDGET_ENTRY) return true;
    return false;
}
