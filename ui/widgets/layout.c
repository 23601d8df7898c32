// Widths are wanted from the inside out, and granted from the outside in. Heights follow in the
// same way, since a text's height depends on its width.
#include "ui/widgets/layout.h"

#include "core/base/list.h"
#include "core/math/maths.h"
#include "ui/widgets/theme.h"

#include <stdlib.h>

// In units.
enum { WINDOW_MARGIN = 12, WIDEST_TEXT = 520, LARGEST_TEXT = 160, LEAST_SQUEEZED = 60 };
enum { FIELD_WIDTH = 260, BAR_WIDTH = 160, BAR_HEIGHT = 14, THUMB = 6, LEAST_THUMB = 24 };
enum { BOX_GAP = 10, GRID_GAP = 5, BUTTON_GAP = 8, BUTTON_RIM = 5, GROUND_PADDING = 8 };
enum { LEAST_TEXT_PIXELS = 6, FULL_HEIGHT = 720, FITTING_ROUNDS = 4 };
#define LEAST_UNIT 0.25
#define LONGEST 1e6 // Pixels, so that whatever touches a picture lies within an int.

typedef struct {
    UiLayout *layout;
    const UiBrush *brush;
    const CoreWidgets *list;
    UiPlace *places;
    const CoreWidget *widgets;
    bool has_new_bar;
} Job;

// Each names a `child`. Those that have an anchor are not in the flow.
#define FOR_CHILDREN(job, index)                                                                   \
    for (int child = (index) + 1; child < (index) + (job)->widgets[index].size;                    \
         child += (job)->widgets[child].size)
#define FOR_FLOW(job, index)                                                                       \
    FOR_CHILDREN(job, index) if ((job)->widgets[child].anchor == CORE_ANCHOR_NONE)

static double pixels(const Job *job, double units) { return round(units * job->layout->unit); }

bool ui_widget_has_ground(const CoreWidget *widget) {
    if (widget->background) return widget->background >> 24 != 0;
    return widget->kind == CORE_WIDGET_PANEL || core_widget_takes_input(widget->kind);
}

double ui_layout_text_size(const UiLayout *layout, const CoreWidget *widget) {
    double usual = widget->kind == CORE_WIDGET_PANEL ? UI_TITLE_SIZE : UI_TEXT_SIZE;
    double units = widget->text_size > 0 ? fmin(widget->text_size, LARGEST_TEXT) : usual;
    return fmax(round(units * layout->unit), LEAST_TEXT_PIXELS);
}

double ui_layout_pitch(const UiLayout *layout, const CoreWidget *widget) {
    return round(ui_layout_text_size(layout, widget) * UI_LINE_PITCH);
}

double ui_layout_button_image(const UiLayout *layout, const CoreWidget *button) {
    double units = button->height > 0 ? button->height - 2 * BUTTON_RIM : UI_IMAGE_SIZE;
    if (button->width > 0) units = fmin(units, button->width - 2 * BUTTON_RIM);
    return button->image ? fmax(round(units * layout->unit), 0) : 0;
}

static bool flows_across(const CoreWidget *widget) {
    return widget->kind == CORE_WIDGET_ROW || widget->kind == CORE_WIDGET_BUTTON;
}

static bool is_box(const CoreWidget *widget) { return widget->kind < CORE_WIDGET_BUTTON; }

static bool stretches(const CoreWidget *widget) {
    return widget->width <= 0 && widget->kind != CORE_WIDGET_IMAGE &&
           widget->kind != CORE_WIDGET_SLOT;
}

static bool grows(const CoreWidget *widget) {
    return widget->flags & CORE_WIDGET_GROWS ||
           (widget->kind == CORE_WIDGET_SPACE && widget->width <= 0 && widget->height <= 0);
}

static double gap_of(const Job *job, const CoreWidget *widget) {
    double usual = widget->kind == CORE_WIDGET_GRID     ? GRID_GAP
                   : widget->kind == CORE_WIDGET_BUTTON ? BUTTON_GAP
                                                        : BOX_GAP;
    return pixels(job, widget->gap >= 0 ? widget->gap : usual);
}

