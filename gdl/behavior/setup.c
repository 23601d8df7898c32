// Makes a machine, with a body for each row of the table of built-ins.
#include "gdl/behavior/machine.h"

#include <assert.h>
#include <stdlib.h>

static GdlDatum missing_query(GdlMachine *machine, const GdlDatum *arguments) {
    (void)arguments;
    gdl_machine_stop(machine, "this built-in is not available here");
    return gdl_none();
}

static GdlResults missing_action(GdlMachine *machine, const GdlDatum *arguments) {
    missing_query(machine, arguments);
    return GDL_FAILURE;
}

static bool bind_calls(GdlMachine *machine) {
    size_t count = 0;
    while (gdl_builtins[count].name) count++;
    machine->calls = calloc(count + 1, sizeof *machine->calls);
    if (!machine->calls) return false;
    for (size_t i = 0; i < count; i++) {
        GdlQuery *own = gdl_builtins[i].query;
        machine->calls[i] = (GdlHostCall){NULL, own ? own : missing_query, missing_action};
    }
    for (const GdlHostCall *const *list = machine->host.calls; *list; list++)
        for (const GdlHostCall *call = *list; call->name; call++) {
            const GdlBuiltin *builtin = gdl_builtin_find(call->name);
            assert(builtin && (builtin->role == GDL_ROLE_QUERY) == (call->query != NULL));
            machine->calls[builtin - gdl_builtins] = *call;
        }
    return true;
}

bool gdl_machine_create(GdlMachine *machine, const GdlProgram *program, GdlHost host) {
    *machine = (GdlMachine){program, gdl_builtins, host, .self = gdl_none(), .player = gdl_none()};
    // The spare room is for arguments that were left out.
    machine->stack = calloc((size_t)program->stack_size + GDL_MAX_PARAMETERS + 1, sizeof(GdlDatum));
    machine->constants = calloc((size_t)program->constant_count + 1, sizeof(GdlDatum));
    machine->variables = calloc((size_t)program->variable_count + 1, sizeof(GdlDatum));
    if (!machine->stack || !machine->constants || !machine->variables) return false;
    for (int i = 0; i < program->constant_count; i++)
        if (!gdl_heap_literal(&machine->heap, program->constants[i], &machine->constants[i]))
            return false;
    return gdl_glossary_create(&machine->glossary, &machine->heap, program) && bind_calls(machine);
}

void gdl_machine_free(GdlMachine *machine) {
    gdl_heap_free(&machine->heap);
    free(machine->stack);
    free(machine->constants);
    free(machine->variables);
    gdl_glossary_free(&machine->glossary);
    free(machine->calls);
}
