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

void gdl_builtin_signature(const GdlBuiltin *builtin, char text[GDL_SIGNATURE_BYTES]) {
    text[0] = '\0';
    if (builtin->receiver & GDL_TYPE_NPC) append(text, "Self.");
    if (builtin->receiver == GDL_TYPE_PLAYER) append(text, "Player.");
    if (builtin->receiver == GDL_TYPE_LEVEL) append(text, "Level.");
    if (builtin->receiver & GDL_TYPE_LIST) append(text, "list.");
    if (builtin->receiver == GDL_TYPE_MAP) append(text, "map.");
    if (builtin->receiver == GDL_TYPE_STRING) append(text, "text.");
    if (builtin->receiver == GDL_TYPE_POSITION) append(text, "position.");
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
