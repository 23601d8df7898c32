#include "gdl/parse/screens.h"

static GdlWidget *parse_widget(GdlParser *parser);

typedef struct {
    const char *at[GDL_WIDGET_WITH + 1];
} Keywords;

static Keywords widget_keywords(void) {
    Keywords keywords = {{0}};
    for (int kind = 0; kind < GDL_WIDGET_WITH; kind++)
        keywords.at[kind] = gdl_widget_forms[kind].keyword;
    return keywords;
}

static bool is_key(const GdlToken *tokens) {
    return tokens[0].kind == GDL_TOKEN_STRING && gdl_token_is(&tokens[1], "=");
}

// Or at one that lacks its quotes.
static bool at_key(const GdlParser *parser) {
    return is_key(parser->tokens) ||
           (gdl_at_kind(parser, GDL_TOKEN_WORD) && gdl_token_is(&parser->tokens[1], "="));
}

static bool starts_item(const GdlParser *parser) {
    return is_key(parser->tokens) || gdl_token_find(&parser->tokens[0], widget_keywords().at) >= 0;
}

static void add_argument(GdlParser *parser, GdlWidget *widget, GdlExpression *argument) {
    GDL_APPEND(parser->loader, GdlLiveValue, widget->arguments, widget->argument_count,
               ((GdlLiveValue){.syntax = argument}));
}

static void add_child(GdlParser *parser, GdlWidget *widget) {
    GDL_APPEND(parser->loader, GdlWidget *, widget->children, widget->child_count,
               parse_widget(parser));
}

static void fail_for_usage(GdlParser *parser, const GdlWidgetForm *form, const char *what) {
    gdl_fail_expecting(parser, gdl_format(parser->loader, "%s, as in %s", what, form->usage));
}

static void parse_arguments(GdlParser *parser, GdlWidget *widget) {
    const GdlWidgetForm *form = &gdl_widget_forms[widget->kind];
    if (form->has_variable && !gdl_at_kind(parser, GDL_TOKEN_WORD))
        fail_for_usage(parser, form, "a name for the value, with no quotes");
    if (form->has_variable) widget->variable = gdl_parse_variable(parser);
    for (int i = 0; i < GDL_MAX_WIDGET_ARGUMENTS && form->arguments[i].name; i++) {
        const bool follows_comma = (i == 0 && !form->has_variable) || gdl_accept(parser, ",");
        if (!follows_comma || at_key(parser) || gdl_at(parser, ")")) {
            if (i < form->least_arguments)
                fail_for_usage(parser, form,
                               gdl_format(parser->loader, "%sthe %s",
                                          follows_comma ? "" : "',' and ",
                                          form->arguments[i].name));
            return;
        }
        add_argument(parser, widget, gdl_parse_expression(parser));
    }
}

static void report_unknown_key(GdlParser *parser, const GdlWidget *widget, const GdlValue *key) {
    GdlLoader *loader = parser->loader;
    const char *known[GDL_KEY_COUNT + 1] = {0}, *help = NULL;
    for (int i = 0, count = 0; i < GDL_KEY_COUNT; i++) {
        const GdlWidgetKeyInfo *info = &gdl_widget_keys[i];
        if (info->widgets >> widget->kind & 1) known[count++] = info->name;
        if (info->widgets == 1U << GDL_WIDGET_WITH && strcmp(info->name, key->string) == 0)
            help = "; that goes in With(...), before the screen's first widget";
    }
    const char *nearest = gdl_nearest(key->string, known);
    if (!help && !known[0]) help = "; it takes none";
    if (!help)
        help = nearest ? gdl_did_you_mean(loader, nearest)
                       : gdl_format(loader, "; use %s", gdl_list(loader, known));
    gdl_error(loader, key->place, "%s has no property \"%s\"%s",
              gdl_widget_forms[widget->kind].keyword, gdl_shown(loader, key->string), help);
}

static void parse_property(GdlParser *parser, GdlWidget *widget) {
    const GdlValue name = gdl_parse_quoted_name(parser);
    gdl_expect(parser, "=");
    const GdlLiveValue value = {.syntax = gdl_parse_expression(parser)};
    if (!name.string || !value.syntax) return;
    GdlWidgetKey key = 0;
    while (key < GDL_KEY_COUNT && strcmp(gdl_widget_keys[key].name, name.string) != 0) key++;
    if (key == GDL_KEY_COUNT || !(gdl_widget_keys[key].widgets >> widget->kind & 1))
        report_unknown_key(parser, widget, &name);
    else if (gdl_widget_property(widget, key))
        gdl_error(parser->loader, name.place, "\"%s\" is already given", name.string);
    else
        GDL_APPEND(parser->loader, GdlWidgetProperty, widget->properties, widget->property_count,
                   ((GdlWidgetProperty){key, value}));
}

