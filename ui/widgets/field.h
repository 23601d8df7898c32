// One line of UTF-8 while it is being typed.
#ifndef UI_WIDGETS_FIELD_H
#define UI_WIDGETS_FIELD_H
#include "core/base/widgets.h"

typedef struct {
    char text[CORE_MAX_WIDGET_ENTRY_BYTES + 1];
    size_t caret;     // In bytes.
    int most;         // Characters, or 0 for as many as fit.
    bool is_selected; // All of it, so that typing replaces it.
} UiField;

UiField ui_field(const char *text, int most);
// Any bytes: what is not UTF-8, steers a terminal or does not fit is left out, as are later lines.
void ui_field_type(UiField *field, const char *text);

typedef enum { UI_FIELD_BACK = -1, UI_FIELD_ON = 1 } UiFieldWay;
typedef enum { UI_BY_CHARACTER, UI_BY_WORD, UI_BY_LINE } UiFieldStep;

void ui_field_move(UiField *field, UiFieldWay way, UiFieldStep step);
void ui_field_erase(UiField *field, UiFieldWay way, UiFieldStep step);
#endif
