// Binds calls to built-ins and infers types. An attribute may hold anything, so a type is a set,
// and only what can never work is an error. What has an error may be of any type.
#include "core/base/suggest.h"
#include "gdl/behavior/pure.h"
#include "gdl/check/check.h"
#include "gdl/check/data.h"
#include "gdl/check/openings.h"
#include "gdl/check/presentation.h"
#include "gdl/syntax/operators.h"
#include "gdl/syntax/types.h"

static GdlTypes check_value(GdlLoader *loader, GdlExpression *expression) {
    gdl_check_expression(loader, expression, GDL_ROLE_QUERY);
    return expression->types;
}

static GdlTypes check_operand(GdlLoader *loader, GdlExpression *operand, GdlTypes wanted,
                              const char *what) {
    GdlTypes given = check_value(loader, operand);
    if (gdl_types_fit(given, wanted)) return given;
    gdl_error(loader, operand->place, "%s must be %s, not %s", what,
              gdl_describe_types(loader, wanted), gdl_describe_types(loader, given));
    return GDL_TYPE_ANY;
}

static GdlTypes check_negation(GdlLoader *loader, GdlExpression *operand) {
    const GdlTypes negatable = GDL_TYPE_NUMBER | GDL_TYPE_POSITION;
    GdlTypes types = check_operand(loader, operand, negatable, "what follows '-'");
    return types == GDL_TYPE_NONE ? types : types & negatable;
}

static void check_voxel_name(GdlLoader *loader, const GdlValue *string) {
    size_t length;
    CoreError error;
    CorePose pose = {0};
    if (!core_pose_parse(string->string, &length, &pose, &error))
        gdl_error(loader, string->place, "%s", error.message);
    GdlValue base = *string;
    base.string = gdl_copy_text(loader, string->string, length);
    if (base.string[0] == '#') {
        gdl_color_material(loader, &base);
    } else if (strcmp(base.string, GDL_AIR_NAME) != 0) {
        GdlEntry *entry = gdl_resolve(loader, &(GdlName){base.string, base.place, NULL},
                                      1U << GDL_KIND_VOXEL, GDL_AIR_NAME);
        if (!entry || entry->is_broken || core_pose_number(pose) == 0) return;
        gdl_check_voxel(loader, entry);
        gdl_check_pose(loader, entry->definition.voxel->material, pose, base.place);
    }
}

// A string that names something can be checked when it is written out.
static void check_named(GdlLoader *loader, const GdlValue *string, GdlNaming naming) {
    static const char *const outcomes[] = {"won", "lost", "tie", NULL};
    const unsigned spawned = 1U << GDL_KIND_NPC | 1U << GDL_KIND_ITEM;
    const char *player = gdl_kind_keywords[GDL_KIND_PLAYER];
    GdlName name = {string->string, string->place, NULL};
    if (naming == GDL_NAMES_OUTCOME) gdl_read_choice(loader, string, outcomes);
    if (naming == GDL_NAMES_DAMAGE_LOOK) gdl_read_choice(loader, string, gdl_damage_looks);
    if (naming == GDL_NAMES_EVENT) gdl_check_sent_event(loader, string);
    if (naming == GDL_NAMES_PART) gdl_check_part_name(loader, string);
    if (naming == GDL_NAMES_BUTTON || naming == GDL_NAMES_AXIS)
        gdl_check_control_name(loader, string, naming == GDL_NAMES_AXIS);
    if (naming == GDL_NAMES_SOUND) gdl_check_sound_name(loader, string);
    if (naming == GDL_NAMES_PAINT && name.text[0] == '#')
        gdl_read_color(loader, string, 0);
    else if (naming == GDL_NAMES_PAINT)
        gdl_resolve(loader, &name, 1U << GDL_KIND_VOXEL, NULL);
    if (naming == GDL_NAMES_COLOR) gdl_read_color(loader, string, 0);
    if (naming == GDL_NAMES_ITEM) gdl_resolve(loader, &name, 1U << GDL_KIND_ITEM, NULL);
    if (naming == GDL_NAMES_SCREEN) gdl_resolve(loader, &name, 1U << GDL_KIND_SCREEN, NULL);
    if (naming == GDL_NAMES_STACK)
        gdl_resolve(loader, &name, 1U << GDL_KIND_ITEM | 1U << GDL_KIND_VOXEL, NULL);
    if (naming == GDL_NAMES_LEVEL) gdl_resolve(loader, &name, 1U << GDL_KIND_LEVEL, NULL);
    if (naming == GDL_NAMES_SPAWNED_KIND) gdl_resolve(loader, &name, spawned, NULL);
    if (naming == GDL_NAMES_KIND && strcmp(name.text, player) != 0)
        gdl_resolve(loader, &name, spawned, player);
    if (naming == GDL_NAMES_VOXEL) check_voxel_name(loader, string);
}

