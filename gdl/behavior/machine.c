#include "gdl/behavior/machine.h"

#include "core/base/c_locale.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTES_PER_STEP = 16 };

void gdl_machine_stop(GdlMachine *machine, const char *format, ...) {
    if (machine->is_stopped) return;
    machine->is_stopped = true;
    machine->stop_cause.status = VXK_BAD_GAME;
    if (machine->node) machine->stop_place = machine->node->syntax->place;
    va_list arguments;
    va_start(arguments, format);
    (void)core_vsnprintf(machine->stop_cause.message, sizeof machine->stop_cause.message, format,
                         arguments);
    va_end(arguments);
}

void gdl_machine_fail(GdlMachine *machine, const CoreError *cause) {
    if (machine->is_stopped) return;
    gdl_machine_stop(machine, "%s", cause->message);
    machine->stop_cause.status = cause->status;
}

void gdl_machine_stop_out_of_memory(GdlMachine *machine) {
    CoreError cause;
    core_fail_out_of_memory(&cause);
    gdl_machine_fail(machine, &cause);
}

void gdl_machine_stop_out_of_steps(GdlMachine *machine) {
    gdl_machine_stop(machine, "the budget of work for one tick ran out here; look for a runaway "
                              "loop, or for events that send each other");
}

static bool spend_on_bytes(GdlMachine *machine, size_t bytes) {
    if (bytes >= machine->greediest_bytes) {
        machine->greediest = machine->node;
        machine->greediest_bytes = bytes;
    }
    return gdl_machine_spend(machine, (int64_t)bytes / BYTES_PER_STEP);
}

GdlString *gdl_machine_string(GdlMachine *machine, const char *text, size_t length) {
    if (length > GDL_MAX_STRING_BYTES)
        gdl_machine_stop(machine, "a string that a script makes is at most %d bytes long",
                         GDL_MAX_STRING_BYTES);
    if (!spend_on_bytes(machine, sizeof(GdlString) + length)) return NULL;
    GdlString *string = gdl_heap_string(&machine->heap, text, length);
    if (!string) gdl_machine_stop_out_of_memory(machine);
    return string;
}

GdlMembers *gdl_machine_list(GdlMachine *machine, int64_t count) {
    if (count > GDL_MAX_LIST_LENGTH) {
        gdl_machine_stop(machine, "a list has at most %d members", GDL_MAX_LIST_LENGTH);
        return NULL;
    }
    if (!spend_on_bytes(machine, (size_t)(count + 1) * sizeof(GdlDatum))) return NULL;
    GdlMembers *list = gdl_heap_list(&machine->heap, (int32_t)count);
    if (!list) gdl_machine_stop_out_of_memory(machine);
    return list;
}

void gdl_machine_stop_too_large(GdlMachine *machine, const GdlMembers *members) {
    if (members->nesting > GDL_MAX_NESTING)
        gdl_machine_stop(machine, "lists and maps are nested at most %d deep", GDL_MAX_NESTING);
    else
        gdl_machine_stop(machine, "a list or a map holds at most %d values, with those inside it",
                         GDL_MAX_VALUE_SIZE);
}

int64_t gdl_seconds_to_ticks(double seconds) {
    const double slack =
        1e-6; // So that 0.05 seconds, which is a little more in binary, is 3 ticks.
    return (int64_t)core_clamp_real(ceil(seconds * GDL_TICKS_PER_SECOND - slack), 0, 0x1p53);
}

size_t gdl_mind_bytes(const GdlRoutine *routine) {
    return (size_t)routine->local_count * sizeof(GdlDatum) +
           (size_t)routine->node_count * (sizeof(int64_t) + 1);
}

bool gdl_mind_create(GdlMind *mind, const GdlRoutine *routine) {
    GdlDatum *locals = calloc(1, gdl_mind_bytes(routine));
    if (!locals) return false;
    int64_t *counters = (int64_t *)(locals + routine->local_count);
    *mind = (GdlMind){routine, locals, counters, (uint8_t *)(counters + routine->node_count)};
    for (int i = 0; i < routine->local_count; i++) locals[i] = gdl_none();
    return true;
}

void gdl_mind_free(GdlMind *mind) {
    free(mind->locals);
    *mind = (GdlMind){0};
}

static bool is_offset_of_child(const GdlNode *node, int64_t offset) {
    int32_t child = 1;
    while (child < offset && child < node->size) child += node[child].size;
    return offset == 0 || (child == offset && child < node->size);
}

bool gdl_mind_is_sound(const GdlMind *mind) {
    for (int i = 0; i < mind->routine->node_count; i++) {
        const GdlNode *node = &mind->routine->nodes[i];
        uint8_t result = mind->results[i];
        bool is_list = node->kind == GDL_TREE_SEQUENCE || node->kind == GDL_TREE_SELECTOR;
        if (result > GDL_RUNNING || (result & (result - 1)) || mind->counters[i] < 0 ||
            (is_list && !is_offset_of_child(node, mind->counters[i])))
            return false;
    }
    return true;
}
