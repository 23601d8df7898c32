// Expressions as stack code. Each function gives the room on the stack that its code needs.
#include "gdl/behavior/builtins.h"
#include "gdl/compile/compiler.h"

static int compile(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                   const GdlExpression *expression);

static void emit_instruction(GdlTreeCompiler *compiler, GdlInstruction instruction,
                             GdlPlace place) {
    GdlProgram *program = &compiler->loader->program;
    if (!gdl_compiler_has_room(compiler)) return;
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