static UiPoint padding_of(const Job *job, const CoreWidget *widget) {
    UiPoint units = {0, 0};
    bool is_picture = widget->image && !widget->text && widget->size == 1;
    if (widget->padding >= 0)
        units = (UiPoint){widget->padding, widget->padding};
    else if (widget->kind == CORE_WIDGET_PANEL)
        units = (UiPoint){UI_PANEL_PADDING, UI_PANEL_PADDING};
    else if (widget->kind == CORE_WIDGET_BUTTON)
        units = (UiPoint){is_picture ? BUTTON_RIM : UI_CONTROL_PADDING, BUTTON_RIM};
    else if (widget->kind == CORE_WIDGET_ENTRY || widget->kind == CORE_WIDGET_SLIDER)
        units = (UiPoint){UI_CONTROL_PADDING, BUTTON_RIM};
    else if (widget->kind <= CORE_WIDGET_TEXT && (ui_widget_has_ground(widget) || widget->border))
        units = (UiPoint){GROUND_PADDING, is_box(widget) ? GROUND_PADDING : GROUND_PADDING / 2.0};
    return (UiPoint){pixels(job, units.x), pixels(job, units.y)};
}

static double title_height(const Job *job, const CoreWidget *widget) {
    if (widget->kind != CORE_WIDGET_PANEL || !widget->text) return 0;
    return pixels(job, UI_TITLE_HEIGHT - UI_TITLE_SIZE) + ui_layout_text_size(job->layout, widget);
}

// The room that a widget keeps from its children, across and down.
static UiPoint frame_of(const Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    UiPoint padding = padding_of(job, widget);
    double bar = job->places[index].scrolls ? pixels(job, UI_SCROLL_BAR_ROOM) : 0;
    return (UiPoint){2 * padding.x + (flows_across(widget) ? 0 : bar),
                     2 * padding.y + (flows_across(widget) ? bar : 0) + title_height(job, widget)};
}

// Its widest line, and the count of lines.
static UiPoint measure_text(const Job *job, const CoreWidget *widget, double room) {
    double size = ui_layout_text_size(job->layout, widget);
    UiPoint extent = {0, 0};
    for (const char *text = core_widgets_text(job->list, widget->text); *text;) {
        extent.y++;
        UiLine line = ui_text_break(job->brush, size, room, UI_SPLIT_LONG_WORDS, text);
        extent.x = fmax(extent.x, ceil(ui_text_width(job->brush, size, text, line.length)));
        text = line.next;
    }
    return extent;
}

static double label_width(const Job *job, const CoreWidget *widget) {
    const char *text = core_widgets_text(job->list, widget->text);
    return ceil(
        ui_text_width(job->brush, ui_layout_text_size(job->layout, widget), text, strlen(text)));
}

static int columns_of(const CoreWidget *grid) {
    return core_clamp(grid->count, 1, core_max(grid->size - 1, 1));
}

// Fills the layout's tracks with the width of each column, and gives their sum with the gaps.
static double measure_columns(const Job *job, int index) {
    int columns = columns_of(&job->widgets[index]), cell = 0;
    double *tracks = memset(job->layout->tracks, 0, (size_t)columns * sizeof *tracks), sum = 0;
    FOR_FLOW(job, index) {
        double *track = &tracks[cell++ % columns];
        *track = fmax(*track, job->places[child].area.width);
    }
    for (int i = 0; i < columns; i++) sum += tracks[i];
    return sum + core_max(core_min(columns, cell) - 1, 0) * gap_of(job, &job->widgets[index]);
}

static double children_width(const Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    if (widget->kind == CORE_WIDGET_GRID) return measure_columns(job, index);
    double gap = gap_of(job, widget), sum = -gap, most = 0;
    FOR_FLOW(job, index) {
        sum += job->places[child].area.width + gap;
        most = fmax(most, job->places[child].area.width);
    }
    return flows_across(widget) ? fmax(sum, 0) : most;
}

