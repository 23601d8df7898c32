#include "ui/widgets/look.h"

#include "core/math/maths.h"
#include "ui/widgets/slot.h"
#include "ui/widgets/theme.h"

#include <stdio.h>

// In units.
enum { SHADOW_DROP = 6, KNOB = 8, TRACK = 4, TOOLTIP_WIDTH = 340, TOOLTIP_PADDING = 10 };
enum { TOOLTIP_LINES = 16, PAUSE_BACKDROP = 0x70000000 | UI_GROUND_COLOR };

// One widget, about to be drawn.
typedef struct {
    const UiBrush *brush;
    const UiScene *scene;
    const CoreWidget *widget;
    const UiPlace *place;
    int index;
    double unit, opacity;
    bool is_lit;
} Sitter;

static const char *text_of(const Sitter *sitter, CoreWidgetText text) {
    return core_widgets_text(sitter->scene->list, text);
}

static UiInk ink_of(const Sitter *sitter, CoreWidgetColor color, uint32_t usual) {
    return color ? (UiInk){color & 0xffffff, sitter->opacity * (color >> 24) / 0xff}
                 : (UiInk){usual, sitter->opacity};
}

static double radius_of(const Sitter *sitter, double usual) {
    return (sitter->widget->radius >= 0 ? sitter->widget->radius : usual) * sitter->unit;
}

static UiLettering lettering(const Sitter *sitter, uint32_t usual, double anchor, double room) {
    return (UiLettering){ui_layout_text_size(sitter->scene->layout, sitter->widget),
                         ink_of(sitter, sitter->widget->color, usual), anchor, fmax(room, 1),
                         !sitter->place->is_on_ground && !ui_widget_has_ground(sitter->widget)};
}

// Its own background, or else the usual one. False if it has its own.
static bool fill(const Sitter *sitter, double radius, uint32_t top, uint32_t bottom) {
    CoreWidgetColor own = sitter->widget->background;
    UiInk ink = ink_of(sitter, own, top);
    if (own && sitter->is_lit) {
        ink.color = ui_mix_colors(ink.color, UI_TEXT_COLOR, 0.15);
        ink.opacity = fmax(ink.opacity, 0.2);
    }
    ui_plate_fill(sitter->brush, sitter->place->area, radius, ink, own ? ink.color : bottom);
    return !own;
}

static void draw_rim(const Sitter *sitter, double radius, double usual_opacity) {
    const CoreWidget *widget = sitter->widget;
    UiInk ink = ink_of(sitter, widget->border, UI_TEXT_COLOR);
    double thickness = widget->border ? 1.6 : 1;
    if (sitter->is_lit || widget->flags & CORE_WIDGET_SELECTED) {
        ink = (UiInk){UI_ACCENT_COLOR, sitter->is_lit ? fmax(sitter->opacity, 0.6) : 0.7};
        thickness = 2;
    } else if (!widget->border) {
        ink.opacity *= usual_opacity;
    }
    if (ink.opacity > 0)
        ui_plate_rim(sitter->brush, sitter->place->area, radius, thickness * sitter->unit, ink);
}

// For the kinds that usually have neither a background nor a rim.
static void draw_own_ground(const Sitter *sitter) {
    double radius = radius_of(sitter, UI_CONTROL_RADIUS);
    if (sitter->widget->background) fill(sitter, radius, 0, 0);
    draw_rim(sitter, radius, 0);
}

static bool casts_shadow(const CoreWidget *widget, const UiPlace *place) {
    return widget->kind == CORE_WIDGET_PANEL && !widget->background && !place->is_on_ground;
}

static void draw_shadow(const Sitter *sitter) {
    UiArea area = sitter->place->area;
    area.top += round(SHADOW_DROP * sitter->unit);
    ui_plate_shadow(sitter->brush, area, radius_of(sitter, UI_PANEL_RADIUS),
                    UI_SHADOW_REACH * sitter->unit, 2 * SHADOW_DROP * sitter->unit + 2, 0.9);
}

