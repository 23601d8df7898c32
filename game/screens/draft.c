#include "game/screens/draft.h"

#include "gdl/syntax/pictures.h"
#include "gdl/syntax/types.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    TEXT_BYTES = 1024,  // Of a value other than a string.
    SUFFIX_BYTES = 24,  // Holds a slot's number and a count of uses.
    BYTES_PER_STEP = 8, // Of text that is checked and copied.
    SHOWN_BYTES = 48,
};

GdlDatum game_draft_value(GameDraft *draft, const GdlLiveValue *value, GdlTypes types,
                          const char *what) {
    const GdlDatum datum = gdl_evaluate_formula(draft->machine, value->formula, draft->values);
    if (datum.type & types) return datum;
    if (datum.type != GDL_TYPE_NONE) {
        char subject[SHOWN_BYTES];
        (void)snprintf(subject, sizeof subject, "'%s'", what);
        gdl_check_type(draft->machine, value->syntax->place, subject, &datum, types);
    }
    return gdl_none();
}

CoreWidgetText game_draft_text(GameDraft *draft, GdlDatum value) {
    if (value.type == GDL_TYPE_NONE) return 0;
    char formatted[TEXT_BYTES];
    const bool is_string = value.type == GDL_TYPE_STRING;
    const char *text = is_string ? value.string->text : formatted;
    const size_t length =
        is_string ? value.string->length
                  : gdl_format_datum(draft->machine, &value, formatted, sizeof formatted);
    gdl_machine_spend(draft->machine, (int64_t)length / BYTES_PER_STEP);
    return core_widgets_keep_part(draft->list, text,
                                  core_text_valid_length((const uint8_t *)text, length));
}

static void warn_of_string(GameDraft *draft, GdlPlace place, const char *complaint,
                           const GdlString *string) {
    char shown[SHOWN_BYTES];
    gdl_machine_warn(draft->machine, place, "%s '%s'", complaint,
                     core_text_printable(string->text, shown, sizeof shown));
}

static bool has_picture(const Game *game, const GdlString *name) {
    const GameMeaning *meaning = game_meaning(name);
    if (meaning->item || meaning->voxel || meaning->npc) return true;
    if (gdl_names_picture(name->text))
        return gdl_game_picture(game->options.definition, name->text);
    return name->length == 0 || core_parse_color(name->text, &(uint32_t){0});
}

CoreWidgetText game_draft_image(GameDraft *draft, GdlDatum name, GdlPlace place) {
    if (name.type == GDL_TYPE_STRING && !has_picture(draft->game, name.string))
        warn_of_string(
            draft, place,
            gdl_names_picture(name.string->text)
                ? "a picture's whole name is written in the game, and its file is beside "
                  "it; there is no"
                : "no Item, Voxel or NPC is named",
            name.string);
    return game_draft_text(draft, name);
}

CoreWidgetColor game_draft_color(GameDraft *draft, GdlDatum color, GdlPlace place) {
    CoreWidgetColor parsed = 0;
    if (color.type == GDL_TYPE_STRING && color.string->length > 0 &&
        !gdl_parse_widget_color(color.string->text, &parsed))
        warn_of_string(draft, place, "a screen's colour is " GDL_WIDGET_COLORS ", not",
                       color.string);
    return parsed;
}

// Counted from 1, with 0 for what is no choice.
static uint32_t choose(GameDraft *draft, const GdlWidgetProperty *property, GdlDatum value) {
    const GdlWidgetKeyInfo *key = &gdl_widget_keys[property->key];
    const GdlString *word = value.string;
    for (uint32_t i = 0; key->choices[i]; i++)
        if (core_text_equal_any_case(word->text, word->length, key->choices[i])) return i + 1;
    char complaint[SHOWN_BYTES];
    (void)snprintf(complaint, sizeof complaint, "\"%s\" cannot be", key->name);
    warn_of_string(draft, property->value.syntax->place, complaint, word);
    return 0;
}

static void set_number(GameDraftWidget *made, GdlWidgetKey key, double number) {
    CoreWidget *widget = &made->widget;
    const float length = (float)number;
    const bool is_text = widget->kind == CORE_WIDGET_TEXT;
    if (key == GDL_KEY_WIDTH || (key == GDL_KEY_SIZE && !is_text)) widget->width = length;
    if (key == GDL_KEY_HEIGHT || (key == GDL_KEY_SIZE && !is_text)) widget->height = length;
    if (key == GDL_KEY_TEXT_SIZE || (key == GDL_KEY_SIZE && is_text)) widget->text_size = length;
    if (key == GDL_KEY_X) widget->x = length;
    if (key == GDL_KEY_Y) widget->y = length;
    if (key == GDL_KEY_RADIUS) widget->radius = length;
    if (key == GDL_KEY_PADDING) widget->padding = length;
    if (key == GDL_KEY_GAP) widget->gap = length;
    if (key == GDL_KEY_COLUMNS || key == GDL_KEY_HOW_MANY || key == GDL_KEY_LENGTH)
        widget->count = (int32_t)number;
    if (key == GDL_KEY_STEP) widget->step = number;
    if (key == GDL_KEY_BAR) widget->value = number;
    made->has_bar |= key == GDL_KEY_BAR;
}

