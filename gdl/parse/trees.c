// Behaviour trees.
#include "gdl/behavior/builtins.h"
#include "gdl/parse/parser.h"

static bool starts_tree(const GdlParser *parser) {
    return gdl_token_find(&parser->tokens[0], gdl_tree_keywords) >= 0;
}

static void parse_child(GdlParser *parser, GdlTree *tree) {
    GDL_APPEND(parser->loader, GdlTree *, tree->children, tree->child_count,
               gdl_parse_tree(parser));
}

static void parse_children(GdlParser *parser, GdlTree *tree) {
    GdlGroup group = gdl_open(parser);
    while (gdl_list_continues(parser, group, starts_tree)) parse_child(parser, tree);
    gdl_close(parser, group);
}

static GdlThreshold parse_threshold(GdlParser *parser) {
    GdlPlace place = gdl_here(parser);
    return (GdlThreshold){gdl_parse_integer(parser), place};
}

GdlVariable gdl_parse_variable(GdlParser *parser) {
    GdlVariable variable = {"", gdl_here(parser)};
    if (gdl_at_kind(parser, GDL_TOKEN_WORD)) {
        GdlToken word = gdl_advance(parser);
        variable.name = gdl_token_text(parser, &word);
    } else {
        gdl_fail_expecting(parser, "a name for the value");
    }
    return variable;
}

void gdl_declare_variable(GdlParser *parser, const GdlVariable *variable) {
    GdlScope *scope = GDL_NEW(parser->loader, GdlScope);
    *scope = (GdlScope){variable, parser->scope};
    parser->scope = scope;
}

// A decorator that is not built in is a use of a definition.
static void link_decorator(GdlParser *parser, GdlTree *tree) {
    const GdlCall *call = tree->expression ? &tree->expression->call : NULL;
    if (!call || call->receiver) return;
    const GdlBuiltin *builtin = gdl_builtin_find(call->name);
    if (builtin && builtin->role == GDL_ROLE_DECORATOR) return;
    tree->link = (GdlName){call->name, call->name_place, NULL};
    tree->arguments = call->arguments;
    tree->argument_count = call->argument_count;
    GdlUse use = {GDL_KIND_DECORATOR, &tree->link, parser->depth, .is_quiet = true};
    GDL_APPEND(parser->loader, GdlUse, parser->entry->uses, parser->entry->use_count, use);
}

// A value named Action is never followed by a word.
static bool at_action(const GdlParser *parser) {
    return gdl_at(parser, "Action") &&
           (parser->tokens[1].kind == GDL_TOKEN_WORD || gdl_token_is(&parser->tokens[1], "("));
}

// The part in parentheses that follows a node's keyword.
static void parse_head(GdlParser *parser, GdlTree *tree) {
    GdlGroup group = gdl_open(parser);
    if (tree->kind == GDL_TREE_PARALLEL) {
        tree->successes = parse_threshold(parser);
        gdl_expect(parser, ",");
        tree->failures = parse_threshold(parser);
    } else if (tree->kind == GDL_TREE_DECORATOR) {
        tree->expression = gdl_parse_call(parser, "a decorator, such as InfiniteLoop()");
        link_decorator(parser, tree);
    } else {
        if (tree->kind != GDL_TREE_CONDITION) {
            tree->variable = gdl_parse_variable(parser);
            gdl_expect(parser, ",");
        }
        if (tree->kind == GDL_TREE_LET && at_action(parser))
            parse_child(parser, tree);
        else
            tree->expression = gdl_parse_expression(parser);
    }
    gdl_close(parser, group);
}

static void parse_body(GdlParser *parser, GdlTree *tree) {
    switch (tree->kind) {
    case GDL_TREE_SEQUENCE:
    case GDL_TREE_SELECTOR:
        parse_children(parser, tree);
        break;
    case GDL_TREE_PARALLEL:
        parse_head(parser, tree);
        parse_children(parser, tree);
        break;
    case GDL_TREE_DECORATOR:
        parse_head(parser, tree);
        parse_child(parser, tree);
        break;
    case GDL_TREE_LINK:
        gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_TREE, .name = &tree->link});
        if (gdl_at(parser, "("))
            gdl_parse_arguments(parser, &tree->arguments, &tree->argument_count);
        break;
    case GDL_TREE_LET:
    case GDL_TREE_FOR_EACH:
        parse_head(parser, tree);
        gdl_declare_variable(parser, &tree->variable);
        parse_child(parser, tree);
        parser->scope = parser->scope->outer;
        break;
    case GDL_TREE_CHILD:
        if (parser->entry->definition.kind != GDL_KIND_DECORATOR)
            gdl_error(parser->loader, tree->place,
                      "Child stands for the decorated tree, so it belongs in a Decorator "
                      "definition");
        break;
    case GDL_TREE_CONDITION:
        parse_head(parser, tree);
        break;
    case GDL_TREE_ACTION:
        tree->expression = gdl_parse_call(parser, "an action, such as Wait(1)");
    }
}