static void draw_panel(const Sitter *sitter) {
    const UiPlace *place = sitter->place;
    double radius = radius_of(sitter, UI_PANEL_RADIUS * (place->is_on_ground ? 0.7 : 1));
    uint32_t sunk = ui_mix_colors(UI_PANEL_BOTTOM_COLOR, UI_WELL_COLOR, 0.35);
    bool is_usual = place->is_on_ground
                        ? fill(sitter, radius, sunk, sunk)
                        : fill(sitter, radius, UI_PANEL_TOP_COLOR, UI_PANEL_BOTTOM_COLOR);
    draw_rim(sitter, radius, !is_usual ? 0 : place->is_on_ground ? 0.06 : 0.16);
    if (!sitter->widget->text) return;
    double padding = place->inner.left - place->area.left, width = place->area.width - 2 * padding;
    double anchor = sitter->widget->align == CORE_ALIGN_CENTER ? 0.5 : 0;
    UiLettering style = lettering(sitter, UI_ACCENT_COLOR, anchor, width);
    ui_text_draw(
        sitter->brush,
        (UiPoint){place->inner.left + anchor * width, place->area.top + padding + style.size / 2},
        style, text_of(sitter, sitter->widget->text));
    UiArea rule = {place->inner.left, place->inner.top - round(12 * sitter->unit), width,
                   fmax(round(sitter->unit), 1)};
    ui_brush_box(sitter->brush, rule, 0, (UiInk){UI_TEXT_COLOR, 0.1 * sitter->opacity});
}

static void draw_scroll_bar(const Sitter *sitter) {
    UiScrollBar bar =
        ui_layout_scroll_bar(sitter->scene->layout, sitter->scene->list, sitter->index);
    bool is_held = sitter->scene->handling.pressed == sitter->index;
    ui_brush_box(sitter->brush, bar.track, TRACK * sitter->unit, (UiInk){UI_WELL_COLOR, 0.7});
    ui_brush_box(sitter->brush, bar.thumb, TRACK * sitter->unit,
                 (UiInk){is_held ? UI_ACCENT_COLOR : UI_DIM_COLOR, is_held ? 1 : 0.7});
}

static void draw_button(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    UiArea inner = sitter->place->inner;
    double radius = radius_of(sitter, UI_CONTROL_RADIUS);
    // Only a plain label can be relied on to be read on the accent.
    bool is_gold = sitter->is_lit && widget->size == 1 && !widget->image && !widget->background &&
                   !widget->color && !(widget->flags & CORE_WIDGET_DISABLED);
    uint32_t top = is_gold ? UI_ACCENT_COLOR : UI_BUTTON_TOP_COLOR;
    uint32_t bottom = is_gold ? UI_ACCENT_COLOR : UI_BUTTON_BOTTOM_COLOR;
    double warmth = widget->flags & CORE_WIDGET_SELECTED ? 0.22 : sitter->is_lit ? 0.1 : 0;
    double shade = sitter->scene->handling.pressed == sitter->index ? 0.2 : 0;
    top = ui_mix_colors(ui_mix_colors(top, UI_ACCENT_COLOR, warmth), 0, shade);
    bottom = ui_mix_colors(ui_mix_colors(bottom, UI_ACCENT_COLOR, warmth), 0, shade);
    draw_rim(sitter, radius, fill(sitter, radius, top, bottom) ? 0.09 : 0);
    if (widget->size > 1) return;
    const char *label = text_of(sitter, widget->text);
    double image = ui_layout_button_image(sitter->scene->layout, widget);
    double lead = image + (image > 0 && label[0] ? round(8 * sitter->unit) : 0);
    UiLettering style =
        lettering(sitter, is_gold ? UI_GROUND_COLOR : UI_INK_COLOR, 0, inner.width - lead);
    double width =
        lead + fmin(ui_text_width(sitter->brush, style.size, label, strlen(label)), style.room);
    double before = widget->align ? (widget->align - CORE_ALIGN_START) / 2.0 : 0.5;
    UiPoint at = {round(inner.left + (inner.width - width) * before), ui_area_middle(inner).y};
    ui_icon_draw(sitter->brush, sitter->scene->icons, text_of(sitter, widget->image),
                 (UiArea){at.x, at.y - image / 2, image, image}, sitter->opacity);
    ui_text_draw(sitter->brush, (UiPoint){at.x + lead, at.y}, style, label);
}

