// Writes trees out as arrays of nodes, and their expressions as stack code.
#include "gdl/behavior/builtins.h"
#include "gdl/compile/compiler.h"
#include "gdl/compile/controls.h"

// What the names in a tree mean where it is written out.
typedef struct Frame {
    const GdlBinding *bindings;
    const GdlTree *decorated;            // What Child stands for,
    const struct Frame *decorated_frame; // and what the names in that mean.
} Frame;

static void compile_node(GdlTreeCompiler *compiler, const GdlTree *tree, const Frame *frame);

static void fail(GdlTreeCompiler *compiler, const char *what, int limit) {
    const GdlDefinition *definition = compiler->definition;
    if (!compiler->has_failed)
        gdl_error(compiler->loader, definition->place,
                  "with each Link and Decorator written out, '%s' is past the limit of %d %s",
                  definition->name, limit, what);
    compiler->has_failed = true;
}

// Counts one more node or instruction. False, with an error, past the limit.
static bool has_room(GdlTreeCompiler *compiler) {
    if (compiler->size < GDL_MAX_PROGRAM_SIZE)
        compiler->size++;
    else
        fail(compiler, "nodes and operations in a game", GDL_MAX_PROGRAM_SIZE);
    return !compiler->has_failed;
}

// Each function for an expression gives the room on the stack that its code needs.
static int compile(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                   const GdlExpression *expression);

static void emit_instruction(GdlTreeCompiler *compiler, GdlInstruction instruction,
                             GdlPlace place) {
    GdlProgram *program = &compiler->loader->program;
    if (!has_room(compiler)) return;
    int place_count = program->code_count;
    GDL_APPEND(compiler->loader, GdlPlace, program->places, place_count, place);
    GDL_APPEND(compiler->loader, GdlInstruction, program->code, program->code_count, instruction);
}

static void emit_at(GdlTreeCompiler *compiler, GdlOpcode opcode, int32_t operand, GdlPlace place) {
    emit_instruction(compiler, (GdlInstruction){.opcode = (uint8_t)opcode, .operand = operand},
                     place);
}

// For what no value can make go wrong.
static void emit(GdlTreeCompiler *compiler, GdlOpcode opcode, int32_t operand) {
    emit_at(compiler, opcode, operand, (GdlPlace){0});
}

// Copies of a tree share its constants.
static int32_t constant_number(GdlLoader *loader, const GdlValue *literal) {
    GdlProgram *program = &loader->program;
    int32_t *number = gdl_table_find(loader, literal, "");
    if (number) return *number;
    number = GDL_NEW(loader, int32_t);
    *number = program->constant_count;
    gdl_table_add(loader, literal, "", number);
    GDL_APPEND(loader, const GdlValue *, program->constants, program->constant_count, literal);
    return *number;
}

static int compile_list(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                        const GdlExpression *receiver, GdlExpression *const *values, int count) {
    int room = receiver ? compile(compiler, bindings, receiver) : 1, below = receiver != NULL;
    for (int i = 0; i < count; i++)
        room = core_max(room, below + i + compile(compiler, bindings, values[i]));
    return room;
}

static int compile_chain(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                         const GdlChain *chain) {
    GdlProgram *program = &compiler->loader->program;
    int room = compile(compiler, bindings, chain->first);
    for (int i = 0; i < chain->step_count && !compiler->has_failed; i++) {
        GdlOperator operation = chain->steps[i].operation;
        bool is_logical = operation == GDL_OPERATOR_AND || operation == GDL_OPERATOR_OR;
        int jump = program->code_count;
        if (is_logical)
            emit(compiler, operation == GDL_OPERATOR_AND ? GDL_CODE_AND : GDL_CODE_OR, 0);
        room = core_max(room, 1 + compile(compiler, bindings, chain->steps[i].operand));
        if (is_logical && !compiler->has_failed) program->code[jump].operand = program->code_count;
        emit_at(compiler, is_logical ? GDL_CODE_TRUTH : GDL_CODE_OPERATE, (int32_t)operation,
                chain->steps[i].place);
    }
    return room;
}

static int compile_query(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                         const GdlCall *call) {
    int room =
        compile_list(compiler, bindings, call->receiver, call->arguments, call->argument_count);
    GdlInstruction query = {GDL_CODE_QUERY, (uint8_t)(call->argument_count + !!call->receiver),
                            (uint16_t)(call->builtin - gdl_builtins), 0};
    if (call->builtin->query == gdl_query_random) query.operand = compiler->random_count++;
    emit_instruction(compiler, query, call->name_place);
    gdl_note_reading(compiler, bindings, call);
    return room;
}

