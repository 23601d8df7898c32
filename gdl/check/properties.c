// Reads the properties that the engine knows out of a list of them.
#include "gdl/check/check.h"

const GdlProperty *gdl_find_property(const GdlProperties *properties, const char *key) {
    for (int i = 0; i < properties->count; i++)
        if (strcmp(properties->items[i].key, key) == 0) return &properties->items[i];
    return NULL;
}

const GdlValue *gdl_read_value(GdlLoader *loader, const GdlProperties *properties, const char *key,
                               GdlTypes types) {
    const GdlProperty *property = gdl_find_property(properties, key);
    if (!property) return NULL;
    const GdlValue *value = &property->value;
    if (value->type & types) return value;
    gdl_error(loader, value->place, "\"%s\" must be %s, not %s", key,
              gdl_describe_types(loader, types), gdl_describe_types(loader, value->type));
    return NULL;
}

bool gdl_check_within(GdlLoader *loader, GdlPlace place, const char *what, double number,
                      double low, double high) {
    if (number >= low && number <= high) return true;
    if (high < GDL_MAX_REAL)
        gdl_error(loader, place, "%s must be from %.0f to %.0f", what, low, high);
    else
        gdl_error(loader, place, "%s must be at least %.0f", what, low);
    return false;
}

double gdl_read_number(GdlLoader *loader, const GdlProperties *properties, const char *key,
                       double low, double high, double fallback) {
    const GdlValue *value = gdl_read_value(loader, properties, key, GDL_TYPE_NUMBER);
    if (!value) return fallback;
    double number = gdl_value_number(value);
    const char *what = gdl_format(loader, "\"%s\"", key);
    return gdl_check_within(loader, value->place, what, number, low, high) ? number : fallback;
}

double gdl_read_positive(GdlLoader *loader, const GdlProperties *properties, const char *key,
                         double fallback) {
    const GdlValue *value = gdl_read_value(loader, properties, key, GDL_TYPE_NUMBER);
    if (value && gdl_value_number(value) > 0) return gdl_value_number(value);
    if (value) gdl_error(loader, value->place, "\"%s\" must be more than 0", key);
    return fallback;
}

CoreVec3 gdl_read_position(GdlLoader *loader, const GdlProperties *properties, const char *key,
                           CoreVec3 fallback) {
    const GdlValue *value = gdl_read_value(loader, properties, key, GDL_TYPE_POSITION);
    if (!value) return fallback;
    const char *what = gdl_format(loader, "each number of \"%s\"", key);
    for (int axis = 0; axis < 3; axis++)
        if (!gdl_check_within(loader, value->place, what, value->position.at[axis], -GDL_MAX_OFFSET,
                              GDL_MAX_OFFSET))
            return fallback;
    return value->position;
}

bool gdl_read_bool(GdlLoader *loader, const GdlProperties *properties, const char *key) {
    const GdlValue *value = gdl_read_value(loader, properties, key, GDL_TYPE_BOOL);
    return value && value->truth;
}

uint32_t gdl_read_color(GdlLoader *loader, const GdlValue *value, uint32_t fallback) {
    uint32_t color = fallback;
    if (!value || core_parse_color(value->string, &color)) return color;
    const char *shown = gdl_shown(loader, value->string);
    const char *with_hash = gdl_format(loader, "#%s", shown);
    gdl_error(loader, value->place, "\"%s\" is not a colour%s", shown,
              core_parse_color(with_hash, &color) ? gdl_did_you_mean(loader, with_hash)
                                                  : "; write \"#RGB\" or \"#RRGGBB\"");
    return fallback;
}

static int find_word(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0) return i;
    return -1;
}

int gdl_read_choice(GdlLoader *loader, const GdlValue *value, const char *const *choices) {
    int index = value ? find_word(value->string, choices) : 0;
    if (index >= 0) return index;
    gdl_error(loader, value->place, "expected %s, but found \"%s\"%s", gdl_list(loader, choices),
              gdl_shown(loader, value->string),
              gdl_did_you_mean(loader, gdl_nearest(value->string, choices)));
    return 0;
}

void gdl_warn_of_unknown_keys(GdlLoader *loader, const GdlProperties *properties,
                              const char *const *known) {
    for (int i = 0; i < properties->count && loader->warning_count <= GDL_MAX_MESSAGES; i++) {
        const GdlProperty *property = &properties->items[i];
        if (find_word(property->key, known) >= 0) continue;
        const char *nearest = gdl_nearest(property->key, known);
        gdl_warning(loader, property->place, "the unknown property \"%s\" is ignored%s",
                    gdl_shown(loader, property->key),
                    nearest ? gdl_did_you_mean(loader, nearest)
                            : gdl_format(loader, "; use %s", gdl_list(loader, known)));
    }
}

void gdl_check_range(GdlLoader *loader, const GdlValue *value, const char *what, double least,
                     double most) {
    if (least == most || !(value->type & GDL_TYPE_NUMBER)) return;
    if (gdl_value_number(value) < least || gdl_value_number(value) > most)
        gdl_warning(loader, value->place, "%s runs only from %.10g to %.10g", what, least, most);
}