// None is false, as it is in a Condition.
static bool set_flag(GameDraftWidget *made, GdlWidgetKey key, bool is_true) {
    const uint32_t flag = key == GDL_KEY_GROW       ? CORE_WIDGET_GROWS
                          : key == GDL_KEY_ENABLED  ? CORE_WIDGET_DISABLED
                          : key == GDL_KEY_SELECTED ? CORE_WIDGET_SELECTED
                          : key == GDL_KEY_FOCUS    ? CORE_WIDGET_FOCUSED
                                                    : 0;
    if (is_true != (key == GDL_KEY_ENABLED)) made->widget.flags |= flag;
    if (key == GDL_KEY_WHOLE) made->is_whole = is_true;
    return flag || key == GDL_KEY_WHOLE;
}

static void set_other(GameDraft *draft, GameDraftWidget *made, const GdlWidgetProperty *property,
                      GdlDatum value) {
    CoreWidget *widget = &made->widget;
    const GdlPlace place = property->value.syntax->place;
    switch (property->key) {
    case GDL_KEY_NAME:
        made->name = value;
        break;
    case GDL_KEY_ACCEPTS:
        made->accepts = value;
        if (!gdl_is_true(&value)) widget->flags |= CORE_WIDGET_ONLY_GIVES;
        break;
    case GDL_KEY_ANCHOR:
        widget->anchor = choose(draft, property, value);
        break;
    case GDL_KEY_ALIGN:
        widget->align = choose(draft, property, value);
        break;
    case GDL_KEY_COLOR:
        widget->color = game_draft_color(draft, value, place);
        break;
    case GDL_KEY_BACKGROUND:
        widget->background = game_draft_color(draft, value, place);
        break;
    case GDL_KEY_BORDER:
        widget->border = game_draft_color(draft, value, place);
        break;
    case GDL_KEY_IMAGE:
        widget->image = game_draft_image(draft, value, place);
        break;
    case GDL_KEY_TOOLTIP:
        widget->tooltip = game_draft_text(draft, value);
        break;
    case GDL_KEY_HINT:
        widget->hint = game_draft_text(draft, value);
        break;
    default:
        widget->text = game_draft_text(draft, value);
    }
}

void game_draft_properties(GameDraft *draft, const GdlWidget *syntax, GameDraftWidget *made) {
    for (int i = 0; i < syntax->property_count; i++) {
        const GdlWidgetProperty *property = &syntax->properties[i];
        const GdlWidgetKeyInfo *key = &gdl_widget_keys[property->key];
        const GdlDatum value = game_draft_value(draft, &property->value, key->types, key->name);
        if (set_flag(made, property->key, gdl_is_true(&value)) || value.type == GDL_TYPE_NONE)
            continue;
        if (key->types == GDL_TYPE_NUMBER)
            set_number(made, property->key,
                       core_clamp_real(gdl_number(&value), key->least, key->most));
        else
            set_other(draft, made, property, value);
    }
}

static char *put_number(char *at, char separator, int number) {
    char digits[SUFFIX_BYTES / 2], *first = digits + sizeof digits;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    *at++ = separator;
    while (first < digits + sizeof digits) *at++ = *first++;
    *at = '\0';
    return at;
}

static GameWidgetName *find_name(const GameDraft *draft, const char *name, uint64_t hash) {
    CORE_EACH_CANDIDATE (entry, &draft->name_index, hash)
        if (strcmp(core_widgets_text(draft->list, draft->names.at[entry].text), name) == 0)
            return &draft->names.at[entry];
    return NULL;
}

CoreWidgetText game_draft_name(GameDraft *draft, const char *name, int slot) {
    char text[CORE_MAX_WIDGET_NAME_BYTES + 1];
    const size_t length = core_text_valid_length(
        (const uint8_t *)name, strnlen(name, CORE_MAX_WIDGET_NAME_BYTES - SUFFIX_BYTES));
    memcpy(text, name, length);
    text[length] = '\0';
    char *stem_end = slot < 0 ? text + length : put_number(text + length, ':', slot);
    char *end = stem_end;
    uint64_t hash = XXH3_64bits(text, (size_t)(end - text));
    for (GameWidgetName *first = find_name(draft, text, hash), *taken = first; taken;
         taken = find_name(draft, text, hash)) {
        end = put_number(stem_end, '/', ++first->uses);
        hash = XXH3_64bits(text, (size_t)(end - text));
    }
    const GameWidgetName kept = {core_widgets_keep_part(draft->list, text, (size_t)(end - text)),
                                 1};
    if (!CORE_APPEND(draft->names, kept) ||
        !core_index_add(&draft->name_index, hash, draft->names.count - 1))
        gdl_machine_stop_out_of_memory(draft->machine);
    return kept.text;
}

void game_free_draft(GameDraft *draft) {
    free(draft->names.at);
    core_index_free(&draft->name_index);
}
