#include "gdl/compile/controls.h"

#include "core/base/spelling.h"
#include "gdl/behavior/builtins.h"
#include "gdl/compile/compiler.h"

void gdl_add_reading(GdlLoader *loader, GdlReading reading) {
    static const char scopes[2][GDL_ENDING_COUNT] = {{0}};
    GdlProgram *program = &loader->program;
    if (!gdl_table_add(loader, &scopes[reading.is_axis][reading.ending], reading.start, loader))
        GDL_APPEND(loader, GdlReading, program->readings, program->reading_count, reading);
}

const GdlBinding *gdl_binding_of(const GdlBinding *bindings, const GdlVariable *variable) {
    while (bindings->variable != variable) bindings = bindings->outer;
    return bindings;
}

// Through any parameters. NULL if it is worked out in play.
static const char *constant_text(const GdlProgram *program, const GdlBinding *bindings,
                                 const GdlExpression *expression) {
    const GdlValue *value =
        expression->kind == GDL_EXPRESSION_LITERAL ? &expression->literal : NULL;
    if (expression->kind == GDL_EXPRESSION_VARIABLE) {
        bindings = gdl_binding_of(bindings, expression->variable);
        if (bindings->instruction.opcode == GDL_CODE_CONSTANT)
            value = program->constants[bindings->instruction.operand];
    }
    return value && value->type == GDL_TYPE_STRING ? value->string : NULL;
}

// NULL unless the expression is a sum.
static const GdlExpression *last_term(const GdlExpression *expression) {
    if (expression->kind != GDL_EXPRESSION_CHAIN) return NULL;
    const GdlStep *last = &expression->chain.steps[expression->chain.step_count - 1];
    return last->operation == GDL_OPERATOR_ADD ? last->operand : NULL;
}

// Whether `x + 1` adds numbers or joins text, what it gives is written with a digit last.
static bool ends_in_digit(const GdlExpression *expression) {
    while (last_term(expression)) expression = last_term(expression);
    return !(expression->types & ~(GdlTypes)GDL_TYPE_NUMBER);
}

static bool is_function_parameter(const GdlDefinition *definition, const GdlExpression *name) {
    if (definition->kind != GDL_KIND_FUNCTION || name->kind != GDL_EXPRESSION_VARIABLE)
        return false;
    for (int i = 0; i < definition->parameter_count; i++)
        if (definition->parameters[i] == name->variable) return true;
    return false;
}

// A Function is compiled once, so a parameter that names a control is marked for its callers.
static const char *mark_of(bool is_axis) { return is_axis ? "axis" : "button"; }

static void note_name(GdlTreeCompiler *compiler, const GdlBinding *bindings,
                      const GdlExpression *name, bool is_axis) {
    if (is_function_parameter(compiler->definition, name)) {
        gdl_table_add(compiler->loader, name->variable, mark_of(is_axis), compiler->loader);
        return;
    }
    const GdlProgram *program = &compiler->loader->program;
    GdlReading reading = {constant_text(program, bindings, name), GDL_ENDS_THERE, is_axis};
    if (!reading.start) {
        const char *start =
            last_term(name) ? constant_text(program, bindings, name->chain.first) : NULL;
        reading.start = start ? start : "";
        reading.ending = ends_in_digit(name) ? GDL_ENDS_IN_DIGIT : GDL_ENDS_ANYHOW;
    }
    gdl_add_reading(compiler->loader, reading);
}

void gdl_note_reading(GdlTreeCompiler *compiler, const GdlBinding *bindings, const GdlCall *call) {
    if (compiler->has_failed) return;
    const GdlNaming naming =
        call->builtin ? call->builtin->parameters[0].naming : GDL_NAMES_ANYTHING;
    if (naming == GDL_NAMES_BUTTON || naming == GDL_NAMES_AXIS)
        note_name(compiler, bindings, call->arguments[0], naming == GDL_NAMES_AXIS);
    for (int i = 0; !call->builtin && i < call->argument_count; i++)
        for (int is_axis = 0; is_axis < 2; is_axis++)
            if (gdl_table_find(compiler->loader, call->function.target->parameters[i],
                               mark_of(is_axis)))
                note_name(compiler, bindings, call->arguments[i], is_axis);
}

GdlReadership gdl_control_readership(const GdlProgram *program, const char *name, bool is_axis) {
    size_t length = strlen(name);
    bool has_digit_last = length > 0 && name[length - 1] >= '0' && name[length - 1] <= '9';
    GdlReadership readership = GDL_UNREAD;
    for (int i = 0; i < program->reading_count; i++) {
        const GdlReading *reading = &program->readings[i];
        size_t known = strlen(reading->start);
        if (reading->is_axis != is_axis) continue;
        if (reading->ending == GDL_ENDS_THERE && core_spelling_is_same(name, reading->start))
            return GDL_READ;
        if (strncmp(name, reading->start, known) != 0) continue;
        if (reading->ending == GDL_ENDS_ANYHOW ||
            (reading->ending == GDL_ENDS_IN_DIGIT && has_digit_last))
            readership = GDL_PERHAPS_READ;
    }
    return readership;
}
