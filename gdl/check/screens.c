#include "gdl/check/screens.h"

#include "gdl/check/check.h"
#include "gdl/check/pictures.h"
#include "gdl/check/presentation.h"
#include "gdl/syntax/types.h"

typedef struct {
    GdlLoader *loader;
    const GdlEntry *entry;
    bool is_too_deep; // It has been said, here or of a screen that this links to.
} ScreenCheck;

// Gives its value if that is written out, and of a right type.
static const GdlValue *check_value(const ScreenCheck *check, GdlExpression *expression,
                                   GdlTypes wanted, const char *what) {
    GdlLoader *loader = check->loader;
    if (!expression || check->entry->is_misshapen) return NULL;
    loader->self_types = GDL_TYPE_PLAYER;
    gdl_check_expression(loader, expression, GDL_ROLE_QUERY);
    if (gdl_types_fit(expression->types, wanted))
        return expression->kind == GDL_EXPRESSION_LITERAL && expression->types != GDL_TYPE_NONE
                   ? &expression->literal
                   : NULL;
    gdl_error(loader, expression->place, "%s must be %s, not %s", what,
              gdl_describe_types(loader, wanted), gdl_describe_types(loader, expression->types));
    return NULL;
}

static void check_image(GdlLoader *loader, const GdlValue *name) {
    const unsigned kinds = 1U << GDL_KIND_ITEM | 1U << GDL_KIND_VOXEL | 1U << GDL_KIND_NPC;
    if (gdl_names_picture(name->string))
        gdl_load_picture(loader, name);
    else if (name->string[0] == '#')
        gdl_read_color(loader, name, 0);
    else if (name->string[0] && !loader->files[name->place.file].is_library)
        gdl_resolve(loader, &(GdlName){name->string, name->place, NULL}, kinds, NULL);
}

static void note_accepted(GdlLoader *loader, const GdlValue *name) {
    if (name->type == GDL_TYPE_STRING &&
        !gdl_table_find(loader, gdl_kind_scope(GDL_KIND_ITEM), name->string) &&
        !gdl_table_find(loader, gdl_kind_scope(GDL_KIND_VOXEL), name->string))
        gdl_note_accepted_attribute(loader, name);
}

static void check_accepted(GdlLoader *loader, const GdlExpression *names) {
    const GdlCall *call = names->kind == GDL_EXPRESSION_CALL ? &names->call : NULL;
    if (!call || call->builtin != gdl_builtin_find("List"))
        gdl_visit_outcomes(loader, names, note_accepted);
    else
        for (int i = 0; i < call->argument_count; i++)
            gdl_visit_outcomes(loader, call->arguments[i], note_accepted);
}

static void check_property(const ScreenCheck *check, const GdlWidgetProperty *property) {
    GdlLoader *loader = check->loader;
    const GdlWidgetKeyInfo *key = &gdl_widget_keys[property->key];
    GdlExpression *syntax = property->value.syntax;
    const char *what = gdl_format(loader, "\"%s\"", key->name);
    const GdlValue *value = check_value(check, syntax, key->types, what);
    if (property->key == GDL_KEY_ACCEPTS) check_accepted(loader, syntax);
    if (!value) return;
    gdl_check_range(loader, value, what, key->least, key->most);
    if (key->choices) gdl_read_choice(loader, value, key->choices);
    if (key->is_color && !gdl_parse_widget_color(value->string, &(CoreWidgetColor){0}))
        gdl_error(loader, value->place, "a screen's colour is " GDL_WIDGET_COLORS ", not \"%s\"",
                  gdl_shown(loader, value->string));
    if (property->key == GDL_KEY_IMAGE) check_image(loader, value);
}

static void check_arguments(const ScreenCheck *check, const GdlWidget *widget) {
    GdlLoader *loader = check->loader;
    const GdlWidgetForm *form = &gdl_widget_forms[widget->kind];
    for (int i = 0; i < widget->argument_count; i++) {
        const char *what = gdl_format(loader, "'%s' of %s", form->arguments[i].name, form->keyword);
        const GdlValue *value =
            check_value(check, widget->arguments[i].syntax, form->arguments[i].types, what);
        if (value && widget->kind == CORE_WIDGET_IMAGE) check_image(loader, value);
    }
}

// Gives the nesting of the screen that it names.
static int check_link(ScreenCheck *check, const GdlWidget *widget) {
    GdlLoader *loader = check->loader;
    GdlTree link = {.link = widget->link};
    for (int i = 0; i < widget->argument_count; i++)
        GDL_APPEND(loader, GdlExpression *, link.arguments, link.argument_count,
                   widget->arguments[i].syntax);
    loader->self_types = GDL_TYPE_PLAYER;
    if (!check->entry->is_broken) gdl_check_link_arguments(loader, &link);
    const GdlScreen *linked = widget->link.target ? widget->link.target->screen : NULL;
    check->is_too_deep |= linked && linked->nesting > CORE_MAX_WIDGET_DEPTH;
    return linked ? linked->nesting : 0;
}

static void check_reaction(const ScreenCheck *check, const GdlWidget *widget) {
    GdlEntry entry = *check->entry;
    entry.definition = *widget->reaction;
    gdl_check_tree(check->loader, &entry);
}

// Gives how many widgets deep it is.
static int check_widget(ScreenCheck *check, const GdlWidget *widget) {
    if (!widget) return 0;
    int nesting = 0;
    if (widget->kind == GDL_WIDGET_LINK)
        nesting = check_link(check, widget);
    else
        check_arguments(check, widget);
    for (int i = 0; i < widget->property_count; i++) check_property(check, &widget->properties[i]);
    for (int i = 0; i < widget->child_count; i++)
        nesting = core_max(nesting, check_widget(check, widget->children[i]));
    if (widget->reaction) check_reaction(check, widget);
    nesting += widget->kind <= GDL_WIDGET_SLOTS;
    if (nesting > CORE_MAX_WIDGET_DEPTH && !check->is_too_deep)
        gdl_error(check->loader, widget->place, "this has widgets nested more than %d deep",
                  CORE_MAX_WIDGET_DEPTH);
    check->is_too_deep |= nesting > CORE_MAX_WIDGET_DEPTH;
    return nesting;
}

static void check_button(GdlLoader *loader, GdlScreen *screen) {
    const GdlLiveValue *button = gdl_widget_property(&screen->head, GDL_KEY_BUTTON);
    if (!button) return;
    if (button->syntax->kind != GDL_EXPRESSION_LITERAL) {
        gdl_error(loader, button->syntax->place, "\"Button\" is a name that is written out");
    } else if (button->syntax->literal.type == GDL_TYPE_STRING) {
        screen->button = button->syntax->literal.string;
        gdl_check_control_name(loader, &button->syntax->literal, false);
    }
}

void gdl_check_screen(GdlLoader *loader, GdlEntry *entry) {
    GdlScreen *screen = entry->definition.screen;
    ScreenCheck check = {loader, entry, false};
    if (!screen) return;
    check_widget(&check, &screen->head);
    check_button(loader, screen);
    screen->nesting = check_widget(&check, screen->body);
}