static void draw_text(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    const UiBrush *brush = sitter->brush;
    UiArea inner = sitter->place->inner;
    double anchor = widget->align ? (widget->align - CORE_ALIGN_START) / 2.0 : 0;
    double pitch = ui_layout_pitch(sitter->scene->layout, widget);
    UiLettering style = lettering(sitter, UI_INK_COLOR, anchor, inner.width + 1);
    UiPoint at = {inner.left + anchor * inner.width, inner.top + fmin(pitch, inner.height) / 2};
    draw_own_ground(sitter);
    for (const char *text = text_of(sitter, widget->text);
         *text && at.y - pitch < brush->top + brush->surface.height;) {
        UiLine line = ui_text_break(brush, style.size, inner.width, UI_SPLIT_LONG_WORDS, text);
        if (at.y + pitch > brush->top) ui_text_draw_part(brush, at, style, text, line.length);
        text = line.next;
        at.y += pitch;
    }
}

static void draw_image(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    const char *name = text_of(sitter, widget->image);
    UiArea area = sitter->place->inner;
    draw_own_ground(sitter);
    if (widget->color)
        ui_icon_draw_tinted(sitter->brush, sitter->scene->icons, name, area,
                            ink_of(sitter, widget->color, 0));
    else
        ui_icon_draw(sitter->brush, sitter->scene->icons, name, area, sitter->opacity);
    ui_count_draw(sitter->brush, area, widget->count, sitter->opacity);
}

static void draw_bar(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    UiArea area = sitter->place->area, full = ui_area_inset(area, round(2 * sitter->unit));
    double radius = radius_of(sitter, UI_CONTROL_RADIUS - 2);
    draw_rim(sitter, radius, fill(sitter, radius, UI_WELL_COLOR, UI_WELL_COLOR) ? 0.1 : 0);
    UiInk ink = ink_of(sitter, widget->color, widget->text ? 0xc98f35 : UI_ACCENT_COLOR);
    full.width *= core_clamp_real(widget->value, 0, 1);
    ui_plate_fill(sitter->brush, full, fmax(radius - 2 * sitter->unit, 0), ink,
                  ui_mix_colors(ink.color, 0, 0.2));
    UiLettering style = lettering(sitter, 0, 0.5, area.width - 2 * radius);
    style.size = fmin(style.size, fmax(round(area.height * 0.5), 1));
    style.ink = ink_of(sitter, 0, UI_TEXT_COLOR);
    style.has_shadow = true;
    ui_text_draw(sitter->brush, ui_area_middle(area), style, text_of(sitter, widget->text));
}

UiArea ui_look_slider_track(const UiLayout *layout, int index) {
    UiArea inner = layout->at[index].inner;
    double thick = fmax(round(TRACK * layout->unit), 2), start = round(inner.width * 0.44);
    return (UiArea){inner.left + start, round(ui_area_middle(inner).y - thick / 2),
                    fmax(round(inner.width * 0.82 - KNOB * layout->unit) - start, 1), thick};
}

