#include "gdl/behavior/titles.h"

#include "core/base/text.h"
#include "gdl/behavior/pure.h"

static bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
static bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }

static const GdlString *given_title(const GdlMachine *machine, const GdlString *name) {
    const GdlWord *word = gdl_glossary_find(&machine->glossary, name);
    for (const GdlSense *sense = word ? word->senses : NULL; sense; sense = sense->next)
        for (int i = 0; i < (int)sense->attributes.list->count; i += 2) {
            const GdlDatum *pair = &sense->attributes.list->at[i];
            if (pair[1].type == GDL_TYPE_STRING && strcmp(pair[0].string->text, "Title") == 0)
                return pair[1].string;
        }
    return NULL;
}

GdlTitle gdl_title_of(const GdlMachine *machine, const GdlString *name) {
    GdlTitle title;
    const GdlString *given = given_title(machine, name);
    char words[2 * sizeof title.text];
    size_t length = 0;
    for (const char *at = name->text; *at && length + 2 < sizeof words; at++) {
        const bool starts_word = at > name->text && is_small(at[-1]) && is_capital(*at);
        if (starts_word) words[length++] = ' ';
        words[length] = *at;
        if (starts_word && is_small(at[1])) words[length] += 'a' - 'A';
        length++;
    }
    words[length] = '\0';
    core_text_printable(given ? given->text : words, title.text, sizeof title.text);
    return title;
}

GdlDatum gdl_query_title_of(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlTitle title = gdl_title_of(machine, arguments->string);
    return gdl_string(gdl_machine_string(machine, title.text, strlen(title.text)));
}