static int compile(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                   const GdlExpression *expression) {
    int room = 1;
    if (compiler->has_failed) return room;
    switch (expression->kind) {
    case GDL_EXPRESSION_LITERAL:
        emit(compiler, GDL_CODE_CONSTANT, constant_number(compiler->loader, &expression->literal));
        break;
    case GDL_EXPRESSION_SELF:
        emit(compiler, GDL_CODE_SELF, 0);
        break;
    case GDL_EXPRESSION_PLAYER:
        emit(compiler, GDL_CODE_PLAYER, 0);
        break;
    case GDL_EXPRESSION_LEVEL:
        emit(compiler, GDL_CODE_LEVEL, 0);
        break;
    case GDL_EXPRESSION_VARIABLE:
        while (bindings->variable != expression->variable) bindings = bindings->outer;
        emit_instruction(compiler, bindings->instruction, expression->place);
        return bindings->stack_size;
    case GDL_EXPRESSION_POSITION:
        room = compile_list(compiler, bindings, NULL, expression->axes, 3);
        emit_at(compiler, GDL_CODE_POSITION, 0, expression->place);
        break;
    case GDL_EXPRESSION_NEGATE:
    case GDL_EXPRESSION_NOT:
        room = compile(compiler, bindings, expression->operand);
        emit_at(compiler, expression->kind == GDL_EXPRESSION_NOT ? GDL_CODE_NOT : GDL_CODE_NEGATE,
                0, expression->place);
        break;
    case GDL_EXPRESSION_CHAIN:
        return compile_chain(compiler, bindings, &expression->chain);
    case GDL_EXPRESSION_CALL:
        return compile_query(compiler, bindings, &expression->call);
    }
    return room;
}

// Code that leaves the values on the stack, after the receiver's if there is one. Gives its
// address.
static int32_t compile_values(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                              const GdlExpression *receiver, GdlExpression *const *values,
                              int count) {
    GdlProgram *program = &compiler->loader->program;
    int32_t address = program->code_count;
    int room = compile_list(compiler, bindings, receiver, values, count);
    program->stack_size = core_max(program->stack_size, room);
    emit(compiler, GDL_CODE_RETURN, 0);
    return address;
}

// The argument is read under the caller's bindings.
static GdlBinding compile_argument(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                                   const GdlExpression *argument) {
    GdlProgram *program = &compiler->loader->program;
    int32_t address = program->code_count;
    GdlBinding binding = {.instruction = {.opcode = GDL_CODE_ARGUMENT, .operand = address},
                          .stack_size = compile(compiler, bindings, argument)};
    if (program->code_count == address + 1) binding.instruction = program->code[address];
    emit(compiler, GDL_CODE_RETURN, 0);
    return binding;
}

static const GdlBinding *bind(GdlTreeCompiler *compiler, GdlBinding binding,
                              const GdlVariable *variable, const GdlBinding *outer) {
    binding.variable = variable;
    binding.outer = outer;
    return memcpy(GDL_NEW(compiler->loader, GdlBinding), &binding, sizeof binding);
}

static const GdlBinding *bind_local(GdlTreeCompiler *compiler, const GdlVariable *variable,
                                    const GdlBinding *outer) {
    GdlInstruction read = {.opcode = GDL_CODE_LOCAL, .operand = compiler->local_count++};
    return bind(compiler, (GdlBinding){.instruction = read, .stack_size = 1}, variable, outer);
}

static void compile_link(GdlTreeCompiler *compiler, const GdlTree *tree, const Frame *frame) {
    const GdlDefinition *target = tree->link.target;
    Frame inner = {NULL, tree->child_count ? tree->children[0] : NULL, frame};
    for (int i = 0; i < tree->argument_count; i++)
        inner.bindings =
            bind(compiler, compile_argument(compiler, frame->bindings, tree->arguments[i]),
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
        node.code = compile_values(compiler, frame->bindings, call->receiver, call->arguments,
                                   call->argument_count);
    } else if (node.kind != GDL_TREE_LINK && tree->expression) {
        node.code = compile_values(compiler, frame->bindings, NULL, &tree->expression, 1);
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
    if (compiler->depth == GDL_MAX_DEPTH) fail(compiler, "levels of nesting", GDL_MAX_DEPTH);
    if (compiler->node_count == GDL_MAX_TREE_NODES) fail(compiler, "nodes", GDL_MAX_TREE_NODES);
    if (!has_room(compiler)) return;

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

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = core_mix64(hash + (unsigned char)*text);
    return hash;
}

static uint64_t hash_shape(const GdlRoutine *routine) {
    uint64_t hash = (uint64_t)routine->local_count;
    for (int i = 0; i < routine->node_count; i++) {
        const GdlNode *node = &routine->nodes[i];
        hash = core_mix64(hash + ((uint64_t)node->size << 8 | node->kind));
        if (node->builtin) hash = hash_text(hash, node->builtin->name);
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
                     .salt = hash_text(definition->kind, definition->name)};
    routine->shape = hash_shape(routine);
    definition->routine = routine;
}

void gdl_compile_trees(GdlLoader *loader) {
    GdlTreeCompiler compiler = {.loader = loader};
    gdl_add_reading(loader, (GdlReading){.start = GDL_USE_BUTTON});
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