static bool is_string(const GdlExpression *expression) {
    return expression->kind == GDL_EXPRESSION_LITERAL &&
           expression->literal.type == GDL_TYPE_STRING;
}

// The kind of a cell is its voxel.
static GdlNaming result_naming(const GdlLoader *loader, const GdlCall *call, const char *name) {
    GdlNaming naming = call->builtin->result_naming;
    GdlTypes receiver = call->receiver ? call->receiver->types : 0;
    if (naming != GDL_NAMES_KIND || !(receiver & GDL_TYPE_POSITION)) return naming;
    bool is_voxel = strcmp(name, GDL_AIR_NAME) == 0 ||
                    gdl_table_find(loader, gdl_kind_scope(GDL_KIND_VOXEL), name);
    return is_voxel || !(receiver & GDL_TYPE_OBJECT) ? GDL_NAMES_VOXEL : naming;
}

// As in Self.Kind() == "Sheep". A colour is left alone, since a test must not add to the palette.
static void check_compared(GdlLoader *loader, const GdlExpression *query,
                           const GdlExpression *name) {
    if (query->kind != GDL_EXPRESSION_CALL || !query->call.builtin || !is_string(name) ||
        name->literal.string[0] == '#')
        return;
    const GdlNaming naming = result_naming(loader, &query->call, name->literal.string);
    check_named(loader, &name->literal, naming);
    if (naming == GDL_NAMES_VOXEL && strchr(name->literal.string, ':'))
        gdl_warning(loader, name->place,
                    "%s gives a name with no pose, so it is never this; use Level.IsVoxel",
                    query->call.builtin->name);
}

static GdlTypes check_chain(GdlLoader *loader, const GdlChain *chain) {
    GdlTypes left = check_value(loader, chain->first);
    for (int i = 0; i < chain->step_count; i++) {
        const GdlStep *step = &chain->steps[i];
        GdlTypes right = check_value(loader, step->operand);
        GdlTypes result = gdl_result_types(step->operation, left, right);
        if (!result)
            gdl_error(loader, step->place, "'%s' does not work on %s and %s",
                      gdl_operators[step->operation].symbol, gdl_describe_types(loader, left),
                      gdl_describe_types(loader, right));
        if (i == 0 &&
            (step->operation == GDL_OPERATOR_EQUAL || step->operation == GDL_OPERATOR_NOT_EQUAL)) {
            check_compared(loader, chain->first, step->operand);
            check_compared(loader, step->operand, chain->first);
        }
        left = result ? result : GDL_TYPE_ANY;
    }
    return left;
}

static const char *signature(GdlLoader *loader, const GdlBuiltin *builtin) {
    char text[GDL_SIGNATURE_BYTES];
    gdl_builtin_signature(builtin, text);
    return gdl_copy_text(loader, text, strlen(text));
}

static const char *decimal_hint(GdlExpression *const *arguments, int count, int most) {
    for (int i = 0; count > most && i < count; i++)
        if (arguments[i] && arguments[i]->precedes_decimal_comma)
            return "; " CORE_TEXT_DECIMAL_ADVICE;
    return "";
}

static bool check_argument_count(GdlLoader *loader, const GdlCall *call) {
    const GdlParameter *parameters = call->builtin->parameters;
    int most = gdl_builtin_parameter_count(call->builtin), least = 0;
    for (int i = 0; i < most; i++) least += !parameters[i].is_optional;
    if (call->builtin->is_variadic) most = GDL_MAX_ARGUMENTS;
    if (call->argument_count >= least && call->argument_count <= most) return true;
    gdl_error(loader, call->name_place, "%s takes %s%d argument%s, not %d%s",
              signature(loader, call->builtin),
              least < most ? gdl_format(loader, "%d %s ", least, least + 1 < most ? "to" : "or")
                           : "",
              most, most == 1 ? "" : "s", call->argument_count,
              decimal_hint(call->arguments, call->argument_count, most));
    return false;
}