static double wanted_width(const Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    if (widget->width > 0) return fmax(pixels(job, widget->width), 1);
    double frame = frame_of(job, index).x, image = ui_layout_button_image(job->layout, widget);
    switch (widget->kind) {
    case CORE_WIDGET_PANEL:
        return frame + fmax(children_width(job, index), label_width(job, widget));
    case CORE_WIDGET_BUTTON:
        if (widget->size > 1) return frame + children_width(job, index);
        return frame + image + label_width(job, widget) +
               (image > 0 && widget->text ? gap_of(job, widget) : 0);
    case CORE_WIDGET_TEXT:
        return frame + measure_text(job, widget, pixels(job, WIDEST_TEXT)).x;
    case CORE_WIDGET_IMAGE:
        return pixels(job, widget->height > 0 ? widget->height : UI_IMAGE_SIZE);
    case CORE_WIDGET_SLOT:
        return pixels(job, widget->height > 0 ? widget->height : UI_SLOT_SIZE);
    case CORE_WIDGET_BAR:
        return pixels(job, BAR_WIDTH);
    case CORE_WIDGET_SLIDER:
    case CORE_WIDGET_ENTRY:
        return pixels(job, FIELD_WIDTH);
    default:
        return frame + children_width(job, index);
    }
}

static double share_before(uint32_t align, double usual) {
    return align == CORE_ALIGN_USUAL ? usual : (align - CORE_ALIGN_START) / 2.0;
}

// Fits a child across the flow, in `room` from `start`.
static void fit_across(const Job *job, const CoreWidget *parent, int child, double start,
                       double room) {
    UiArea *area = &job->places[child].area;
    const CoreWidget *widget = &job->widgets[child];
    if ((parent->align == CORE_ALIGN_USUAL && stretches(widget)) ||
        (area->width > room && (stretches(widget) || is_box(widget))))
        area->width = room;
    double usual = is_box(widget) || !stretches(widget) ? 0.5 : 0;
    area->left = start + floor((room - area->width) * share_before(parent->align, usual));
}

static void grant_grid(const Job *job, int index, double room) {
    const CoreWidget *grid = &job->widgets[index];
    double used = measure_columns(job, index), spare = fmax(room - used, 0),
           gap = gap_of(job, grid);
    int columns = columns_of(grid), filled = 0, cell = 0;
    bool can_stretch = false;
    FOR_FLOW(job, index) {
        can_stretch |= stretches(&job->widgets[child]);
        filled += filled < columns;
    }
    if (filled == 0) return;
    int unfilled = core_max(grid->count - filled, 0);
    // Columns that have nothing in them yet keep their share, or a lone child would span them all.
    double shared = fmax(spare - unfilled * (used + gap) / filled, 0);
    double extra = can_stretch ? floor(shared / (filled + unfilled)) : 0, left = 0;
    FOR_FLOW(job, index) {
        if (cell % columns == 0) left = can_stretch ? 0 : floor(spare / 2);
        double track = job->layout->tracks[cell++ % columns] + extra;
        fit_across(job, grid, child, left, track);
        left += track + gap;
    }
}

static double *length_of(const Job *job, int child, bool is_across) {
    UiArea *area = &job->places[child].area;
    return is_across ? &area->width : &area->height;
}

// How much of its length a child can do without: texts wrap, and boxes that grow scroll.
static double slack_of(const Job *job, int child, bool is_across) {
    const CoreWidget *widget = &job->widgets[child];
    bool yields = is_across ? stretches(widget) : is_box(widget) && grows(widget);
    return yields ? fmax(*length_of(job, child, is_across) - pixels(job, LEAST_SQUEEZED), 0) : 0;
}

// Shares out what is spare, or else takes back what it can. Sets each child's place along the flow,
// and gives their length.
static double grant_flow(const Job *job, int index, double spare, bool is_across) {
    double weight = 0, gap = gap_of(job, &job->widgets[index]), at = 0;
    bool is_short = spare < 0;
    FOR_FLOW(job, index) {
        weight += is_short ? slack_of(job, child, is_across) : grows(&job->widgets[child]);
    }
    // A row that cannot be made to fit scrolls, and then its children may as well be whole.
    if (is_short) spare = -spare > weight && is_across ? 0 : fmax(spare, -weight);
    FOR_FLOW(job, index) {
        double own = is_short ? slack_of(job, child, is_across) : grows(&job->widgets[child]);
        double change = own > 0 ? round(spare * own / weight) : 0;
        weight -= own;
        spare -= change;
        *(is_across ? &job->places[child].area.left : &job->places[child].area.top) = at;
        at += (*length_of(job, child, is_across) += change) + gap;
    }
    return fmax(at - gap, 0);
}

