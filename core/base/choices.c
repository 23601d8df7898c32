#include "core/base/choices.h"

#include <stdio.h>
#include <string.h>

void core_choices_add(CoreChoices *choices, const char *word) {
    static const char joint[] = " or ";
    char *text = choices->text;
    if (strlen(text) + strlen(joint) + strlen(word) >= sizeof choices->text) return;
    if (choices->last_joint) {
        char *at = text + choices->last_joint, *last_word = at + strlen(joint);
        memmove(at + 2, last_word, strlen(last_word) + 1);
        at[0] = ',';
        at[1] = ' ';
    }
    size_t used = choices->last_joint = strlen(text);
    (void)snprintf(text + used, sizeof choices->text - used, "%s%s", used ? joint : "", word);
}
