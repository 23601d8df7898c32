// Checks behaviour trees, and works out each node's size and what its first tick may return.
// Where a mistake hides a node's meaning, any result is possible, so no warning follows from it.
#include "gdl/check/check.h"

enum { TOO_MANY_NODES = GDL_MAX_TREE_NODES + 1 };

typedef struct {
    GdlLoader *loader;
    const GdlEntry *entry;
    bool links_to_huge_tree; // Which has its own error.
} TreeCheck;

static GdlResults first_tick(const GdlTree *tree) {
    return tree ? tree->first_tick : GDL_ANY_RESULT;
}

// A Sequence goes on to its next child after Success, and a Selector after Failure.
static GdlResults list_results(const GdlTree *tree, GdlResults goes_on) {
    GdlResults results = goes_on;
    for (int i = 0; i < tree->child_count && (results & goes_on); i++)
        results = (results & ~goes_on) | first_tick(tree->children[i]);
    return results;
}

// Returns the number of children that it stands for, or -1 after an error.
static int64_t check_threshold(const TreeCheck *check, const GdlTree *tree,
                               GdlThreshold threshold) {
    if (threshold.count == -1) return tree->child_count;
    if (threshold.count < 1) {
        gdl_error(check->loader, threshold.place,
                  "a threshold of Parallel is 1 or more, or -1 for all children");
        return -1;
    }
    if (threshold.count <= tree->child_count) return threshold.count;
    if (!check->entry->is_broken)
        gdl_warning(check->loader, threshold.place,
                    "this threshold is never reached, as the Parallel has %d child%s; -1 means all",
                    tree->child_count, tree->child_count == 1 ? "" : "ren");
    return tree->child_count + 1;
}

static GdlResults parallel_results(const TreeCheck *check, const GdlTree *tree) {
    int64_t successes = check_threshold(check, tree, tree->successes);
    int64_t failures = check_threshold(check, tree, tree->failures);
    if (successes < 0 || failures < 0) return GDL_ANY_RESULT;
    int may_succeed = 0, may_fail = 0, must_succeed = 0, must_fail = 0, must_end = 0;
    for (int i = 0; i < tree->child_count; i++) {
        GdlResults child = first_tick(tree->children[i]);
        may_succeed += (child & GDL_SUCCESS) != 0;
        may_fail += (child & GDL_FAILURE) != 0;
        must_succeed += child == GDL_SUCCESS;
        must_fail += child == GDL_FAILURE;
        must_end += !(child & GDL_RUNNING);
    }
    bool may_run =
        must_succeed < successes && must_fail < failures && must_end <= successes + failures - 2;
    return (may_succeed >= successes ? GDL_SUCCESS : 0U) |
           (may_fail >= failures ? GDL_FAILURE : 0U) | (may_run ? GDL_RUNNING : 0U);
}

static void check_expression(const TreeCheck *check, const GdlTree *tree, GdlRole role) {
    if (!check->entry->is_misshapen) gdl_check_expression(check->loader, tree->expression, role);
}

static const GdlBuiltin *check_call(const TreeCheck *check, const GdlTree *tree, GdlRole role) {
    check_expression(check, tree, role);
    return tree->expression ? tree->expression->call.builtin : NULL;
}

static GdlResults decorator_results(const TreeCheck *check, const GdlTree *tree) {
    // One that is defined, but has no target, closes a cycle.
    if (tree->link.text &&
        gdl_table_find(check->loader, gdl_kind_scope(GDL_KIND_DECORATOR), tree->link.text))
        return GDL_ANY_RESULT;
    const GdlBuiltin *decorator = check_call(check, tree, GDL_ROLE_DECORATOR);
    if (!decorator) return GDL_ANY_RESULT;
    GdlResults child = first_tick(tree->children[0]);
    return decorator->by_itself | (child & GDL_RUNNING) |
           (child & GDL_SUCCESS ? decorator->on_success : 0) |
           (child & GDL_FAILURE ? decorator->on_failure : 0);
}

static GdlResults action_results(const TreeCheck *check, const GdlTree *tree) {
    const GdlBuiltin *action = check_call(check, tree, GDL_ROLE_ACTION);
    if (!action) return GDL_ANY_RESULT;
    return action->by_itself ? action->by_itself : GDL_SUCCESS | GDL_FAILURE;
}

static GdlResults condition_results(const TreeCheck *check, const GdlTree *tree) {
    const GdlExpression *test = tree->expression;
    check_expression(check, tree, GDL_ROLE_QUERY);
    if (test && test->kind == GDL_EXPRESSION_LITERAL && test->literal.type == GDL_TYPE_BOOL)
        return test->literal.truth ? GDL_SUCCESS : GDL_FAILURE;
    return GDL_SUCCESS | GDL_FAILURE;
}

