// Behaviour trees.
#include "gdl/parse/parser.h"

static const char *const keywords[] = {
    [GDL_TREE_SEQUENCE] = "Sequence", [GDL_TREE_SELECTOR] = "Selector",
    [GDL_TREE_PARALLEL] = "Parallel", [GDL_TREE_DECORATOR] = "Decorator",
    [GDL_TREE_LINK] = "Link",         [GDL_TREE_CONDITION] = "Condition",
    [GDL_TREE_ACTION] = "Action",     NULL,
};

static bool starts_tree(const GdlParser *parser) {
    return gdl_token_find(&parser->tokens[0], keywords) >= 0;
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

// The part in parentheses that follows the keyword of a Parallel, a Decorator or a Condition.
static void parse_head(GdlParser *parser, GdlTree *tree) {
    GdlGroup group = gdl_open(parser);
    if (tree->kind == GDL_TREE_PARALLEL) {
        tree->successes = parse_threshold(parser);
        gdl_expect(parser, ",");
        tree->failures = parse_threshold(parser);
    } else if (tree->kind == GDL_TREE_DECORATOR) {
        tree->expression = gdl_parse_call(parser, "a decorator, such as InfiniteLoop()");
    } else {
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
        break;
    case GDL_TREE_CONDITION:
        parse_head(parser, tree);
        break;
    case GDL_TREE_ACTION:
        tree->expression = gdl_parse_call(parser, "an action, such as Wait(1)");
    }
}

GdlTree *gdl_parse_tree(GdlParser *parser) {
    GdlPlace place = gdl_here(parser);
    int kind = gdl_parse_keyword(parser, keywords, "a behaviour tree");
    if (kind < 0 || !gdl_enter(parser)) return NULL;
    GdlTree *tree = GDL_NEW(parser->loader, GdlTree);
    tree->kind = (GdlTreeKind)kind;
    tree->place = place;
    parse_body(parser, tree);
    gdl_leave(parser);
    return tree;
}
