#include "gdl/compile/expressions.h"

#include "gdl/behavior/pure.h"
#include "gdl/compile/terms.h"

void gdl_fail_past_limit(GdlTreeCompiler *compiler, const char *what, int limit) {
    const GdlDefinition *definition = compiler->definition;
    if (!compiler->has_failed)
        gdl_error(compiler->loader, definition->place,
                  "with each Link and Decorator written out, '%s' is past the limit of %d %s",
                  definition->name, limit, what);
    compiler->has_failed = true;
}

bool gdl_has_room(GdlTreeCompiler *compiler) {
    if (compiler->size < GDL_MAX_PROGRAM_SIZE)
        compiler->size++;
    else
        gdl_fail_past_limit(compiler, "nodes and operations in a game", GDL_MAX_PROGRAM_SIZE);
    return !compiler->has_failed;
}

// Each function for an expression gives the room on the stack that its code needs.
static int compile(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                   const GdlExpression *expression);

static void emit_instruction(GdlTreeCompiler *compiler, GdlInstruction instruction,
                             GdlPlace place) {
    GdlProgram *program = &compiler->loader->program;
    if (!gdl_has_room(compiler)) return;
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

// Code that is given a value for each of the variables, and leaves the expression's.
static int compile_body(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                        const GdlVariable *const *variables, int count,
                        const GdlExpression *expression) {
    GdlProgram *program = &compiler->loader->program;
    emit_instruction(compiler,
                     (GdlInstruction){GDL_CODE_BIND, (uint8_t)count, 0, program->variable_count},
                     (GdlPlace){0});
    for (int i = 0; i < count; i++) {
        GdlInstruction read = {.opcode = GDL_CODE_VARIABLE, .operand = program->variable_count++};
        bindings = gdl_bind(compiler, (GdlBinding){.instruction = read, .stack_size = 1},
                            variables[i], bindings);
    }
    const int room = core_max(count, compile(compiler, bindings, expression));
    emit(compiler, GDL_CODE_RETURN, 0);
    return room;
}

// Where the call binds a name, the last is left as the address of its code.
static int compile_arguments(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                             const GdlCall *call) {
    GdlProgram *program = &compiler->loader->program;
    const int count = call->argument_count - !!call->variable;
    const int room = compile_list(compiler, bindings, call->receiver, call->arguments, count);
    if (!call->variable) return room;
    const int jump = program->code_count;
    emit(compiler, GDL_CODE_BODY, 0);
    const int above = compile_body(compiler, bindings, &call->variable, 1, call->arguments[count]);
    if (!compiler->has_failed) program->code[jump].operand = program->code_count;
    return core_max(room, !!call->receiver + call->argument_count + above);
}

static int compile_function_call(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                                 const GdlCall *call) {
    const GdlFunction *function = call->function.target->function;
    const int room = compile_arguments(compiler, bindings, call);
    emit_instruction(compiler,
                     (GdlInstruction){GDL_CODE_CALL, (uint8_t)call->argument_count,
                                      (uint16_t)compiler->random_count++, function->code},
                     call->name_place);
    gdl_note_reading(compiler, bindings, call);
    return core_max(room, function->stack_size);
}

static int compile_query(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                         const GdlCall *call) {
    if (!call->builtin) return compile_function_call(compiler, bindings, call);
    int room = compile_arguments(compiler, bindings, call);
    GdlInstruction query = {GDL_CODE_QUERY, (uint8_t)(call->argument_count + !!call->receiver),
                            (uint16_t)(call->builtin - gdl_builtins), 0};
    if (call->builtin->query == gdl_query_random) query.operand = compiler->random_count++;
    emit_instruction(compiler, query, call->name_place);
    gdl_note_reading(compiler, bindings, call);
    if (gdl_reads_definitions(call->builtin) || call->builtin->query == gdl_query_title_of)
        gdl_list_terms(compiler->loader);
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
        bindings = gdl_binding_of(bindings, expression->variable);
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

int32_t gdl_compile_values(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                           const GdlExpression *receiver, GdlExpression *const *values, int count) {
    GdlProgram *program = &compiler->loader->program;
    int32_t address = program->code_count;
    int room = compile_list(compiler, bindings, receiver, values, count);
    program->stack_size = core_max(program->stack_size, room);
    emit(compiler, GDL_CODE_RETURN, 0);
    return address;
}

GdlBinding gdl_compile_argument(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                                const GdlExpression *argument) {
    GdlProgram *program = &compiler->loader->program;
    int32_t address = program->code_count;
    GdlBinding binding = {.instruction = {.opcode = GDL_CODE_ARGUMENT, .operand = address},
                          .stack_size = compile(compiler, bindings, argument)};
    if (program->code_count == address + 1) binding.instruction = program->code[address];
    emit(compiler, GDL_CODE_RETURN, 0);
    return binding;
}

const GdlBinding *gdl_bind(GdlTreeCompiler *compiler, GdlBinding binding,
                           const GdlVariable *variable, const GdlBinding *outer) {
    binding.variable = variable;
    binding.outer = outer;
    return memcpy(GDL_NEW(compiler->loader, GdlBinding), &binding, sizeof binding);
}

uint64_t gdl_hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) hash = core_mix64(hash + (unsigned char)*text);
    return hash;
}

// After those that it calls. The checker has bounded the depth.
static void compile_function(GdlTreeCompiler *compiler, const GdlEntry *entry) {
    const GdlDefinition *definition = &entry->definition;
    GdlFunction *function = definition->function;
    if (function->stack_size > 0) return;
    for (int i = 0; i < entry->use_count; i++)
        if (entry->uses[i].entry) compile_function(compiler, entry->uses[i].entry);
    compiler->definition = definition;
    compiler->random_count = 0;
    function->code = compiler->loader->program.code_count;
    function->stack_size = compile_body(compiler, NULL, definition->parameters,
                                        definition->parameter_count, function->body);
}

void gdl_compile_functions(GdlTreeCompiler *compiler) {
    const GdlLoader *loader = compiler->loader;
    for (int i = 0; i < loader->entry_count; i++)
        if (loader->entries[i]->definition.kind == GDL_KIND_FUNCTION)
            compile_function(compiler, loader->entries[i]);
}

const GdlFormula *gdl_compile_formula(GdlLoader *loader, const GdlExpression *expression,
                                      const GdlVariable *const *variables, int count) {
    GdlProgram *program = &loader->program;
    const GdlDefinition blamed = {.name = "this expression", .place = expression->place};
    GdlTreeCompiler compiler = {loader, program->code_count, loader->error_count > 0,
                                .definition = &blamed};
    GdlTree *syntax = GDL_NEW(loader, GdlTree);
    *syntax = (GdlTree){.kind = GDL_TREE_CONDITION, .place = expression->place};
    GdlFormula *formula = GDL_NEW(loader, GdlFormula);
    *formula = (GdlFormula){{syntax->kind, 1, program->code_count, count, .syntax = syntax},
                            core_mix64((uint64_t)program->code_count)};
    const int room = compile_body(&compiler, NULL, variables, count, expression);
    program->stack_size = core_max(program->stack_size, room);
    return formula;
}