// False unless it is an attribute's name, written out.
static bool check_attribute_argument(GdlLoader *loader, GdlExpression *argument, GdlNaming naming) {
    bool is_read = naming == GDL_NAMES_READ_ATTRIBUTE;
    if (!is_string(argument) || !(is_read || naming == GDL_NAMES_WRITTEN_ATTRIBUTE)) return false;
    gdl_note_attribute(loader, argument->literal.string, argument->place,
                       is_read ? GDL_ATTRIBUTE_READ : GDL_ATTRIBUTE_WRITTEN);
    argument->types = GDL_TYPE_STRING;
    return true;
}

// As in Self.BecomeCells(Self.Attr("Voxel")).
static void note_if_voxel_attribute(GdlLoader *loader, const GdlExpression *argument,
                                    GdlNaming naming) {
    if ((naming != GDL_NAMES_VOXEL && naming != GDL_NAMES_PAINT) ||
        argument->kind != GDL_EXPRESSION_CALL)
        return;
    const GdlCall *call = &argument->call;
    if (call->builtin == gdl_builtin_find("Attr") && call->argument_count == 1 &&
        is_string(call->arguments[0]))
        gdl_note_voxel_attribute(loader, call->arguments[0]->literal.string);
}

static void check_list_length(GdlLoader *loader, const GdlValue *count) {
    if (count->type & GDL_TYPE_NUMBER && gdl_value_number(count) > GDL_MAX_LIST_LENGTH)
        gdl_error(loader, count->place, "a list has at most %d members", GDL_MAX_LIST_LENGTH);
}

// The row allows whatever would suit some receiver, or some place among the arguments.
static GdlTypes wanted_types(const GdlCall *call, int index) {
    GdlQuery *const query = call->builtin->query;
    const GdlTypes receiver = call->receiver ? call->receiver->types : 0;
    if (query == gdl_query_map && index % 2 == 0) return GDL_TYPE_KEY;
    if (query == gdl_query_contains && receiver == GDL_TYPE_STRING) return GDL_TYPE_STRING;
    if (index == 0 &&
        (query == gdl_query_at || (query == gdl_query_with && call->argument_count == 2)))
        return receiver == GDL_TYPE_LIST ? GDL_TYPE_NUMBER : GDL_TYPE_KEY;
    return gdl_builtin_parameter(call->builtin, index)->types;
}

static void check_pairing(GdlLoader *loader, const GdlCall *call) {
    if (call->argument_count % 2 == 0) return;
    if (call->builtin->query == gdl_query_map)
        gdl_error(loader, call->arguments[call->argument_count - 1]->place,
                  "this key has no value after it");
    if (call->builtin->query == gdl_query_with && call->receiver &&
        call->receiver->types == GDL_TYPE_MAP)
        gdl_error(loader, call->name_place, GDL_WITH_ADVICE);
}

static void check_arguments(GdlLoader *loader, const GdlCall *call) {
    const GdlBuiltin *builtin = call->builtin;
    bool is_count_right = builtin && check_argument_count(loader, call);
    for (int i = 0; i < call->argument_count; i++) {
        GdlExpression *argument = call->arguments[i];
        if (!is_count_right) {
            check_value(loader, argument);
            continue;
        }
        const GdlParameter *parameter = gdl_builtin_parameter(builtin, i);
        if (check_attribute_argument(loader, argument, parameter->naming)) continue;
        const char *what = builtin->query == gdl_query_map
                               ? "a map's key"
                               : gdl_format(loader, "'%s' of %s", parameter->name, builtin->name);
        check_operand(loader, argument, wanted_types(call, i), what);
        if (argument->kind == GDL_EXPRESSION_LITERAL)
            gdl_check_range(loader, &argument->literal, what, parameter->least, parameter->most);
        if (argument->kind == GDL_EXPRESSION_LITERAL && builtin->query == gdl_query_range)
            check_list_length(loader, &argument->literal);
        if (is_string(argument)) check_named(loader, &argument->literal, parameter->naming);
        note_if_voxel_attribute(loader, argument, parameter->naming);
    }
    if (!is_count_right) return;
    check_pairing(loader, call);
    gdl_check_opening(loader, call);
    gdl_check_presentation(loader, call);
    if (gdl_reads_definitions(builtin)) gdl_check_definition_names(loader, call);
}

