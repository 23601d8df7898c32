#include "gdl/syntax/screens.h"

#include "core/cells/material.h"

#include <string.h>

#define ANY GDL_TYPE_ANY
#define NUMBER GDL_TYPE_NUMBER
#define STRING GDL_TYPE_STRING
#define HOLDER (GDL_TYPE_OBJECT | GDL_TYPE_POSITION)

const GdlWidgetForm gdl_widget_forms[GDL_WIDGET_KIND_COUNT] = {
    [CORE_WIDGET_PANEL] = {.keyword = "Panel"},
    [CORE_WIDGET_ROW] = {.keyword = "Row"},
    [CORE_WIDGET_COLUMN] = {.keyword = "Column"},
    [CORE_WIDGET_GRID] = {.keyword = "Grid"},
    [CORE_WIDGET_BUTTON] = {"Button", "Button(label)", 1, .arguments = {{"label", ANY}}},
    [CORE_WIDGET_TEXT] = {"Text", "Text(value)", 1, .arguments = {{"value", ANY}}},
    [CORE_WIDGET_IMAGE] = {"Image", "Image(name)", 1, .arguments = {{"name", STRING}}},
    [CORE_WIDGET_BAR] = {"Bar", "Bar(value, most)", 2,
                         .arguments = {{"value", NUMBER}, {"most", NUMBER}}},
    [CORE_WIDGET_SLIDER] = {"Slider",
                            "Slider(name, value, least, most)",
                            3,
                            {{"value", NUMBER}, {"least", NUMBER}, {"most", NUMBER}},
                            true},
    [CORE_WIDGET_ENTRY] = {"Entry", "Entry(name, text)", 1, {{"text", ANY}}, true},
    [CORE_WIDGET_SLOT] = {"Slot", "Slot(holder, slot)", 2,
                          .arguments = {{"holder", HOLDER}, {"slot", NUMBER}}},
    [CORE_WIDGET_SPACE] = {.keyword = "Space"},
    [GDL_WIDGET_SLOTS] = {"Slots", "Slots(holder[, first[, count]])", 1,
                          .arguments = {{"holder", HOLDER}, {"first", NUMBER}, {"count", NUMBER}}},
    [GDL_WIDGET_IF] = {"If", "If(test)", 1, .arguments = {{"test", ANY}}},
    [GDL_WIDGET_LET] = {"Let", "Let(name, value)", 1, {{"value", ANY}}, true},
    [GDL_WIDGET_FOR_EACH] =
        {"ForEach", "ForEach(name, list)", 1, {{"list", GDL_TYPE_COLLECTION}}, true},
    [GDL_WIDGET_LINK] = {.keyword = "Link"},
    [GDL_WIDGET_GROUP] = {.keyword = "Group"},
    [GDL_WIDGET_WITH] = {.keyword = "With"},
};

// In the order of CoreAnchor and CoreAlign, after the first of each.
static const char *const anchors[] = {"TopLeft", "Top",        "TopRight", "Left",        "Center",
                                      "Right",   "BottomLeft", "Bottom",   "BottomRight", NULL};
static const char *const alignments[] = {"Start", "Center", "End", NULL};

#define OF(kind) (1U << CORE_WIDGET_##kind)
#define ALL ((1U << GDL_WIDGET_IF) - 1)
#define BOXES (OF(PANEL) | OF(ROW) | OF(COLUMN) | OF(GRID) | OF(BUTTON))
#define SLOTS (OF(SLOT) | 1U << GDL_WIDGET_SLOTS)
#define HEAD (1U << GDL_WIDGET_WITH)
#define LENGTH .types = NUMBER, .most = CORE_MAX_WIDGET_LENGTH
#define COLOR .types = STRING, .is_color = true

