#include "app/window/together/parts.h"

#include "net/base/limits.h"

void app_sheet_open(AppSheet *sheet, bool has_pad) {
    ui_form_close(&sheet->form);
    app_navigator_begin(&sheet->navigator, &sheet->form, has_pad);
}

void app_sheet_show(AppSheet *sheet, const UiBrush *brush) {
    sheet->form.keeps_focus = true;
    ui_form_show(&sheet->form, brush, &sheet->list);
}

void app_sheet_type_in(AppSheet *sheet, const char *entry) {
    const int index = core_widgets_find(&sheet->form.list, entry);
    if (index < 0) return;
    ui_form_focus_on(&sheet->form, index);
    ui_form_begin_typing(&sheet->form, index);
}

void app_sheet_free(AppSheet *sheet) {
    core_widgets_free(&sheet->list);
    ui_form_free(&sheet->form);
    *sheet = (AppSheet){0};
}

CoreWidget *app_add_field(CoreWidgets *list, const char *name, const char *text, const char *hint) {
    CoreWidget *entry = ui_add(list, CORE_WIDGET_ENTRY, name, text);
    entry->hint = core_widgets_keep(list, hint);
    entry->count = CORE_MAX_WIDGET_ENTRY_BYTES;
    entry->height = APP_FIELD_HEIGHT;
    return entry;
}

void app_add_name_field(CoreWidgets *list, const char *name) {
    ui_add_note(list, APP_YOUR_NAME);
    app_add_field(list, APP_YOUR_NAME, name, "What the others call you")->count =
        NET_MAX_NAME_BYTES;
}

UiSentence app_full_sentence(const char *message) {
    UiSentence sentence = ui_sentence(message);
    const size_t length = strlen(sentence.text);
    if (length > 0 && length + 1 < sizeof sentence.text && !strchr(".?", sentence.text[length - 1]))
        memcpy(sentence.text + length, ".", 2);
    return sentence;
}