// Its label, its track, and its hint or else its value.
static void draw_slider(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    const UiBrush *brush = sitter->brush;
    UiArea inner = sitter->place->inner;
    UiArea track = ui_look_slider_track(sitter->scene->layout, sitter->index), full = track;
    double radius = radius_of(sitter, UI_CONTROL_RADIUS), knob = KNOB * sitter->unit;
    double span = widget->most - widget->least, middle = ui_area_middle(track).y;
    uint32_t ground = ui_mix_colors(UI_PANEL_BOTTOM_COLOR, UI_BUTTON_BOTTOM_COLOR, 0.55);
    draw_rim(sitter, radius, fill(sitter, radius, ground, ground) ? 0.07 : 0);
    full.width *= span > 0 ? core_clamp_real((widget->value - widget->least) / span, 0, 1) : 0;
    ui_brush_box(brush, track, track.height, ink_of(sitter, 0, UI_WELL_COLOR));
    ui_brush_box(brush, full, track.height, ink_of(sitter, widget->color, UI_ACCENT_COLOR));
    ui_brush_box(brush, (UiArea){full.left + full.width - knob, middle - knob, 2 * knob, 2 * knob},
                 knob, ink_of(sitter, 0, UI_INK_COLOR));
    UiLettering style = lettering(sitter, 0, 0, track.left - inner.left - 1.5 * knob);
    style.ink = ink_of(sitter, 0, UI_INK_COLOR);
    ui_text_draw(brush, (UiPoint){inner.left, middle}, style, text_of(sitter, widget->text));
    char value[32];
    (void)snprintf(value, sizeof value, "%.*g", widget->step > 0 || span >= 100 ? 6 : 3,
                   widget->step > 0 || span < 100 ? widget->value : round(widget->value));
    style = (UiLettering){style.size, ink_of(sitter, 0, UI_DIM_COLOR), 1,
                          fmax(inner.width * 0.17, 1), false};
    ui_text_draw(brush, (UiPoint){inner.left + inner.width, middle}, style,
                 widget->hint ? text_of(sitter, widget->hint) : value);
}

double ui_look_entry_left(const UiBrush *brush, const UiScene *scene, int index) {
    UiArea inner = scene->layout->at[index].inner;
    const UiField *field = scene->handling.field;
    if (!field || scene->handling.typed != index) return inner.left;
    double size = ui_layout_text_size(scene->layout, &scene->list->at[index]);
    double caret = ceil(ui_text_width(brush, size, field->text, field->caret));
    return inner.left - fmax(caret + size / 4 - inner.width, 0);
}

static void draw_entry(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    const UiField *field =
        sitter->scene->handling.typed == sitter->index ? sitter->scene->handling.field : NULL;
    double radius = radius_of(sitter, UI_CONTROL_RADIUS);
    draw_rim(sitter, radius, fill(sitter, radius, UI_WELL_COLOR, UI_WELL_COLOR) ? 0.16 : 0);
    UiBrush brush = ui_brush_within(sitter->brush, ui_area_inset(sitter->place->inner, -2));
    const char *text = field ? field->text : text_of(sitter, widget->text);
    UiLettering style = lettering(sitter, UI_INK_COLOR, 0, 0);
    UiPoint at = {ui_look_entry_left(&brush, sitter->scene, sitter->index),
                  ui_area_middle(sitter->place->inner).y};
    style.room = 0;
    if (field) {
        size_t end = field->is_selected ? strlen(text) : field->caret;
        double reach = round(ui_text_width(&brush, style.size, text, end));
        double thick = fmax(round(1.6 * sitter->unit), 1), half = round(0.8 * style.size);
        if (field->is_selected)
            ui_brush_box(&brush, (UiArea){at.x, round(at.y) - half, reach, 2 * half}, 0,
                         (UiInk){UI_ACCENT_COLOR, 0.35});
        ui_brush_box(&brush, (UiArea){round(at.x + reach), round(at.y) - half, thick, 2 * half}, 0,
                     (UiInk){UI_ACCENT_COLOR, 1});
    }
    if (!text[0]) style.ink = (UiInk){UI_DIM_COLOR, 0.5 * sitter->opacity};
    ui_text_draw(&brush, at, style, text[0] ? text : text_of(sitter, widget->hint));
}

