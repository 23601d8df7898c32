#include "gdl/check/presentation.h"

#include "gdl/behavior/pure.h"
#include "gdl/behavior/styles.h"
#include "gdl/behavior/tunes.h"
#include "gdl/check/check.h"
#include "gdl/check/pictures.h"

static GdlQuery *query_of(const GdlExpression *expression) {
    return expression->kind == GDL_EXPRESSION_CALL && expression->call.builtin
               ? expression->call.builtin->query
               : NULL;
}

static bool is_written(const GdlExpression *expression, const char *text) {
    return expression->kind == GDL_EXPRESSION_LITERAL &&
           expression->literal.type == GDL_TYPE_STRING &&
           strcmp(expression->literal.string, text) == 0;
}

void gdl_visit_outcomes(GdlLoader *loader, const GdlExpression *expression,
                        GdlLiteralVisitor *visit) {
    if (expression->kind == GDL_EXPRESSION_LITERAL) visit(loader, &expression->literal);
    GdlQuery *const query = query_of(expression);
    if (query != gdl_query_if && query != gdl_query_otherwise) return;
    for (int i = query == gdl_query_if; i < expression->call.argument_count; i++)
        gdl_visit_outcomes(loader, expression->call.arguments[i], visit);
}

bool gdl_is_picture_name(GdlLoader *loader, const char *name) {
    if (!name[0] || gdl_names_picture(name) || core_parse_color(name, &(uint32_t){0})) return true;
    const char *unposed = gdl_copy_text(loader, name, strcspn(name, ":"));
    for (int kind = 0; kind < GDL_KIND_COUNT; kind++)
        if (GDL_PICTURED_KINDS >> kind & 1 &&
            gdl_table_find(loader, gdl_kind_scope((GdlKind)kind), unposed))
            return true;
    return false;
}

// The library may picture what it leaves to the game to define.
static void check_picture(GdlLoader *loader, const GdlValue *name) {
    if (name->type != GDL_TYPE_STRING) return;
    if (gdl_names_picture(name->string)) gdl_load_picture(loader, name);
    if (loader->is_cut_short || loader->files[name->place.file].is_library ||
        gdl_is_picture_name(loader, name->string))
        return;
    CoreSuggestion suggestion = {.typed = name->string};
    gdl_offer_names(loader, &suggestion, GDL_PICTURED_KINDS);
    gdl_warning(loader, name->place, "no Voxel, Item or NPC is named '%s'%s",
                gdl_shown(loader, name->string), gdl_suggest(loader, &suggestion));
}

const char *gdl_music_fault(GdlLoader *loader, const char *name) {
    if (!name[0] || gdl_find_tune(name) >= 0 || gdl_names_sound_file(name)) return NULL;
    const char *nearest = gdl_nearest(name, gdl_tune_names);
    return gdl_format(
        loader, "\"%s\" is not a built-in tune, a .wav or an .ogg%s", gdl_shown(loader, name),
        nearest ? gdl_did_you_mean(loader, nearest)
                : gdl_format(loader, "; the tunes are %s", gdl_list(loader, gdl_tune_names)));
}

static void check_music(GdlLoader *loader, const GdlValue *music) {
    const char *fault =
        music->type == GDL_TYPE_STRING ? gdl_music_fault(loader, music->string) : NULL;
    if (fault) gdl_warning(loader, music->place, "%s", fault);
}

void gdl_check_music_attribute(GdlLoader *loader, const GdlProperties *attributes) {
    const GdlProperty *music = gdl_find_property(attributes, GDL_MUSIC_ATTRIBUTE);
    if (music) check_music(loader, &music->value);
}

static void check_style(GdlLoader *loader, const GdlExpression *name, const GdlExpression *value) {
    CoreError error;
    int key = 0;
    if (name->kind != GDL_EXPRESSION_LITERAL) return;
    if (!gdl_find_style_key(&name->literal, &key, &error))
        gdl_warning(loader, name->place, "%s", error.message);
    else if (value->kind == GDL_EXPRESSION_LITERAL &&
             !gdl_read_style(key, &value->literal, &(double){0}, &error))
        gdl_warning(loader, value->place, "%s", error.message);
    if (is_written(name, "Image")) gdl_visit_outcomes(loader, value, check_picture);
}

void gdl_check_presentation(GdlLoader *loader, const GdlCall *call) {
    if (call->builtin->role != GDL_ROLE_ACTION || call->argument_count < 2 || !call->receiver)
        return;
    const char *action = call->builtin->name;
    const GdlExpression *value = call->arguments[1];
    if (strcmp(action, "Hud.Icon") == 0) gdl_visit_outcomes(loader, value, check_picture);
    if (strcmp(action, "Hud.Style") == 0 && query_of(value) == gdl_query_map)
        for (int i = 0; i + 1 < value->call.argument_count; i += 2)
            check_style(loader, value->call.arguments[i], value->call.arguments[i + 1]);
    if (strcmp(action, "SetAttr") == 0 && is_written(call->arguments[0], GDL_MUSIC_ATTRIBUTE) &&
        call->receiver->types & (GDL_TYPE_PLAYER | GDL_TYPE_LEVEL))
        gdl_visit_outcomes(loader, value, check_music);
}