// Arguments have commas between them, so one is let pass before any other item too.
static void parse_parentheses(GdlParser *parser, GdlWidget *widget) {
    const GdlWidgetForm *form = &gdl_widget_forms[widget->kind];
    const bool has_children =
        widget->kind == GDL_WIDGET_GROUP || core_widget_has_children((CoreWidgetKind)widget->kind);
    GdlGroup group = gdl_open(parser);
    parse_arguments(parser, widget);
    for (gdl_accept(parser, ","); gdl_list_continues(parser, group, starts_item);
         gdl_accept(parser, ",")) {
        if (at_key(parser)) {
            parse_property(parser, widget);
        } else if (has_children) {
            add_child(parser, widget);
        } else {
            gdl_fail_expecting(parser, form->usage
                                           ? gdl_format(parser->loader,
                                                        "')' or a property, to end %s", form->usage)
                                           : "')' or a property");
            break;
        }
    }
    gdl_close(parser, group);
}

static int count_variables(const GdlParser *parser) {
    int count = 0;
    for (const GdlScope *scope = parser->scope; scope; scope = scope->outer) count++;
    return count;
}

static void declare(GdlParser *parser, const GdlWidget *widget) {
    if (count_variables(parser) == GDL_MAX_WIDGET_VARIABLES)
        gdl_error(parser->loader, widget->place,
                  "a widget can have at most %d named values round it", GDL_MAX_WIDGET_VARIABLES);
    gdl_declare_variable(parser, &widget->variable);
}

// A tree that is still running is saved under this name, which no Handler can have. It is made of
// what the widget is called, so that it outlasts changes to the rest of the screen.
static void name_reaction(GdlParser *parser, const GdlWidget *widget, GdlEntry *entry) {
    GdlLoader *loader = parser->loader;
    const GdlExpression *first = widget->argument_count ? widget->arguments[0].syntax : NULL;
    const bool has_label =
        first && first->kind == GDL_EXPRESSION_LITERAL && first->literal.type == GDL_TYPE_STRING;
    const char *label = widget->variable.name ? widget->variable.name
                        : has_label           ? gdl_shown(loader, first->literal.string)
                                              : gdl_widget_forms[widget->kind].keyword;
    const char *stem = gdl_format(loader, "%s: %s", parser->entry->definition.name, label);
    int *uses = gdl_table_find(loader, &loader->screens, stem);
    if (!uses) gdl_table_add(loader, &loader->screens, stem, uses = GDL_NEW(loader, int));
    do entry->definition.name = ++*uses > 1 ? gdl_format(loader, "%s/%d", stem, *uses) : stem;
    while (gdl_table_add(loader, gdl_kind_scope(GDL_KIND_HANDLER), entry->definition.name, entry));
}

static void parse_reaction(GdlParser *parser, GdlWidget *widget) {
    GdlLoader *loader = parser->loader;
    const GdlWidgetForm *form = &gdl_widget_forms[widget->kind];
    const GdlScope *outer = parser->scope;
    if (gdl_token_find(&parser->tokens[0], gdl_tree_keywords) < 0 &&
        (gdl_at(parser, ")") || starts_item(parser) || gdl_at_definition(parser)))
        gdl_fail_expecting(parser, gdl_format(loader,
                                              "the tree that this %s runs, such as "
                                              "Action Self.Screen.Close()",
                                              form->keyword));
    if (form->has_variable) declare(parser, widget);
    const int count = count_variables(parser);
    const GdlVariable **parameters =
        (const GdlVariable **)gdl_allocate(loader, (size_t)count + 1, sizeof(GdlVariable *));
    int left = count;
    for (const GdlScope *scope = parser->scope; scope; scope = scope->outer)
        parameters[--left] = scope->variable;
    GdlEntry *entry = GDL_NEW(loader, GdlEntry);
    entry->definition = (GdlDefinition){.kind = GDL_KIND_HANDLER,
                                        .place = widget->place,
                                        .tree = gdl_parse_tree(parser),
                                        .parameters = parameters,
                                        .parameter_count = count,
                                        .subject.is_player = true};
    parser->scope = outer;
    name_reaction(parser, widget, entry);
    widget->reaction = &entry->definition;
    GDL_APPEND(loader, GdlDefinition *, loader->screens.reactions, loader->screens.reaction_count,
               widget->reaction);
    if (loader->screens.reaction_count == GDL_MAX_REACTIONS + 1)
        gdl_error(loader, widget->place, "a game's screens have at most %d trees",
                  GDL_MAX_REACTIONS);
}

static void parse_link(GdlParser *parser, GdlWidget *widget) {
    GdlExpression **arguments = NULL;
    int count = 0;
    gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_SCREEN, .name = &widget->link});
    if (gdl_at(parser, "(")) gdl_parse_arguments(parser, &arguments, &count);
    for (int i = 0; i < count; i++) add_argument(parser, widget, arguments[i]);
}