// What a node would be with its keyword, if that is all that it seems to lack. Else NULL.
static const char *with_keyword(GdlParser *parser) {
    static const char *const roots[] = {"Self", "Player", "Level", NULL};
    GdlLoader *loader = parser->loader;
    const char *word = gdl_token_text(parser, &parser->tokens[0]);
    if (gdl_token_find(&parser->tokens[0], roots) >= 0 && gdl_token_is(&parser->tokens[1], "."))
        return gdl_format(loader, "Action %s... or Condition(%s...)", word, word);
    if (gdl_table_find(loader, gdl_kind_scope(GDL_KIND_TREE), word))
        return gdl_format(loader, "Link %s", word);
    const GdlBuiltin *builtin = gdl_builtin_find(word);
    if ((builtin && builtin->role == GDL_ROLE_DECORATOR) ||
        gdl_table_find(loader, gdl_kind_scope(GDL_KIND_DECORATOR), word))
        return gdl_format(loader, "Decorator(%s(...))", word);
    bool is_action = builtin && builtin->role == GDL_ROLE_ACTION && !builtin->receiver;
    return is_action ? gdl_format(loader, "Action %s(...)", word) : NULL;
}

static void reject_missing_keyword(GdlParser *parser) {
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD) || starts_tree(parser) || gdl_at_definition(parser))
        return;
    const char *meant = with_keyword(parser);
    if (meant)
        gdl_fail(parser, gdl_here(parser),
                 gdl_format(parser->loader, "a node starts with its keyword: write %s", meant));
}

GdlTree *gdl_parse_tree(GdlParser *parser) {
    reject_missing_keyword(parser);
    GdlPlace place = gdl_here(parser);
    int kind = gdl_parse_keyword(parser, gdl_tree_keywords, "a behaviour tree");
    if (kind < 0 || !gdl_enter(parser)) return NULL;
    GdlTree *tree = GDL_NEW(parser->loader, GdlTree);
    tree->kind = (GdlTreeKind)kind;
    tree->place = place;
    parse_body(parser, tree);
    gdl_leave(parser);
    return tree;
}

static void parse_parameter(GdlParser *parser, GdlDefinition *definition) {
    GdlLoader *loader = parser->loader;
    GdlVariable *parameter = GDL_NEW(loader, GdlVariable);
    *parameter = gdl_parse_variable(parser);
    if (definition->parameter_count == GDL_MAX_ARGUMENTS)
        gdl_fail(parser, parameter->place,
                 gdl_format(loader, "a %s has at most %d parameters",
                            definition->kind == GDL_KIND_FUNCTION ? "function" : "tree",
                            GDL_MAX_ARGUMENTS));
    if (parser->is_lost) return;
    if (gdl_table_add(loader, &definition->parameter_count, parameter->name, parameter))
        gdl_error(loader, parameter->place, "there is already a parameter named '%s'",
                  parameter->name);
    GDL_APPEND(loader, const GdlVariable *, definition->parameters, definition->parameter_count,
               parameter);
    gdl_declare_variable(parser, parameter);
}

void gdl_parse_parameters(GdlParser *parser, GdlDefinition *definition) {
    GdlGroup group = gdl_open(parser);
    if (!gdl_at(parser, ")")) {
        do parse_parameter(parser, definition);
        while (gdl_accept(parser, ","));
    }
    gdl_close(parser, group);
}

// What follows "For".
static void parse_cells(GdlParser *parser, GdlTrigger *trigger) {
    trigger->is_for_cells = true;
    if (!gdl_accept(parser, "Voxel"))
        gdl_fail_expecting(parser, "the cells that it is for, as in For Voxel(Chest)");
    if (!gdl_at(parser, "(")) return;
    GdlGroup group = gdl_open(parser);
    do {
        GdlName *name = GDL_NEW(parser->loader, GdlName);
        gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_VOXEL, .name = name});
        GDL_APPEND(parser->loader, GdlName *, trigger->voxels, trigger->voxel_count, name);
        if (gdl_at_colon(parser))
            gdl_fail(parser, gdl_here(parser),
                     "a handler is for a voxel in all its poses; to pick one, start it with "
                     "Condition(Level.IsVoxel(Self, \"Name:east\"))");
    } while (gdl_list_continues(parser, group, NULL));
    gdl_close(parser, group);
}

void gdl_parse_trigger(GdlParser *parser, GdlTrigger *trigger) {
    if (!gdl_accept(parser, "On")) gdl_fail_expecting(parser, "an event, as in On(\"Damaged\")");
    GdlGroup group = gdl_open(parser);
    trigger->event = gdl_parse_string(parser, "the name of an event in double quotes");
    gdl_close(parser, group);
    if (gdl_accept(parser, "For")) parse_cells(parser, trigger);
    if (!gdl_accept(parser, "With")) return;
    group = gdl_open(parser);
    while (gdl_list_continues(parser, group, NULL))
        GDL_APPEND(parser->loader, GdlValue, trigger->needs, trigger->need_count,
                   gdl_parse_string(parser, "the name of an attribute in double quotes"));
    gdl_close(parser, group);
}

void gdl_parse_subject(GdlParser *parser, GdlSubject *subject) {
    static const char *const subjects[] = {"Level", "Player", NULL};
    if (!gdl_accept(parser, "For")) gdl_fail_expecting(parser, "'For Level' or 'For Player'");
    if (gdl_at_kind(parser, GDL_TOKEN_WORD) &&
        gdl_table_find(parser->loader, gdl_kind_scope(GDL_KIND_NPC),
                       gdl_token_text(parser, &parser->tokens[0])))
        gdl_fail(parser, gdl_here(parser),
                 "a rule is 'For Level' or 'For Player'; an NPC acts by its BehaviorTree, or by a "
                 "Handler");
    subject->is_player = gdl_parse_keyword(parser, subjects, "a rule's subject") == 1;
    if (!gdl_accept(parser, "In")) return;
    gdl_parse_use(parser, (GdlUse){.kind = GDL_KIND_LEVEL, .name = &subject->level});
}