// Its own width is settled. Its children's places are from its inner corner.
static void grant_widths(const Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    UiPlace *place = &job->places[index];
    double room = place->inner.width = fmax(place->area.width - frame_of(job, index).x, 0);
    if (widget->kind == CORE_WIDGET_GRID)
        grant_grid(job, index, room);
    else if (flows_across(widget))
        place->content = grant_flow(job, index, room - children_width(job, index), true);
    else
        FOR_FLOW(job, index) fit_across(job, widget, child, 0, room);
}

// Sets the top of each child of a grid, and gives their height.
static double stack_rows(const Job *job, int index) {
    int columns = columns_of(&job->widgets[index]), end = index + job->widgets[index].size;
    double gap = gap_of(job, &job->widgets[index]), top = 0;
    for (int first = index + 1, next = first; first < end; first = next) {
        double height = 0;
        for (int cells = 0; next < end && cells < columns; next += job->widgets[next].size) {
            if (job->widgets[next].anchor) continue;
            height = fmax(height, job->places[next].area.height);
            cells++;
        }
        for (int child = first; child < next; child += job->widgets[child].size)
            job->places[child].area.top =
                top + floor((height - job->places[child].area.height) / 2);
        top += height + gap;
    }
    return fmax(top - gap, 0);
}

static double children_height(const Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    if (widget->kind == CORE_WIDGET_GRID) return stack_rows(job, index);
    double gap = gap_of(job, widget), sum = -gap, most = 0;
    FOR_FLOW(job, index) {
        sum += job->places[child].area.height + gap;
        most = fmax(most, job->places[child].area.height);
    }
    return flows_across(widget) ? most : fmax(sum, 0);
}

static double wanted_height(const Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    const UiPlace *place = &job->places[index];
    if (widget->height > 0) return fmax(pixels(job, widget->height), 1);
    double frame = frame_of(job, index).y, pitch = ui_layout_pitch(job->layout, widget);
    switch (widget->kind) {
    case CORE_WIDGET_TEXT:
        return frame + pitch * fmax(measure_text(job, widget, place->inner.width).y, 1);
    case CORE_WIDGET_IMAGE:
    case CORE_WIDGET_SLOT:
        return widget->width > 0 ? place->area.width : wanted_width(job, index);
    case CORE_WIDGET_BAR:
        return widget->text ? pitch : pixels(job, BAR_HEIGHT);
    case CORE_WIDGET_BUTTON:
    case CORE_WIDGET_SLIDER:
    case CORE_WIDGET_ENTRY:
        if (widget->size > 1) pitch = children_height(job, index);
        return fmax(frame + fmax(pitch, ui_layout_button_image(job->layout, widget)),
                    widget->padding >= 0 ? 0 : pixels(job, UI_CONTROL_HEIGHT));
    default:
        return frame + children_height(job, index);
    }
}

static void fit_in_row(const Job *job, const CoreWidget *row, int child, double room) {
    UiArea *area = &job->places[child].area;
    const CoreWidget *widget = &job->widgets[child];
    bool fills =
        row->align == CORE_ALIGN_USUAL && widget->kind == CORE_WIDGET_PANEL && widget->height <= 0;
    if (fills || (area->height > room && is_box(widget))) area->height = room;
    area->top = floor((room - area->height) * share_before(row->align, 0.5));
}