static void parse_sequel(GdlParser *parser, GdlWidget *widget) {
    switch (widget->kind) {
    case CORE_WIDGET_BUTTON:
    case CORE_WIDGET_SLIDER:
    case CORE_WIDGET_ENTRY:
        parse_reaction(parser, widget);
        break;
    case CORE_WIDGET_SLOT:
    case GDL_WIDGET_SLOTS:
        if (gdl_accept(parser, "Then")) parse_reaction(parser, widget);
        break;
    case GDL_WIDGET_IF:
        add_child(parser, widget);
        if (gdl_accept(parser, "Else")) add_child(parser, widget);
        break;
    case GDL_WIDGET_LET:
    case GDL_WIDGET_FOR_EACH:
        declare(parser, widget);
        add_child(parser, widget);
        parser->scope = parser->scope->outer;
        break;
    default:
        break;
    }
}

static void reject_other_than_widget(GdlParser *parser) {
    if (starts_item(parser)) return;
    if (gdl_at_kind(parser, GDL_TOKEN_STRING))
        gdl_fail(parser, gdl_here(parser), "a string is no widget; write Text(\"...\")");
    if (gdl_at(parser, "Condition"))
        gdl_fail(parser, gdl_here(parser), "in a screen, write If(test) before a widget");
    if (!parser->is_lost && gdl_token_find(&parser->tokens[0], gdl_tree_keywords) >= 0)
        gdl_fail(parser, gdl_here(parser),
                 "a screen has one tree after the ')' of each Button, Slider and Entry, or after "
                 "a Slot and Then; here it needs a widget");
}

static GdlWidget *parse_widget(GdlParser *parser) {
    reject_other_than_widget(parser);
    const GdlPlace place = gdl_here(parser);
    const int kind = gdl_parse_keyword(parser, widget_keywords().at, "a widget");
    if (kind < 0 || !gdl_enter(parser)) return NULL;
    GdlWidget *widget = GDL_NEW(parser->loader, GdlWidget);
    widget->kind = kind;
    widget->place = place;
    (kind == GDL_WIDGET_LINK ? parse_link : parse_parentheses)(parser, widget);
    parse_sequel(parser, widget);
    gdl_leave(parser);
    return widget;
}

static void parse_viewer(GdlParser *parser, GdlDefinition *definition) {
    const GdlPlace place = gdl_here(parser);
    gdl_parse_subject(parser, &definition->subject);
    if (!definition->subject.is_player && !parser->is_lost)
        gdl_error(parser->loader, place, "a screen that is always shown is 'For Player'");
    else if (definition->parameter_count > 0)
        gdl_error(parser->loader, place, "a screen that is always shown has no parameters");
    if (gdl_at(parser, "With"))
        gdl_fail(parser, gdl_here(parser),
                 "With(...) is for a screen that opens and closes; to hide this one, use If(test)");
}

// The trees' names are set free, so that those of a replacement can have them.
static void forget_reactions(GdlLoader *loader, const GdlDefinition *definition) {
    GdlScreens *screens = &loader->screens;
    const char *start = gdl_format(loader, "%s: ", definition->name);
    int kept = 0;
    for (int i = 0; i < screens->reaction_count; i++) {
        GdlDefinition *reaction = screens->reactions[i];
        if (strncmp(reaction->name, start, strlen(start)) != 0) {
            screens->reactions[kept++] = reaction;
            continue;
        }
        gdl_table_set(loader, screens, reaction->name, NULL);
        gdl_table_set(loader, gdl_kind_scope(GDL_KIND_HANDLER), reaction->name, NULL);
    }
    screens->reaction_count = kept;
}

void gdl_forget_screen(GdlLoader *loader, const GdlDefinition *definition) {
    loader->screens.count--;
    if (loader->screens.reaction_count <= GDL_MAX_REACTIONS) forget_reactions(loader, definition);
}

void gdl_parse_screen(GdlParser *parser, GdlDefinition *definition) {
    GdlScreen *screen = definition->screen = GDL_NEW(parser->loader, GdlScreen);
    parser->loader->screens.count++;
    screen->head = (GdlWidget){.kind = GDL_WIDGET_WITH, .place = gdl_here(parser)};
    if (gdl_at(parser, "For")) parse_viewer(parser, definition);
    if (gdl_accept(parser, "With")) parse_parentheses(parser, &screen->head);
    if (parser->entry->is_broken && gdl_at_definition(parser)) return; // The head has swallowed it.
    screen->body = parse_widget(parser);
    if (!parser->is_lost && !gdl_at_definition(parser) && starts_item(parser))
        gdl_fail(parser, gdl_here(parser),
                 "a screen is one widget; put several in a Panel, a Row, a Column or a Group");
    // With a parenthesis missing, a Link to a tree may have been read as one to a screen.
    if (!parser->entry->is_broken || gdl_can_recover(parser)) return;
    for (int i = 0; i < parser->entry->use_count; i++) parser->entry->uses[i].is_quiet = true;
}
