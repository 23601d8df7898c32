#include "ui/widgets/field.h"

#include "core/base/text.h"

#include <string.h>

static bool continues(char byte) { return ((uint8_t)byte & 0xc0) == 0x80; }

UiField ui_field(const char *text, int most) {
    UiField field = {.most = most};
    ui_field_type(&field, text);
    return field;
}

static void cut(UiField *field, size_t from, size_t to) {
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
    field->is_selected = false;
}

void ui_field_type(UiField *field, const char *text) {
    if (field->is_selected) cut(field, 0, strlen(field->text));
    size_t used = strlen(field->text);
    int count = 0;
    for (size_t i = 0; i < used; i++) count += !continues(field->text[i]);
    text += strspn(text, "\r\n");
    for (const char *next = text; *text && *text != '\n'; text = next) {
        uint32_t character = core_text_next(&next);
        size_t size = (size_t)(next - text);
        if (character == CORE_TEXT_REPLACEMENT || core_text_is_control(character)) continue;
        if (used + size >= sizeof field->text || (field->most > 0 && count >= field->most)) return;
        char *at = field->text + field->caret;
        memmove(at + size, at, used - field->caret + 1);
        memcpy(at, text, size);
        field->caret += size;
        used += size;
        count++;
    }
}

static size_t reach(const UiField *field, UiFieldWay way, UiFieldStep step) {
    const char *text = field->text;
    size_t at = field->caret, end = way == UI_FIELD_BACK ? 0 : strlen(text);
    for (bool has_word = false; at != end;) {
        bool is_space = text[way == UI_FIELD_BACK ? at - 1 : at] == ' ';
        if (step == UI_BY_WORD && is_space && has_word) break;
        has_word |= !is_space;
        at = way == UI_FIELD_BACK ? at - 1 : at + 1;
        if (step == UI_BY_CHARACTER && !continues(text[at])) break;
    }
    return at;
}

void ui_field_move(UiField *field, UiFieldWay way, UiFieldStep step) {
    field->caret = reach(field, way, field->is_selected ? UI_BY_LINE : step);
    field->is_selected = false;
}

void ui_field_erase(UiField *field, UiFieldWay way, UiFieldStep step) {
    size_t other = reach(field, way, step);
    if (field->is_selected)
        cut(field, 0, strlen(field->text));
    else if (way == UI_FIELD_BACK)
        cut(field, other, field->caret);
    else
        cut(field, field->caret, other);
}