// Of a tree or a Function. One with no body may have lost parameters too.
static void check_defined_arguments(GdlLoader *loader, const GdlName *name,
                                    GdlExpression *const *arguments, int count) {
    for (int i = 0; i < count; i++) gdl_check_expression(loader, arguments[i], GDL_ROLE_QUERY);
    const GdlDefinition *target = name->target;
    if (!target || target->parameter_count == count ||
        (target->kind == GDL_KIND_FUNCTION ? !target->function->body : !target->tree))
        return;
    const char *names = "";
    for (int i = 0; i < target->parameter_count; i++)
        names = gdl_format(loader, "%s%s%s", names, i ? ", " : "", target->parameters[i]->name);
    gdl_error(loader, name->place, "%s(%s) takes %d argument%s, not %d%s", target->name, names,
              target->parameter_count, target->parameter_count == 1 ? "" : "s", count,
              decimal_hint(arguments, count, target->parameter_count));
}

void gdl_check_link_arguments(GdlLoader *loader, const GdlTree *tree) {
    check_defined_arguments(loader, &tree->link, tree->arguments, tree->argument_count);
}

// One that is defined, but is not the call's target, closes a cycle.
static bool names_function(const GdlLoader *loader, const GdlCall *call) {
    return call->function.text &&
           gdl_table_find(loader, gdl_kind_scope(GDL_KIND_FUNCTION), call->name);
}

static GdlTypes check_function_call(GdlLoader *loader, const GdlCall *call) {
    check_defined_arguments(loader, &call->function, call->arguments, call->argument_count);
    const GdlExpression *body =
        call->function.target ? call->function.target->function->body : NULL;
    return body && body->types ? body->types : GDL_TYPE_ANY;
}

void gdl_check_function(GdlLoader *loader, const GdlEntry *entry) {
    const GdlDefinition *definition = &entry->definition;
    const GdlBuiltin *namesake = gdl_builtin_find(definition->name);
    if (namesake && namesake->query == gdl_query_let)
        gdl_error(loader, definition->place, "Let is built in, and a Function cannot replace it");
    loader->self_types = GDL_TYPE_OBJECT | GDL_TYPE_LEVEL | GDL_TYPE_POSITION;
    if (!entry->is_misshapen)
        gdl_check_expression(loader, definition->function->body, GDL_ROLE_QUERY);
}

static void report_unknown(GdlLoader *loader, const GdlCall *call, GdlRole role) {
    static const char *const roles[] = {"query", "action", "decorator"};
    bool may_be_defined = role != GDL_ROLE_ACTION && !call->receiver;
    if (gdl_has_too_many_errors(loader) || (may_be_defined && loader->is_cut_short)) return;
    CoreSuggestion suggestion = {.typed = call->name};
    if (may_be_defined)
        gdl_offer_names(loader, &suggestion,
                        1U << (role == GDL_ROLE_QUERY ? GDL_KIND_FUNCTION : GDL_KIND_DECORATOR));
    const char *in_group = NULL; // As "Input.Button" is for "Button".
    for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++) {
        if (builtin->role != role) continue;
        core_suggestion_offer(&suggestion, builtin->name);
        const char *dot = strchr(builtin->name, '.');
        if (dot && core_text_equal_any_case(call->name, strlen(call->name), dot + 1))
            in_group = builtin->name;
    }
    if (role == GDL_ROLE_ACTION && !call->receiver &&
        gdl_table_find(loader, gdl_kind_scope(GDL_KIND_TREE), call->name)) {
        gdl_error(loader, call->name_place,
                  "%s is a BehaviorTree; write 'Link' in place of 'Action'", call->name);
        return;
    }
    if (gdl_table_find(loader, gdl_kind_scope(GDL_KIND_FUNCTION), call->name)) {
        gdl_error(loader, call->name_place, "%s is a Function, which %s", call->name,
                  role == GDL_ROLE_QUERY ? "stands alone, with no '.' before it"
                                         : "only gives a value; test it with Condition(...)");
        return;
    }
    gdl_error(loader, call->name_place, "no %s is named '%s'%s", roles[role], call->name,
              in_group ? gdl_did_you_mean(loader, in_group) : gdl_suggest(loader, &suggestion));
}

