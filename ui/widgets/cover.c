#include "ui/widgets/cover.h"

static bool shows(const CoreWidget *widget) {
    return ui_widget_has_ground(widget) ||
           (!core_widget_has_children(widget->kind) && widget->kind != CORE_WIDGET_SPACE);
}

int ui_next_shown(const CoreWidgets *list, int from) {
    while (from < list->count && !shows(&list->at[from])) from++;
    return from;
}

static UiArea seen_part(const UiPlace *place) { return ui_area_overlap(place->area, place->clip); }

bool ui_cover_meets(UiCover cover, UiArea area) {
    const CoreWidgets *list = cover.list;
    if (!list) return false;
    for (int i = ui_next_shown(list, 0); i < list->count;
         i = ui_next_shown(list, i + list->at[i].size))
        if (!ui_area_is_empty(ui_area_overlap(seen_part(&cover.layout->at[i]), area))) return true;
    return false;
}

static bool has_slots(const CoreWidgets *list, int first, int end) {
    for (int i = first; i < end; i++)
        if (list->at[i].kind == CORE_WIDGET_SLOT) return true;
    return false;
}

bool ui_cover_has_slots(UiCover cover) {
    return cover.list && has_slots(cover.list, 0, cover.list->count);
}

void ui_cover_displace(UiCover cover, const CoreWidgets *list, UiLayout *layout) {
    for (int root = 0, end; root < list->count; root = end) {
        end = root + list->at[root].size;
        bool is_hidden = ui_cover_has_slots(cover) && has_slots(list, root, end);
        for (int i = ui_next_shown(list, root); i < end && !is_hidden;
             i = ui_next_shown(list, i + list->at[i].size))
            is_hidden = ui_cover_meets(cover, seen_part(&layout->at[i]));
        for (int i = root; i < end; i++) layout->at[i].is_hidden = is_hidden;
    }
}
