// Finds and describes the rows of the table of built-ins.
#include "core/base/text.h"
#include "gdl/behavior/builtins.h"

const GdlBuiltin *gdl_builtin_find(const char *name) {
    const int case_bit = 'a' - 'A'; // Most comparisons end at the first letter.
    size_t length = strlen(name);
    for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++)
        if ((name[0] & 0x80 || (name[0] | case_bit) == (builtin->name[0] | case_bit)) &&
            core_text_equal_any_case(name, length, builtin->name))
            return builtin;
    return NULL;
}

int gdl_builtin_parameter_count(const GdlBuiltin *builtin) {
    int count = 0;
    while (count < GDL_MAX_PARAMETERS && builtin->parameters[count].name) count++;
    return count;
}

static void append(char *text, const char *more) {
    strncat(text, more, GDL_SIGNATURE_BYTES - 1 - strlen(text));
}

// The first that the call takes stands for all.
static const char *receiver_word(GdlTypes receiver) {
    static const struct {
        GdlTypes types;
        const char *word;
    } words[] = {{GDL_TYPE_NPC, "Self."},         {GDL_TYPE_LEVEL, "Level."},
                 {GDL_TYPE_PLAYER, "Player."},    {GDL_TYPE_LIST, "list."},
                 {GDL_TYPE_MAP, "map."},          {GDL_TYPE_STRING, "text."},
                 {GDL_TYPE_POSITION, "position."}};
    for (size_t i = 0; i < CORE_COUNT(words); i++)
        if (receiver & words[i].types) return words[i].word;
    return "";
}

void gdl_builtin_signature(const GdlBuiltin *builtin, char text[GDL_SIGNATURE_BYTES]) {
    text[0] = '\0';
    append(text, receiver_word(builtin->receiver));
    append(text, builtin->name);
    append(text, builtin->binds_name ? "(name, " : "(");
    for (int i = 0; i < gdl_builtin_parameter_count(builtin); i++) {
        const GdlParameter *parameter = &builtin->parameters[i];
        if (parameter->is_optional) append(text, "[");
        if (i > 0) append(text, ", ");
        append(text, parameter->name);
        if (parameter->is_optional) append(text, "]");
    }
    append(text, builtin->is_variadic ? "...)" : ")");
}

GdlDamageLook gdl_find_damage_look(const char *name) {
    GdlDamageLook look = 0;
    while (gdl_damage_looks[look] && strcmp(gdl_damage_looks[look], name) != 0) look++;
    return look;
}
