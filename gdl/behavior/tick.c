// Ticks and halts the nodes of a tree.
#include "gdl/behavior/machine.h"
#include "gdl/behavior/maps.h"

static GdlResults tick(GdlMachine *machine, const GdlNode *node);

static size_t number_of(const GdlMachine *machine, const GdlNode *node) {
    return (size_t)(node - machine->mind->routine->nodes);
}

static int64_t *counter_of(const GdlMachine *machine, const GdlNode *node) {
    return &machine->mind->counters[number_of(machine, node)];
}

static bool is_running(const GdlMachine *machine, const GdlNode *node) {
    return machine->mind->results[number_of(machine, node)] == GDL_RUNNING;
}

static void forget_locals(const GdlMachine *machine, const GdlNode *node) {
    GdlDatum *locals = machine->mind->locals;
    if (node->kind == GDL_TREE_FOR_EACH) locals[node->local + 1] = gdl_none();
    if (node->kind == GDL_TREE_FOR_EACH || node->kind == GDL_TREE_LET)
        locals[node->local] = gdl_none();
}

// A node that is not running is left alone, so a Cooldown outlasts the end of its parent.
static void forget(GdlMachine *machine, const GdlNode *root) {
    for (const GdlNode *node = root; node < root + root->size; node++) {
        if (machine->is_tracing && is_running(machine, node))
            machine->host.trace(machine->host.context, node, 0);
        forget_locals(machine, node);
        *counter_of(machine, node) = 0;
        machine->mind->results[number_of(machine, node)] = 0;
    }
}

static void halt(GdlMachine *machine, const GdlNode *root) {
    if (is_running(machine, root) && gdl_machine_spend(machine, root->size / 4))
        forget(machine, root);
}

// A Link is not a parent: it stands for the tree that it names.
static void reset_once_children(const GdlMachine *machine, const GdlNode *node) {
    for (const GdlNode *child = node + 1; child < node + node->size; child += child->size) {
        if (child->kind == GDL_TREE_LINK && child->has_once) reset_once_children(machine, child);
        if (child->builtin && child->builtin->tick == gdl_tick_once)
            *counter_of(machine, child) = 0;
    }
}

static const GdlDatum *evaluate(GdlMachine *machine, const GdlNode *node) {
    gdl_evaluate(machine, node->code, machine->stack);
    return machine->stack;
}

// A Sequence goes on after Success, and a Selector after Failure.
static GdlResults tick_list(GdlMachine *machine, const GdlNode *node, GdlResults goes_on) {
    int64_t *resume = counter_of(machine, node);
    GdlResults result = goes_on;
    for (int64_t child = *resume ? *resume : 1; child < node->size; child += node[child].size) {
        result = tick(machine, node + child);
        *resume = result == GDL_RUNNING ? child : 0;
        if (result != goes_on) break;
    }
    return result;
}

static GdlResults tick_parallel(GdlMachine *machine, const GdlNode *node) {
    const GdlNode *end = node + node->size;
    GdlResults decision = node->successes == 0 ? GDL_SUCCESS : GDL_RUNNING;
    int successes = 0, failures = 0;
    for (const GdlNode *child = node + 1; child < end; child += child->size) {
        GdlResults result = tick(machine, child);
        if (decision != GDL_RUNNING) continue;
        if (result == GDL_SUCCESS && ++successes == node->successes) decision = GDL_SUCCESS;
        if (result == GDL_FAILURE && ++failures == node->failures) decision = GDL_FAILURE;
    }
    for (const GdlNode *child = node + 1; decision != GDL_RUNNING && child < end;
         child += child->size)
        halt(machine, child);
    return decision;
}

static GdlResults tick_let(GdlMachine *machine, const GdlNode *node) {
    const GdlNode *action = node->code < 0 ? node + 1 : NULL, *child = node + 1 + !!action;
    GdlDatum *value = &machine->mind->locals[node->local];
    if (!action && !is_running(machine, node)) *value = *evaluate(machine, node);
    if (action && !is_running(machine, child)) {
        machine->result = gdl_none();
        const GdlResults done = tick(machine, action);
        if (done != GDL_SUCCESS) return done;
        *value = machine->result;
    }
    GdlResults result = tick(machine, child);
    if (result != GDL_RUNNING) forget_locals(machine, node);
    return result;
}

static GdlResults tick_for_each(GdlMachine *machine, const GdlNode *node) {
    GdlDatum *member = &machine->mind->locals[node->local], *list = member + 1;
    int64_t *index = counter_of(machine, node);
    if (!is_running(machine, node)) *list = *evaluate(machine, node);
    if (list->type == GDL_TYPE_MAP) *list = gdl_map_keys(machine, *list);
    gdl_check_type(machine, node->syntax->expression->place, "the list of a ForEach", list,
                   GDL_TYPE_COLLECTION);
    GdlResults result = list->type == GDL_TYPE_LIST ? GDL_SUCCESS : GDL_FAILURE;
    const uint64_t occasion = machine->occasion;
    for (; result == GDL_SUCCESS && *index < list->list->count; ++*index) {
        *member = list->list->at[*index];
        machine->occasion = core_mix64(occasion + (uint64_t)*index + 1);
        GdlResults child = tick(machine, node + 1);
        machine->occasion = occasion;
        if (child == GDL_RUNNING) return GDL_RUNNING;
    }
    *index = 0;
    forget_locals(machine, node);
    return result;
}