// Gives the place in the picture of one that lies at an anchor of `frame`.
static void pin(const Job *job, int index, UiArea frame) {
    const CoreWidget *widget = &job->widgets[index];
    UiArea *area = &job->places[index].area;
    uint32_t anchor = (widget->anchor ? widget->anchor : CORE_ANCHOR_CENTER) - CORE_ANCHOR_TOP_LEFT;
    uint32_t column = anchor % 3, row = anchor / 3;
    area->left = frame.left + floor((frame.width - area->width) * column / 2);
    area->top = frame.top + floor((frame.height - area->height) * row / 2);
}

static double kept_scroll(const UiLayout *layout, uint64_t key) {
    for (int i = 0; i < UI_MAX_SCROLLS; i++)
        if (layout->scrolls[i].key == key) return round(layout->scrolls[i].units * layout->unit);
    return 0;
}

// Its own area is settled, but for its offset.
static void place_children(Job *job, int index) {
    const CoreWidget *widget = &job->widgets[index];
    UiPlace *place = &job->places[index];
    UiPoint padding = padding_of(job, widget);
    place->area.left += pixels(job, widget->x);
    place->area.top += pixels(job, widget->y);
    place->inner.left = place->area.left + padding.x;
    place->inner.top = place->area.top + padding.y + title_height(job, widget);
    double room = place->inner.height = fmax(place->area.height - frame_of(job, index).y, 0);
    bool is_across = flows_across(widget);
    if (widget->kind == CORE_WIDGET_GRID)
        place->content = stack_rows(job, index);
    else if (!is_across)
        place->content = grant_flow(job, index, room - children_height(job, index), false);
    else
        FOR_FLOW(job, index) fit_in_row(job, widget, child, room);
    double most = ui_layout_most_scroll(job->layout, job->list, index);
    // Each length is rounded by itself, so those that fit in units may be a little over in pixels.
    bool overflows = most > fmax(pixels(job, BOX_GAP), 0.03 * place->content);
    job->has_new_bar |= overflows && !place->scrolls;
    place->scrolls |= overflows;
    place->scroll =
        place->scrolls ? core_clamp_real(kept_scroll(job->layout, place->key), 0, most) : 0;
    FOR_CHILDREN(job, index) {
        UiPlace *own = &job->places[child];
        own->area.left += place->inner.left - (is_across ? place->scroll : 0);
        own->area.top += place->inner.top - (is_across ? 0 : place->scroll);
        own->clip = place->clip;
        if (job->widgets[child].anchor)
            pin(job, child, place->area);
        else if (place->scrolls)
            own->clip = ui_area_overlap(place->clip, place->inner);
    }
}

static uint64_t key_of(const Job *job, int index, uint64_t parent_key, int ordinal) {
    const char *name = core_widgets_text(job->list, job->widgets[index].name);
    uint64_t key = name[0] ? core_widget_takes_input(job->widgets[index].kind)
                           : core_mix64(parent_key + (uint64_t)ordinal);
    for (; *name; name++) key = core_mix64(key + (uint8_t)*name);
    return key | 1;
}

// Links the widgets from `first` up to `end`, which are siblings, to their parent.
static void adopt(const Job *job, int parent, int first, int end) {
    const UiPlace *above = parent < 0 ? &(UiPlace){0} : &job->places[parent];
    bool is_on_ground =
        above->is_on_ground || (parent >= 0 && ui_widget_has_ground(&job->widgets[parent]));
    for (int child = first, boxes = 0; child < end; child += job->widgets[child].size) {
        boxes += is_box(&job->widgets[child]);
        job->places[child] = (UiPlace){.key = key_of(job, child, above->key, boxes),
                                       .parent = parent,
                                       .is_on_ground = is_on_ground};
    }
}