static void add_nodes(GdlTree *tree, const GdlTree *part) {
    if (part) tree->node_count = core_min(tree->node_count + part->node_count, TOO_MANY_NODES);
}

// The linked tree is already checked, since definitions come in the order of their uses.
static GdlResults link_results(TreeCheck *check, GdlTree *tree) {
    const GdlTree *linked = tree->link.target ? tree->link.target->tree : NULL;
    if (!check->entry->is_broken) gdl_check_link_arguments(check->loader, tree);
    add_nodes(tree, linked);
    check->links_to_huge_tree |= linked && linked->node_count == TOO_MANY_NODES;
    return first_tick(linked);
}

// A Let of an action's result is like a Sequence of the action and the child.
static GdlResults let_action_results(const TreeCheck *check, const GdlTree *tree) {
    const GdlExpression *action = tree->children[0] ? tree->children[0]->expression : NULL;
    if (action && action->call.builtin && !action->call.builtin->result)
        gdl_error(check->loader, action->call.name_place, "%s gives no result for Let to name",
                  action->call.builtin->name);
    return list_results(tree, GDL_SUCCESS);
}

static GdlResults binding_results(const TreeCheck *check, const GdlTree *tree) {
    if (tree->child_count == 2) return let_action_results(check, tree);
    check_expression(check, tree, GDL_ROLE_QUERY);
    GdlResults child = first_tick(tree->children[0]);
    if (tree->kind == GDL_TREE_LET) return child;
    GdlTypes given = tree->expression ? tree->expression->types : 0;
    if (given && !(given & (GDL_TYPE_COLLECTION | GDL_TYPE_NONE)))
        gdl_error(check->loader, tree->expression->place, "ForEach needs a list or a map, not %s",
                  gdl_describe_types(check->loader, given));
    return GDL_SUCCESS | GDL_FAILURE | (child & GDL_RUNNING);
}

static GdlResults node_results(TreeCheck *check, GdlTree *tree) {
    switch (tree->kind) {
    case GDL_TREE_SEQUENCE:
        return list_results(tree, GDL_SUCCESS);
    case GDL_TREE_SELECTOR:
        return list_results(tree, GDL_FAILURE);
    case GDL_TREE_PARALLEL:
        return parallel_results(check, tree);
    case GDL_TREE_DECORATOR:
        return tree->link.target ? link_results(check, tree) : decorator_results(check, tree);
    case GDL_TREE_LET:
    case GDL_TREE_FOR_EACH:
        return binding_results(check, tree);
    case GDL_TREE_CHILD:
        return GDL_ANY_RESULT;
    case GDL_TREE_LINK:
        return link_results(check, tree);
    case GDL_TREE_CONDITION:
        return condition_results(check, tree);
    default:
        return action_results(check, tree);
    }
}

static void check_node(TreeCheck *check, GdlTree *tree) {
    if (!tree) return;
    tree->node_count = 1;
    for (int i = 0; i < tree->child_count; i++) {
        check_node(check, tree->children[i]);
        add_nodes(tree, tree->children[i]);
    }
    tree->first_tick = node_results(check, tree) | (check->entry->is_broken ? GDL_ANY_RESULT : 0U);
}

static GdlTypes self_types(const GdlDefinition *definition) {
    if (definition->subject.is_player) return GDL_TYPE_PLAYER;
    if (definition->trigger.is_for_cells) return GDL_TYPE_POSITION;
    if (definition->kind == GDL_KIND_HANDLER) return GDL_TYPE_OBJECT | GDL_TYPE_LEVEL;
    if (definition->kind != GDL_KIND_RULE) return GDL_TYPE_NPC | GDL_TYPE_PLAYER;
    return GDL_TYPE_LEVEL;
}

void gdl_check_tree(GdlLoader *loader, GdlEntry *entry) {
    const GdlDefinition *definition = &entry->definition;
    const GdlBuiltin *namesake = gdl_builtin_find(definition->name);
    if (definition->kind == GDL_KIND_DECORATOR && namesake && namesake->role == GDL_ROLE_DECORATOR)
        gdl_error(loader, definition->place, "the decorator %s is built in", namesake->name);
    loader->self_types = self_types(definition);
    TreeCheck check = {loader, entry, false};
    check_node(&check, definition->tree);
    if (definition->tree && definition->tree->node_count == TOO_MANY_NODES &&
        !check.links_to_huge_tree)
        gdl_error(loader, definition->place,
                  "with each Link written out, '%s' has more than %d nodes", definition->name,
                  GDL_MAX_TREE_NODES);
}