static void draw_slot(const Sitter *sitter) {
    const CoreWidget *widget = sitter->widget;
    const UiHandling *handling = &sitter->scene->handling;
    UiSlot slot = {text_of(sitter, widget->image),
                   widget->count - (handling->lifted == sitter->index ? handling->lifted_count : 0),
                   widget->value,
                   sitter->opacity,
                   widget->flags & CORE_WIDGET_SELECTED,
                   sitter->is_lit,
                   widget->background != 0};
    if (slot.count < widget->count && slot.count <= 0) slot.bar = 0;
    double radius = radius_of(sitter, UI_CONTROL_RADIUS - 1);
    if (widget->background) fill(sitter, radius, 0, 0);
    ui_slot_draw(sitter->brush, sitter->scene->icons, sitter->place->area, &slot);
    if (widget->border && !slot.is_focused && !slot.is_selected) draw_rim(sitter, radius, 0);
}

UiArea ui_look_bounds(const UiScene *scene, int index) {
    const UiPlace *place = &scene->layout->at[index];
    const CoreWidget *widget = &scene->list->at[index];
    if (place->is_hidden) return (UiArea){0};
    double units = casts_shadow(widget, place)        ? UI_SHADOW_REACH + SHADOW_DROP
                   : widget->kind == CORE_WIDGET_TEXT ? 3 + widget->text_size / 8
                                                      : 0;
    return ui_area_overlap(ui_area_inset(place->area, -ceil(units * scene->layout->unit)),
                           place->clip);
}

// The words are mixed apart from each other, so that none waits for the last.
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    uint64_t sum = 0, word, salt = hash;
    size_t done = 0;
    for (; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, (const char *)bytes + done, sizeof word);
        sum += core_mix64(word + (salt += 0x9e3779b97f4a7c15U));
    }
    for (word = 0; done < size; done++) word = word << 8 | ((const uint8_t *)bytes)[done];
    return core_mix64(sum + core_mix64(word ^ hash));
}

uint64_t ui_look_signature(const UiScene *scene, int index) {
    const UiHandling *handling = &scene->handling;
    const UiPlace *place = &scene->layout->at[index];
    const UiField *field = handling->typed == index ? handling->field : NULL;
    CoreWidget widget = scene->list->at[index];
    const char *texts[] = {field ? field->text : core_widgets_text(scene->list, widget.text),
                           core_widgets_text(scene->list, widget.hint),
                           core_widgets_text(scene->list, widget.image)};
    const double numbers[] = {scene->layout->unit,
                              place->scrolls ? place->content : -1,
                              place->scroll,
                              place->is_on_ground,
                              handling->lit == index,
                              handling->pressed == index,
                              handling->lifted == index ? handling->lifted_count : 0,
                              field ? 2.0 * (double)field->caret + field->is_selected : -1};
    const UiArea areas[] = {place->area, place->inner, place->clip};
    widget.name = widget.text = widget.hint = widget.tooltip = widget.image = 0;
    widget.size = widget.size > 1;
    uint64_t hash = hash_bytes(1, &widget, sizeof widget);
    hash = hash_bytes(hash_bytes(hash, numbers, sizeof numbers), areas, sizeof areas);
    for (size_t i = 0; i < CORE_COUNT(texts); i++)
        hash = hash_bytes(hash, texts[i], strlen(texts[i]) + 1);
    return hash;
}

