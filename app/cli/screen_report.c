#include "app/cli/screen_report.h"

#include <string.h>

static json_t *with_text(json_t *object, const char *name, const char *text) {
    return text[0] ? app_json_with(object, name, app_json_text(text)) : object;
}

static bool has_count(const VxkWidget *widget) {
    return widget->kind == VXK_WIDGET_SLOT || (widget->kind == VXK_WIDGET_IMAGE && widget->count);
}

static bool has_fraction(const VxkWidget *widget) {
    return widget->kind == VXK_WIDGET_BAR || (widget->kind == VXK_WIDGET_SLOT && widget->value > 0);
}

static json_t *siblings_to_json(const VxkWidget *first, int count);

// What is empty, or as usual, is left out.
static json_t *widget_to_json(const VxkWidget *widget) {
    json_t *json = json_pack("{ss}", "kind", vxk_widget_kind_name(widget->kind));
    json = with_text(json, "name", widget->name);
    json = with_text(json, "text", widget->text);
    json = with_text(json, widget->kind == VXK_WIDGET_SLOT && widget->count ? "item" : "image",
                     widget->image);
    if (has_count(widget)) json = app_json_with(json, "count", json_integer(widget->count));
    if (has_fraction(widget)) json = app_json_with(json, "fraction", json_real(widget->value));
    if (widget->kind == VXK_WIDGET_SLIDER) {
        json = app_json_with(json, "value", json_real(widget->value));
        json = app_json_with(json, "least", json_real(widget->least));
        json = app_json_with(json, "most", json_real(widget->most));
    }
    json = with_text(json, "tooltip", widget->tooltip);
    if (!widget->is_enabled) json = app_json_with(json, "enabled", json_false());
    if (widget->is_selected) json = app_json_with(json, "selected", json_true());
    if (widget->descendants == 0) return json;
    return app_json_with(json, "children", siblings_to_json(widget + 1, widget->descendants));
}

static json_t *siblings_to_json(const VxkWidget *first, int count) {
    json_t *array = json_array();
    for (int i = 0; i < count; i += 1 + first[i].descendants)
        array = app_json_append(array, widget_to_json(&first[i]));
    return array;
}

json_t *app_widgets_to_json(const VxkScreen *screen) {
    return siblings_to_json(screen->widgets, screen->widget_count);
}

json_t *app_screen_to_json(const VxkScreen *screen) {
    if (!screen->name) return json_null();
    return json_pack("{so sb so}", "name", app_json_text(screen->name), "pauses", screen->pauses,
                     "widgets", app_widgets_to_json(screen));
}

static void print_part(const char *before, const char *text, const char *after) {
    if (!text[0]) return;
    printf("%s", before);
    app_print_text(text);
    printf("%s", after);
}

static void print_siblings(const VxkWidget *first, int count, int depth) {
    for (const VxkWidget *widget = first; widget < first + count;
         widget += 1 + widget->descendants) {
        printf("%*s%s", 2 * depth, "", vxk_widget_kind_name(widget->kind));
        print_part(" \"", widget->name, "\"");
        if (strcmp(widget->text, widget->name) != 0) print_part("  ", widget->text, "");
        if (widget->kind != VXK_WIDGET_SLOT || widget->count) print_part("  ", widget->image, "");
        if (has_count(widget) && widget->count) printf(" x%d", widget->count);
        if (has_fraction(widget)) printf("  %.0f%%", 100 * widget->value);
        if (widget->kind == VXK_WIDGET_SLIDER) printf("  %g", widget->value);
        printf("%s\n", widget->is_enabled ? "" : "  (not enabled)");
        print_siblings(widget + 1, widget->descendants, depth + 1);
    }
}

void app_print_screen(const VxkScreen *screen) {
    if (!screen->name) return;
    print_part("\nscreen ", screen->name, "\n");
    print_siblings(screen->widgets, screen->widget_count, 1);
}
