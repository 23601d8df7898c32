#include "tests/support/forms.h"

#include "tests/support/testing.h"

#include <string.h>

UiArea test_form_area(const UiForm *form, const char *name) {
    int index = core_widgets_find(&form->list, name);
    if (index < 0) fail_msg("there is no widget named '%s'", name);
    return index < 0 ? (UiArea){0} : form->layout.at[index].area;
}

bool test_form_shows(const UiForm *form, const char *text) {
    for (int i = 0; i < form->list.count; i++)
        if (strstr(core_widgets_text(&form->list, form->list.at[i].text), text)) return true;
    return false;
}
