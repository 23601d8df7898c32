// Runs the stack code of expressions.
#include "gdl/behavior/machine.h"

static bool refuse_arguments(GdlMachine *machine, const GdlBuiltin *builtin,
                             const GdlDatum *arguments, const GdlPlace *place) {
    gdl_check_argument_types(machine, *place, builtin, arguments, machine->argument_count);
    return false;
}

bool gdl_prepare_arguments(GdlMachine *machine, const GdlBuiltin *builtin, GdlDatum *arguments,
                           int count, const GdlPlace *place) {
    GdlDatum *rest = arguments;
    machine->argument_count = count;
    if (builtin->receiver) {
        if (!(rest++->type & builtin->receiver))
            return refuse_arguments(machine, builtin, arguments, place);
        count--;
    }
    for (int i = 0; i < count; i++) {
        const GdlParameter *parameter = gdl_builtin_parameter(builtin, i);
        if (!(rest[i].type & parameter->types))
            return refuse_arguments(machine, builtin, arguments, place);
        if (rest[i].type == GDL_TYPE_STRING &&
            !(rest[i].string->block.namings >> parameter->naming & 1))
            gdl_check_name(machine, *place, parameter->naming, rest[i].string);
    }
    for (int i = count; i < GDL_MAX_PARAMETERS && builtin->parameters[i].name; i++)
        rest[i] = gdl_none();
    return true;
}

static GdlDatum query(GdlMachine *machine, GdlInstruction call, GdlDatum *arguments,
                      const GdlPlace *place) {
    if (machine->is_stopped || !gdl_prepare_arguments(machine, &machine->builtins[call.builtin],
                                                      arguments, call.count, place))
        return gdl_none();
    machine->random_site = call.operand;
    machine->query_place = place;
    GdlDatum answer = machine->calls[call.builtin].query(machine, arguments);
    if (!(answer.type & (GDL_TYPE_OBJECT | GDL_TYPE_COLLECTION))) return answer;
    return gdl_machine_admits(machine, &answer) ? gdl_machine_living(machine, &answer) : gdl_none();
}

static GdlDatum make_position(GdlMachine *machine, const GdlDatum *axes, const GdlPlace *place) {
    for (int axis = 0; axis < 3; axis++) {
        if (axes[axis].type & GDL_TYPE_NUMBER) continue;
        gdl_check_type(machine, *place, "a coordinate", &axes[axis], GDL_TYPE_NUMBER);
        return gdl_none();
    }
    return gdl_position(core_vec3(gdl_number(axes), gdl_number(axes + 1), gdl_number(axes + 2)));
}

static GdlDatum negate(GdlMachine *machine, const GdlDatum *operand, const GdlPlace *place) {
    const GdlTypes negatable = GDL_TYPE_NUMBER | GDL_TYPE_POSITION;
    if (!(operand->type & negatable))
        gdl_check_type(machine, *place, "what follows '-'", operand, negatable);
    GdlDatum zero =
        operand->type == GDL_TYPE_POSITION ? gdl_position(core_vec3(0, 0, 0)) : gdl_int(0);
    return gdl_operate(machine, GDL_OPERATOR_SUBTRACT, &zero, operand);
}

static GdlDatum operate(GdlMachine *machine, GdlOperator operation, const GdlDatum *operands,
                        const GdlPlace *place) {
    if ((operands[0].type | operands[1].type) & ~(GdlTypes)GDL_TYPE_NUMBER &&
        operation >= GDL_OPERATOR_LESS)
        gdl_check_operands(machine, *place, operation, &operands[0], &operands[1]);
    return gdl_operate(machine, operation, &operands[0], &operands[1]);
}

// The code takes its values from `stack` up, and leaves its answer there.
static void call(GdlMachine *machine, int32_t address, GdlDatum *stack, uint64_t turn) {
    if (machine->is_stopped) {
        *stack = gdl_none();
        return;
    }
    const uint64_t occasion = machine->occasion;
    machine->occasion = core_mix64(occasion + (turn + 1) * 0x9e3779b97f4a7c15U);
    gdl_evaluate(machine, address, stack);
    machine->occasion = occasion;
}

