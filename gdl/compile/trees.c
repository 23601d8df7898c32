// Writes trees out as arrays of nodes.
#include "gdl/behavior/builtins.h"
#include "gdl/compile/compiler.h"
#include "gdl/compile/controls.h"
#include "gdl/compile/expressions.h"

// What the names in a tree mean where it is written out.
typedef struct Frame {
    const GdlBinding *bindings;
    const GdlTree *decorated;            // What Child stands for,
    const struct Frame *decorated_frame; // and what the names in that mean.
} Frame;

static void compile_node(GdlTreeCompiler *compiler, const GdlTree *tree, const Frame *frame);

static const GdlBinding *bind_local(GdlTreeCompiler *compiler, const GdlVariable *variable,
                                    const GdlBinding *outer) {
    GdlInstruction read = {.opcode = GDL_CODE_LOCAL, .operand = compiler->local_count++};
    return gdl_bind(compiler, (GdlBinding){.instruction = read, .stack_size = 1}, variable, outer);
}

static void compile_link(GdlTreeCompiler *compiler, const GdlTree *tree, const Frame *frame) {
    const GdlDefinition *target = tree->link.target;
    Frame inner = {NULL, tree->child_count ? tree->children[0] : NULL, frame};
    for (int i = 0; i < tree->argument_count; i++)
        inner.bindings =
            gdl_bind(compiler, gdl_compile_argument(compiler, frame->bindings, tree->arguments[i]),
                     target->parameters[i], inner.bindings);
    compile_node(compiler, target->tree, &inner);
}

static int32_t threshold(const GdlTree *tree, GdlThreshold written) {
    if (written.count == -1) return tree->child_count;
    return written.count > tree->child_count ? tree->child_count + 1 : (int32_t)written.count;
}

// All of a node but its children. It may add a name to the frame.
static GdlNode compile_head(GdlTreeCompiler *compiler, const GdlTree *tree, Frame *frame) {
    GdlNode node = {.kind = tree->link.target ? GDL_TREE_LINK : tree->kind, .syntax = tree};
    if (node.kind == GDL_TREE_PARALLEL) {
        node.successes = threshold(tree, tree->successes);
        node.failures = threshold(tree, tree->failures);
    } else if (node.kind == GDL_TREE_ACTION || node.kind == GDL_TREE_DECORATOR) {
        const GdlCall *call = &tree->expression->call;
        node.builtin = call->builtin;
        node.argument_count = call->argument_count + !!call->receiver;
        node.code = gdl_compile_values(compiler, frame->bindings, call->receiver, call->arguments,
                                       call->argument_count);
    } else if (node.kind != GDL_TREE_LINK && tree->expression) {
        node.code = gdl_compile_values(compiler, frame->bindings, NULL, &tree->expression, 1);
    } else if (node.kind == GDL_TREE_LET) {
        node.code = -1;
    }
    if (node.kind == GDL_TREE_LET || node.kind == GDL_TREE_FOR_EACH) {
        node.local = compiler->local_count;
        frame->bindings = bind_local(compiler, &tree->variable, frame->bindings);
        compiler->local_count += node.kind == GDL_TREE_FOR_EACH;
    }
    return node;
}

static bool has_once(const GdlNode *node) {
    for (const GdlNode *child = node + 1; child < node + node->size; child += child->size)
        if (child->kind == GDL_TREE_LINK ? child->has_once
                                         : child->builtin && child->builtin->tick == gdl_tick_once)
            return true;
    return false;
}

static void compile_node(GdlTreeCompiler *compiler, const GdlTree *tree, const Frame *frame) {
    while (tree->kind == GDL_TREE_CHILD && frame->decorated) {
        tree = frame->decorated;
        frame = frame->decorated_frame;
    }
    if (compiler->depth == GDL_MAX_DEPTH)
        gdl_fail_past_limit(compiler, "levels of nesting", GDL_MAX_DEPTH);
    if (compiler->node_count == GDL_MAX_TREE_NODES)
        gdl_fail_past_limit(compiler, "nodes", GDL_MAX_TREE_NODES);
    if (!gdl_has_room(compiler)) return;

    int index = compiler->node_count;
    Frame inner = *frame;
    GDL_APPEND(compiler->loader, GdlNode, compiler->nodes, compiler->node_count,
               compile_head(compiler, tree, &inner));
    compiler->depth++;
    if (tree->link.target)
        compile_link(compiler, tree, frame);
    else
        for (int i = 0; i < tree->child_count && !compiler->has_failed; i++)
            compile_node(compiler, tree->children[i], &inner);
    compiler->depth--;
    GdlNode *node = &compiler->nodes[index];
    node->size = compiler->node_count - index;
    node->has_once = has_once(node);
}

static uint64_t hash_shape(const GdlRoutine *routine) {
    uint64_t hash = (uint64_t)routine->local_count;
    for (int i = 0; i < routine->node_count; i++) {
        const GdlNode *node = &routine->nodes[i];
        hash = core_mix64(hash + ((uint64_t)node->size << 8 | node->kind));
        if (node->builtin) hash = gdl_hash_text(hash, node->builtin->name);
    }
    return hash;
}

static void compile_routine(GdlTreeCompiler *compiler, GdlDefinition *definition) {
    if (definition->routine || compiler->has_failed) return;
    *compiler = (GdlTreeCompiler){compiler->loader, compiler->size, .definition = definition};
    Frame frame = {0};
    for (int i = 0; i < definition->parameter_count; i++)
        frame.bindings = bind_local(compiler, definition->parameters[i], frame.bindings);
    compile_node(compiler, definition->tree, &frame);

    GdlRoutine *routine = GDL_NEW(compiler->loader, GdlRoutine);
    *routine =
        (GdlRoutine){definition, compiler->nodes, compiler->node_count, compiler->local_count,
                     .salt = gdl_hash_text(definition->kind, definition->name)};
    routine->shape = hash_shape(routine);
    definition->routine = routine;
}

void gdl_compile_trees(GdlLoader *loader) {
    GdlTreeCompiler compiler = {.loader = loader};
    gdl_add_reading(loader, (GdlReading){.start = GDL_USE_BUTTON});
    gdl_compile_functions(&compiler);
    for (int i = 0; i < loader->screens.reaction_count; i++)
        compile_routine(&compiler, loader->screens.reactions[i]);
    for (int i = 0; i < loader->entry_count; i++) {
        GdlDefinition *definition = &loader->entries[i]->definition;
        if (definition->kind == GDL_KIND_HANDLER || definition->kind == GDL_KIND_RULE)
            compile_routine(&compiler, definition);
        if (!gdl_kind_is_object(definition->kind) || !definition->object->tree.text) continue;
        GdlEntry *mind =
            gdl_table_find(loader, gdl_kind_scope(GDL_KIND_TREE), definition->object->tree.text);
        compile_routine(&compiler, &mind->definition);
    }
}
