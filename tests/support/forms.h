// Looks at what a form shows.
#ifndef TESTS_SUPPORT_FORMS_H
#define TESTS_SUPPORT_FORMS_H
#include "ui/widgets/form.h"

UiArea test_form_area(const UiForm *form, const char *name); // Which must be there.
bool test_form_shows(const UiForm *form, const char *text);  // As part of any widget's.
#endif