// Gives how many times too large the outermost widgets are for the window, across and down.
static UiPoint arrange(Job *job) {
    int count = job->list->count;
    UiArea window = {0, 0, job->brush->width, job->brush->height};
    double margin = 2 * pixels(job, WINDOW_MARGIN);
    UiPoint room = {fmax(window.width - margin, 1), fmax(window.height - margin, 1)}, excess = {0};
    for (int i = count - 1; i >= 0; i--)
        job->places[i].area = (UiArea){.width = fmin(wanted_width(job, i), LONGEST)};
    for (int i = 0; i < count; i += job->widgets[i].size) {
        UiArea *area = &job->places[i].area;
        if (grows(&job->widgets[i])) area->width = window.width;
        if (grows(&job->widgets[i])) continue;
        excess.x = fmax(excess.x, area->width / room.x);
        area->width = fmin(area->width, window.width);
    }
    for (int i = 0; i < count; i++) grant_widths(job, i);
    for (int i = count - 1; i >= 0; i--)
        job->places[i].area.height = fmin(wanted_height(job, i), LONGEST);
    for (int i = 0; i < count; i += job->widgets[i].size) {
        UiArea *area = &job->places[i].area;
        if (!grows(&job->widgets[i])) excess.y = fmax(excess.y, area->height / room.y);
        area->height = grows(&job->widgets[i]) ? window.height : fmin(area->height, room.y);
        pin(job, i, window);
        job->places[i].clip = window;
    }
    for (int i = 0; i < count; i++) place_children(job, i);
    return excess;
}

bool ui_layout_arrange(UiLayout *layout, const UiBrush *brush, const CoreWidgets *list) {
    if (!CORE_RESERVE(layout->at, layout->capacity, list->count + 1) ||
        !CORE_RESERVE(layout->tracks, layout->track_capacity, list->count + 1))
        return false;
    Job job = {layout, brush, list, layout->at, list->at, false};
    layout->unit = ui_brush_unit(brush);
    for (int round = 1;; round++) {
        adopt(&job, -1, 0, list->count);
        for (int i = 0; i < list->count; i++) adopt(&job, i, i + 1, i + list->at[i].size);
        job.has_new_bar = false;
        UiPoint excess = arrange(&job);
        if (job.has_new_bar) excess = arrange(&job);
        // What is too tall is shrunk only as the window is, and then it scrolls.
        double for_height =
            fmax(layout->unit / fmax(excess.y, 1), (double)brush->height / FULL_HEIGHT);
        double fitting = fmax(fmin(layout->unit / fmax(excess.x, 1), for_height), LEAST_UNIT);
        if (fitting >= layout->unit || round == FITTING_ROUNDS) return true;
        layout->unit = fitting * 0.99;
    }
}

void ui_layout_free(UiLayout *layout) {
    free(layout->at);
    free(layout->tracks);
    *layout = (UiLayout){0};
}

void ui_layout_scroll(UiLayout *layout, int index, double pixels) {
    uint64_t key = layout->at[index].key;
    size_t found = 0;
    while (found < UI_MAX_SCROLLS - 1 && layout->scrolls[found].key != key) found++;
    memmove(layout->scrolls + 1, layout->scrolls, found * sizeof *layout->scrolls);
    layout->scrolls[0].key = key;
    layout->scrolls[0].units = pixels / layout->unit;
}

double ui_layout_most_scroll(const UiLayout *layout, const CoreWidgets *list, int index) {
    const UiPlace *place = &layout->at[index];
    const CoreWidget *widget = &list->at[index];
    double room = flows_across(widget) ? place->inner.width : place->inner.height;
    return is_box(widget) ? fmax(place->content - room, 0) : 0;
}

UiScrollBar ui_layout_scroll_bar(const UiLayout *layout, const CoreWidgets *list, int index) {
    const UiPlace *place = &layout->at[index];
    UiArea inner = place->inner;
    bool is_across = flows_across(&list->at[index]);
    double thick = fmax(round(THUMB * layout->unit), 2);
    double apart = round(UI_SCROLL_BAR_ROOM * layout->unit) - thick;
    double room = is_across ? inner.width : inner.height;
    double most = fmax(ui_layout_most_scroll(layout, list, index), 1);
    double length =
        round(fmin(fmax(room * room / (room + most), LEAST_THUMB * layout->unit), room));
    double start = round((room - length) * place->scroll / most);
    UiArea across = {inner.left, inner.top + inner.height + apart, room, thick};
    UiArea down = {inner.left + inner.width + apart, inner.top, thick, room};
    if (is_across) return (UiScrollBar){across, {across.left + start, across.top, length, thick}};
    return (UiScrollBar){down, {down.left, down.top + start, thick, length}};
}