const GdlWidgetKeyInfo gdl_widget_keys[GDL_KEY_COUNT] = {
    [GDL_KEY_NAME] = {"Name", ALL, .types = ANY},
    [GDL_KEY_WIDTH] = {"Width", ALL, LENGTH},
    [GDL_KEY_HEIGHT] = {"Height", ALL, LENGTH},
    [GDL_KEY_SIZE] = {"Size", ALL, LENGTH},
    [GDL_KEY_TEXT_SIZE] = {"TextSize", ALL, LENGTH},
    [GDL_KEY_GROW] = {"Grow", ALL, .types = ANY},
    [GDL_KEY_ANCHOR] = {"Anchor", ALL, STRING, .choices = anchors},
    [GDL_KEY_X] = {"X", ALL, LENGTH, .least = -CORE_MAX_WIDGET_LENGTH},
    [GDL_KEY_Y] = {"Y", ALL, LENGTH, .least = -CORE_MAX_WIDGET_LENGTH},
    [GDL_KEY_COLOR] = {"Color", ALL, COLOR},
    [GDL_KEY_BACKGROUND] = {"Background", ALL, COLOR},
    [GDL_KEY_BORDER] = {"Border", ALL, COLOR},
    [GDL_KEY_RADIUS] = {"Radius", ALL, LENGTH},
    [GDL_KEY_TOOLTIP] = {"Tooltip", ALL, .types = ANY},
    [GDL_KEY_ENABLED] = {"Enabled", ALL, .types = ANY},
    [GDL_KEY_SELECTED] = {"Selected", ALL, .types = ANY},
    [GDL_KEY_FOCUS] = {"Focus", OF(BUTTON) | OF(SLIDER) | OF(ENTRY) | OF(SLOT), .types = ANY},
    [GDL_KEY_PADDING] = {"Padding", BOXES, LENGTH},
    [GDL_KEY_GAP] = {"Gap", BOXES, LENGTH},
    [GDL_KEY_ALIGN] = {"Align", BOXES | OF(TEXT), STRING, .choices = alignments},
    [GDL_KEY_TITLE] = {"Title", OF(PANEL), .types = ANY},
    [GDL_KEY_COLUMNS] = {"Columns", OF(GRID), NUMBER, .least = 1, .most = CORE_MAX_WIDGETS},
    [GDL_KEY_TEXT] = {"Text", OF(BAR) | OF(SLIDER), .types = ANY},
    [GDL_KEY_IMAGE] = {"Image", OF(BUTTON) | SLOTS, .types = STRING},
    [GDL_KEY_HOW_MANY] = {"Count", OF(IMAGE), NUMBER, .most = INT32_MAX},
    [GDL_KEY_STEP] = {"Step", OF(SLIDER), NUMBER, .most = 1e15},
    [GDL_KEY_HINT] = {"Hint", OF(ENTRY), .types = ANY},
    [GDL_KEY_LENGTH] = {"Length", OF(ENTRY), NUMBER, .least = 1,
                        .most = CORE_MAX_WIDGET_ENTRY_BYTES},
    [GDL_KEY_ACCEPTS] = {"Accepts", SLOTS, .types = GDL_TYPE_BOOL | STRING | GDL_TYPE_LIST},
    [GDL_KEY_WHOLE] = {"Whole", SLOTS, .types = ANY},
    [GDL_KEY_BAR] = {"Bar", SLOTS, NUMBER, .most = 1},
    [GDL_KEY_PAUSES] = {"Pauses", HEAD, .types = ANY},
    [GDL_KEY_CLOSABLE] = {"Closable", HEAD, .types = ANY},
    [GDL_KEY_BUTTON] = {"Button", HEAD, .types = STRING},
    [GDL_KEY_WHILE] = {"While", HEAD, .types = ANY},
    [GDL_KEY_BACKDROP] = {"Backdrop", HEAD, COLOR},
};

// The opacity's digits are read as a colour's blue.
bool gdl_parse_widget_color(const char *text, CoreWidgetColor *color) {
    const size_t length = strnlen(text, sizeof "#RRGGBBAA");
    uint32_t rgb = 0, opacity = 0xff;
    if (length == strlen("#RGBA") || length == strlen("#RRGGBBAA")) {
        const size_t digits = length / 4;
        char solid[sizeof "#RRGGBB"] = "";
        memcpy(solid, text, length - digits);
        if (!core_parse_color(solid, &rgb)) return false;
        memcpy(&solid[length - 2 * digits], text + length - digits, digits);
        if (!core_parse_color(solid, &opacity)) return false;
    } else if (!core_parse_color(text, &rgb)) {
        return false;
    }
    *color = opacity & 0xff ? opacity << 24 | rgb : CORE_WIDGET_CLEAR;
    return true;
}

const GdlLiveValue *gdl_widget_property(const GdlWidget *widget, GdlWidgetKey key) {
    for (int i = 0; i < widget->property_count; i++)
        if (widget->properties[i].key == key) return &widget->properties[i].value;
    return NULL;
}