static void draw_widget(const UiBrush *whole, const UiScene *scene, int index, bool is_shadow) {
    static void (*const painters[CORE_WIDGET_KIND_COUNT])(const Sitter *) = {
        [CORE_WIDGET_PANEL] = draw_panel,       [CORE_WIDGET_ROW] = draw_own_ground,
        [CORE_WIDGET_COLUMN] = draw_own_ground, [CORE_WIDGET_GRID] = draw_own_ground,
        [CORE_WIDGET_BUTTON] = draw_button,     [CORE_WIDGET_TEXT] = draw_text,
        [CORE_WIDGET_IMAGE] = draw_image,       [CORE_WIDGET_BAR] = draw_bar,
        [CORE_WIDGET_SLIDER] = draw_slider,     [CORE_WIDGET_ENTRY] = draw_entry,
        [CORE_WIDGET_SLOT] = draw_slot,         [CORE_WIDGET_SPACE] = draw_own_ground};
    UiBrush brush = ui_brush_within(whole, ui_look_bounds(scene, index));
    if (brush.surface.width == 0) return;
    const CoreWidget *widget = &scene->list->at[index];
    Sitter sitter = {&brush,
                     scene,
                     widget,
                     &scene->layout->at[index],
                     index,
                     scene->layout->unit,
                     widget->flags & CORE_WIDGET_DISABLED ? UI_DISABLED_OPACITY : 1,
                     scene->handling.lit == index};
    if (is_shadow) {
        draw_shadow(&sitter);
        return;
    }
    painters[widget->kind](&sitter);
    if (sitter.place->scrolls) draw_scroll_bar(&sitter);
}

void ui_look_draw(const UiBrush *brush, const UiScene *scene) {
    const CoreWidgets *list = scene->list;
    CoreWidgetColor backdrop = list->backdrop ? list->backdrop : list->pauses ? PAUSE_BACKDROP : 0;
    if (backdrop >> 24)
        ui_brush_box(brush, (UiArea){0, 0, brush->width, brush->height}, 0,
                     (UiInk){backdrop & 0xffffff, (backdrop >> 24) / 255.0});
    for (int root = 0, end; root < list->count; root = end) {
        end = root + list->at[root].size;
        for (int i = root; i < end; i++) // No panel's shadow falls on its neighbour.
            if (casts_shadow(&list->at[i], &scene->layout->at[i]))
                draw_widget(brush, scene, i, true);
        for (int i = root; i < end; i++) draw_widget(brush, scene, i, false);
    }
}

void ui_look_draw_tooltip(const UiBrush *brush, double unit, UiArea beside, const char *text,
                          const char *hint) {
    double size = fmax(round((UI_TEXT_SIZE - 2) * unit), UI_CAPITAL_DOTS);
    double pitch = round(size * UI_LINE_PITCH), padding = round(TOOLTIP_PADDING * unit), width = 0;
    UiLine lines[TOOLTIP_LINES];
    uint32_t colors[TOOLTIP_LINES];
    int count = 0;
    for (int part = 0; part < 2; part++, text = hint) {
        uint32_t color = part ? UI_ACCENT_COLOR : UI_INK_COLOR;
        for (; *text && count < TOOLTIP_LINES; text = lines[count++].next) {
            lines[count] =
                ui_text_break(brush, size, TOOLTIP_WIDTH * unit, UI_SPLIT_LONG_WORDS, text);
            colors[count] = color;
            width = fmax(width, ui_text_width(brush, size, text, lines[count].length));
            if (!part && lines[count].next[-1] == '\n') color = UI_DIM_COLOR;
        }
    }
    if (count == 0) return;
    UiArea area = {.width = ceil(width) + 2 * padding, .height = count * pitch + padding};
    double apart = round(padding / 2), below = beside.top + beside.height + apart;
    area.left = round(fmax(fmin(beside.left, brush->width - area.width - apart), 0));
    area.top = round(
        below + area.height <= brush->height ? below : fmax(beside.top - apart - area.height, 0));
    ui_plate_shadow(brush, area, padding, padding, INFINITY, 0.8);
    ui_plate_fill(brush, area, 6 * unit, (UiInk){UI_GROUND_COLOR, 0.97}, UI_GROUND_COLOR);
    ui_plate_rim(brush, area, 6 * unit, unit, (UiInk){UI_ACCENT_COLOR, 0.45});
    for (int i = 0; i < count; i++)
        ui_text_draw_part(
            brush, (UiPoint){area.left + padding, area.top + padding / 2 + (i + 0.5) * pitch},
            (UiLettering){.size = size, .ink = {colors[i], 1}}, lines[i].text, lines[i].length);
}