static void report_wrong_role(GdlLoader *loader, const GdlCall *call, const GdlBuiltin *builtin) {
    static const char *const complaints[] = {
        [GDL_ROLE_QUERY] = "is a query, which only gives a value; test it with Condition(...)",
        [GDL_ROLE_ACTION] = ("is an action, and belongs after 'Action': conditions and other "
                             "expressions have no side effects"),
        [GDL_ROLE_DECORATOR] = "is a decorator, and belongs in Decorator(...)",
    };
    gdl_error(loader, call->name_place, "%s %s", builtin->name, complaints[builtin->role]);
}

static void check_receiver(GdlLoader *loader, const GdlCall *call, const GdlBuiltin *builtin) {
    if (!call->receiver == !builtin->receiver &&
        (!call->receiver || gdl_types_fit(call->receiver->types, builtin->receiver)))
        return;
    if (!builtin->receiver) {
        gdl_error(loader, call->name_place, "%s stands alone, with no '.' before it",
                  builtin->name);
        return;
    }
    gdl_error(loader, call->name_place, "%s is called on %s, as in %s%s", builtin->name,
              gdl_describe_types(loader, builtin->receiver), signature(loader, builtin),
              call->receiver ? gdl_format(loader, ", not on %s",
                                          gdl_describe_types(loader, call->receiver->types))
                             : "");
}

// A copy of a list is a list, and that of a map is a map.
static GdlTypes result_types(const GdlCall *call) {
    const GdlTypes result = call->builtin->result;
    const GdlTypes copied = call->receiver ? call->receiver->types & GDL_TYPE_COLLECTION : 0;
    return result == GDL_TYPE_COLLECTION && copied ? copied : result;
}

static GdlTypes check_call(GdlLoader *loader, GdlCall *call, GdlRole role) {
    if (role == GDL_ROLE_QUERY && names_function(loader, call))
        return check_function_call(loader, call);
    if (call->receiver) check_value(loader, call->receiver);
    const GdlBuiltin *builtin = gdl_builtin_find(call->name);
    if (!builtin) {
        report_unknown(loader, call, role);
    } else if (builtin->role != role) {
        report_wrong_role(loader, call, builtin);
    } else {
        check_receiver(loader, call, builtin);
        call->builtin = builtin;
    }
    check_arguments(loader, call);
    return call->builtin ? result_types(call) : GDL_TYPE_ANY;
}

static GdlTypes infer(GdlLoader *loader, GdlExpression *expression, GdlRole role) {
    switch (expression->kind) {
    case GDL_EXPRESSION_LITERAL:
        gdl_load_named_files(loader, &expression->literal);
        if (is_string(expression))
            gdl_note_attribute(loader, expression->literal.string, expression->place,
                               GDL_ATTRIBUTE_SPELT);
        return expression->literal.type;
    case GDL_EXPRESSION_SELF:
        return loader->self_types;
    case GDL_EXPRESSION_VARIABLE:
        return GDL_TYPE_ANY;
    case GDL_EXPRESSION_PLAYER:
        return GDL_TYPE_PLAYER;
    case GDL_EXPRESSION_LEVEL:
        return GDL_TYPE_LEVEL;
    case GDL_EXPRESSION_POSITION:
        for (int axis = 0; axis < 3; axis++)
            check_operand(loader, expression->axes[axis], GDL_TYPE_NUMBER, "a coordinate");
        return GDL_TYPE_POSITION;
    case GDL_EXPRESSION_NEGATE:
        return check_negation(loader, expression->operand);
    case GDL_EXPRESSION_NOT:
        check_value(loader, expression->operand);
        return GDL_TYPE_BOOL;
    case GDL_EXPRESSION_CHAIN:
        return check_chain(loader, &expression->chain);
    default:
        return check_call(loader, &expression->call, role);
    }
}

void gdl_check_expression(GdlLoader *loader, GdlExpression *expression, GdlRole role) {
    if (expression) expression->types = infer(loader, expression, role);
}