static GdlResults tick_call(GdlMachine *machine, const GdlNode *node) {
    const GdlBuiltin *builtin = node->builtin;
    if (builtin->tick) return builtin->tick(machine, node);
    if (builtin->role == GDL_ROLE_DECORATOR) {
        GdlResults child = tick(machine, node + 1);
        if (child == GDL_RUNNING) return GDL_RUNNING;
        return child == GDL_SUCCESS ? builtin->on_success : builtin->on_failure;
    }
    evaluate(machine, node);
    if (machine->is_stopped || !gdl_prepare_arguments(machine, builtin, machine->stack,
                                                      node->argument_count, gdl_call_place(node)))
        return GDL_FAILURE;
    return machine->calls[builtin - machine->builtins].action(machine, machine->stack);
}

static GdlResults tick_by_kind(GdlMachine *machine, const GdlNode *node) {
    switch (node->kind) {
    case GDL_TREE_SEQUENCE:
        return tick_list(machine, node, GDL_SUCCESS);
    case GDL_TREE_SELECTOR:
        return tick_list(machine, node, GDL_FAILURE);
    case GDL_TREE_PARALLEL:
        return tick_parallel(machine, node);
    case GDL_TREE_CONDITION:
        return gdl_succeeds_if(gdl_is_true(evaluate(machine, node)));
    case GDL_TREE_LET:
        return tick_let(machine, node);
    case GDL_TREE_FOR_EACH:
        return tick_for_each(machine, node);
    case GDL_TREE_LINK:
        return tick(machine, node + 1);
    default:
        return tick_call(machine, node);
    }
}

// A stopped machine answers Running, so that the stop itself ends no tree.
static GdlResults tick(GdlMachine *machine, const GdlNode *node) {
    machine->node = node;
    if (!gdl_machine_spend(machine, 1)) return GDL_RUNNING;
    GdlResults result = tick_by_kind(machine, node);
    if (machine->is_stopped) return GDL_RUNNING;
    machine->mind->results[number_of(machine, node)] = (uint8_t)result;
    if (node->has_once && result != GDL_RUNNING && node->kind != GDL_TREE_LINK)
        reset_once_children(machine, node);
    if (machine->is_tracing) machine->host.trace(machine->host.context, node, result);
    return result;
}

GdlResults gdl_machine_tick(GdlMachine *machine, GdlMind *mind) {
    if (machine->is_stopped) return GDL_RUNNING;
    machine->mind = mind;
    machine->salt = mind->routine->salt;
    const GdlResults result = tick(machine, mind->routine->nodes);
    // A game that goes on from its save would otherwise be back in the loop that stopped it.
    if (machine->is_stopped) forget(machine, mind->routine->nodes);
    return result;
}

void gdl_machine_halt(GdlMachine *machine, GdlMind *mind) {
    machine->mind = mind;
    halt(machine, mind->routine->nodes);
}

// Sets the node's counter to the tick at which its seconds will have passed. False for None.
static bool set_alarm(GdlMachine *machine, const GdlNode *node) {
    machine->node = node;
    const GdlDatum *seconds = evaluate(machine, node);
    if (!gdl_prepare_arguments(machine, node->builtin, machine->stack, 1, gdl_call_place(node)))
        return false;
    *counter_of(machine, node) = machine->tick + gdl_seconds_to_ticks(gdl_number(seconds));
    return true;
}

static bool is_alarm_due(const GdlMachine *machine, const GdlNode *node) {
    return machine->tick >= *counter_of(machine, node);
}

GdlResults gdl_tick_wait(GdlMachine *machine, const GdlNode *node) {
    if (!is_running(machine, node) && !set_alarm(machine, node)) return GDL_FAILURE;
    return is_alarm_due(machine, node) ? GDL_SUCCESS : GDL_RUNNING;
}

GdlResults gdl_tick_while(GdlMachine *machine, const GdlNode *node) {
    if (gdl_is_true(evaluate(machine, node))) return tick(machine, node + 1);
    halt(machine, node + 1);
    return GDL_FAILURE;
}

GdlResults gdl_tick_timeout(GdlMachine *machine, const GdlNode *node) {
    if (!is_running(machine, node) && !set_alarm(machine, node)) return GDL_FAILURE;
    GdlResults result = tick(machine, node + 1);
    if (result != GDL_RUNNING || !is_alarm_due(machine, node)) return result;
    halt(machine, node + 1);
    return GDL_FAILURE;
}

GdlResults gdl_tick_cooldown(GdlMachine *machine, const GdlNode *node) {
    if (!is_alarm_due(machine, node)) return GDL_FAILURE;
    GdlResults result = tick(machine, node + 1);
    if (result == GDL_SUCCESS) set_alarm(machine, node);
    return result;
}

GdlResults gdl_tick_once(GdlMachine *machine, const GdlNode *node) {
    int64_t *kept = counter_of(machine, node);
    if (*kept) return gdl_succeeds_if(*kept == GDL_SUCCESS);
    GdlResults result = tick(machine, node + 1);
    if (result != GDL_RUNNING) *kept = result;
    return result;
}