// Of the instruction before this address.
static const GdlPlace *place_before(const GdlMachine *machine, int32_t address) {
    return &machine->program->places[address - 1];
}

void gdl_evaluate(GdlMachine *machine, int32_t address, GdlDatum *stack) {
    const GdlInstruction *code = machine->program->code;
    GdlDatum *end = stack; // Just above the top value.
    for (int64_t steps = 1;; steps++) {
        GdlInstruction instruction = code[address++];
        switch ((GdlOpcode)instruction.opcode) {
        case GDL_CODE_CONSTANT:
            *end++ = machine->constants[instruction.operand];
            break;
        case GDL_CODE_SELF:
            *end++ = gdl_machine_living(machine, &machine->self);
            break;
        case GDL_CODE_PLAYER:
            *end++ = machine->player;
            break;
        case GDL_CODE_LEVEL:
            *end++ = (GdlDatum){.type = GDL_TYPE_LEVEL};
            break;
        case GDL_CODE_LOCAL:
            *end++ = gdl_machine_living(machine, &machine->mind->locals[instruction.operand]);
            break;
        case GDL_CODE_ARGUMENT:
            *end = gdl_none();
            if (!machine->is_stopped) gdl_evaluate(machine, instruction.operand, end);
            end++;
            break;
        case GDL_CODE_POSITION:
            end -= 2;
            end[-1] = make_position(machine, end - 1, place_before(machine, address));
            break;
        case GDL_CODE_NEGATE:
            end[-1] = negate(machine, end - 1, place_before(machine, address));
            break;
        case GDL_CODE_NOT:
        case GDL_CODE_TRUTH:
            end[-1] = gdl_bool(gdl_is_true(end - 1) == (instruction.opcode == GDL_CODE_TRUTH));
            break;
        case GDL_CODE_OPERATE:
            end--;
            end[-1] = operate(machine, (GdlOperator)instruction.operand, end - 1,
                              place_before(machine, address));
            break;
        case GDL_CODE_AND:
        case GDL_CODE_OR:
            if (gdl_is_true(end - 1) == (instruction.opcode == GDL_CODE_OR))
                address = instruction.operand;
            else
                end--;
            break;
        case GDL_CODE_QUERY:
            end -= instruction.count;
            *end = query(machine, instruction, end, place_before(machine, address));
            end++;
            break;
        case GDL_CODE_VARIABLE:
            *end++ = machine->variables[instruction.operand];
            break;
        case GDL_CODE_BIND:
            for (int i = 0; i < instruction.count; i++)
                machine->variables[instruction.operand + i] = gdl_machine_living(machine, &end[i]);
            break;
        case GDL_CODE_CALL:
            end -= instruction.count;
            call(machine, instruction.operand, end++, instruction.builtin);
            break;
        case GDL_CODE_BODY:
            *end++ = gdl_int(address);
            address = instruction.operand;
            break;
        case GDL_CODE_RETURN:
            gdl_machine_spend(machine, steps);
            return;
        }
    }
}

GdlDatum gdl_evaluate_formula(GdlMachine *machine, const GdlFormula *formula,
                              const GdlDatum *values) {
    machine->node = &formula->node;
    machine->salt = formula->salt;
    for (int i = 0; i < formula->node.argument_count; i++) machine->stack[i] = values[i];
    call(machine, formula->node.code, machine->stack, 0);
    return machine->is_stopped ? gdl_none() : *machine->stack;
}

GdlDatum gdl_apply(GdlMachine *machine, const GdlDatum *last_argument, const GdlDatum *value,
                   int32_t turn) {
    const GdlPlace *place = machine->query_place;
    GdlDatum *above = machine->stack + (last_argument - machine->stack) + 1;
    *above = *value;
    call(machine, (int32_t)last_argument->integer, above, (uint64_t)turn);
    machine->query_place = place;
    return *above;
}
