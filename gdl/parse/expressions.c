// Expressions. One with a syntax error in it is dropped whole, so the checker sees no part of it.
#include "core/base/suggest.h"
#include "gdl/behavior/builtins.h"
#include "gdl/parse/parser.h"
#include "gdl/syntax/operators.h"

static GdlExpression *create(GdlParser *parser, GdlExpressionKind kind, GdlPlace place) {
    GdlExpression *expression = GDL_NEW(parser->loader, GdlExpression);
    expression->kind = kind;
    expression->place = place;
    expression->height = 1;
    return expression;
}

// Calls on calls grow deep without the parser recursing, so height has its own check.
static GdlExpression *adopt(GdlParser *parser, GdlExpression *parent, GdlExpression *child) {
    if (child) parent->height = core_max(parent->height, child->height + 1);
    if (parent->height > GDL_MAX_DEPTH) gdl_fail_too_deep(parser);
    return child;
}

// Gives the place of an argument that only uneven spaces set apart from the next, as in
// WalkTo(home, 2,5). Its line is 0 if there is none.
static GdlPlace parse_arguments(GdlParser *parser, bool is_map, GdlExpression ***arguments,
                                int *count) {
    GdlPlace joined = {0};
    bool has_spaces = false;
    int split_numbers = parser->split_numbers;
    GdlGroup group = gdl_open(parser);
    if (!gdl_at(parser, ")")) {
        do {
            if (is_map && *count % 2 == 0) gdl_reject_named_key(parser);
            GdlExpression *argument = gdl_parse_expression(parser);
            if (argument) argument->precedes_decimal_comma = gdl_at_decimal_comma(parser);
            if (gdl_at_decimal_comma(parser) && parser->tokens[1].integer)
                joined = parser->previous.place;
            has_spaces |= gdl_at_spaced_comma(parser);
            GDL_APPEND(parser->loader, GdlExpression *, *arguments, *count, argument);
        } while (gdl_accept(parser, ","));
    }
    if (!gdl_at(parser, ")")) gdl_fail_expecting(parser, "',' or ')'");
    gdl_close(parser, group);
    return has_spaces && parser->split_numbers == split_numbers ? joined : (GdlPlace){0};
}

void gdl_parse_arguments(GdlParser *parser, GdlExpression ***arguments, int *count) {
    parse_arguments(parser, false, arguments, count);
}

// Only where the call would take one argument fewer too, so that their count gives nothing away.
static void warn_of_joined_arguments(GdlParser *parser, const GdlCall *call, GdlPlace joined) {
    const GdlBuiltin *builtin = joined.line ? gdl_builtin_find(call->name) : NULL;
    if (builtin &&
        (builtin->is_variadic || call->argument_count <= gdl_builtin_parameter_count(builtin)) &&
        gdl_builtin_parameter(builtin, call->argument_count - 1)->is_optional)
        gdl_warning(parser->loader, joined,
                    "this is read as two arguments. If that is meant, put a space after the "
                    "comma; " CORE_TEXT_DECIMAL_ADVICE);
}

// As in Self.Health or position.y.
static void reject_field(GdlParser *parser, const GdlCall *call) {
    const GdlBuiltin *builtin = gdl_builtin_find(call->name);
    if (!builtin && strchr(call->name, '.')) return;
    gdl_fail(parser, call->name_place,
             builtin ? gdl_format(parser->loader, "a call needs its parentheses: write %s(%s)",
                                  builtin->name, builtin->parameters[0].name ? "..." : "")
                     : gdl_format(parser->loader, "to read an attribute, write Attr(\"%s\")",
                                  call->name));
}

// Reads "(name, a, b)", where only the last argument may use the name.
static void parse_binding(GdlParser *parser, GdlCall *call, const GdlBuiltin *builtin) {
    GdlLoader *loader = parser->loader;
    GdlGroup group = gdl_open(parser);
    GdlVariable *variable = GDL_NEW(loader, GdlVariable);
    *variable = (GdlVariable){gdl_token_text(parser, &parser->tokens[0]), gdl_here(parser)};
    call->variable = variable;
    char signature[GDL_SIGNATURE_BYTES];
    gdl_builtin_signature(builtin, signature);
    if (gdl_at_kind(parser, GDL_TOKEN_WORD) && gdl_token_is(&parser->tokens[1], ","))
        gdl_advance(parser);
    else
        gdl_fail(parser, variable->place,
                 gdl_format(loader, "%s starts with a name of your choice and a comma, as in %s",
                            builtin->name, signature));
    const GdlScope scope = {variable, parser->scope};
    for (int left = gdl_builtin_parameter_count(builtin); left > 0; left--) {
        if (!gdl_accept(parser, ","))
            gdl_fail_expecting(parser, gdl_format(loader, "',' and the rest of %s", signature));
        if (left == 1) parser->scope = &scope;
        GDL_APPEND(loader, GdlExpression *, call->arguments, call->argument_count,
                   gdl_parse_expression(parser));
    }
    parser->scope = scope.outer;
    gdl_close(parser, group);
}

// A Function hides a built-in of its name, so that a new built-in breaks no game. The library
// keeps the built-in.
static void use_function(GdlParser *parser, GdlCall *call, const GdlBuiltin *namesake) {
    if (namesake && namesake->role == GDL_ROLE_QUERY && !namesake->receiver &&
        parser->loader->files[call->name_place.file].is_library)
        return;
    call->function = (GdlName){call->name, call->name_place, NULL};
    GdlUse use = {GDL_KIND_FUNCTION, &call->function, parser->depth, .is_quiet = true};
    GDL_APPEND(parser->loader, GdlUse, parser->entry->uses, parser->entry->use_count, use);
}

// Reads `Name(...)` or `Group.Name(...)`.
static GdlExpression *parse_call_on(GdlParser *parser, GdlExpression *receiver, GdlPlace start) {
    GdlExpression *expression = create(parser, GDL_EXPRESSION_CALL, start);
    GdlCall *call = &expression->call;
    call->receiver = adopt(parser, expression, receiver);
    call->name_place = gdl_here(parser);
    for (int part = 0; part == 0 || (part == 1 && gdl_accept(parser, ".")); part++) {
        if (!gdl_at_kind(parser, GDL_TOKEN_WORD)) {
            gdl_fail_expecting(parser, "the name of a query or an action");
            return NULL;
        }
        GdlToken word = gdl_advance(parser);
        const char *text = gdl_token_text(parser, &word);
        call->name = part ? gdl_format(parser->loader, "%s.%s", call->name, text) : text;
    }
    if (receiver && !parser->is_lost && !gdl_at(parser, "(")) reject_field(parser, call);
    const GdlBuiltin *builtin = gdl_builtin_find(call->name);
    if (builtin && builtin->binds_name && !builtin->receiver == !receiver) {
        parse_binding(parser, call, builtin);
    } else {
        if (!receiver) use_function(parser, call, builtin);
        const bool is_map = builtin && strcmp(builtin->name, "Map") == 0;
        GdlPlace joined = parse_arguments(parser, is_map, &call->arguments, &call->argument_count);
        warn_of_joined_arguments(parser, call, joined);
    }
    for (int i = 0; i < call->argument_count; i++) adopt(parser, expression, call->arguments[i]);
    return expression;
}

// Reads "(a)" or "(x, y, z)".
static GdlExpression *parse_parentheses(GdlParser *parser) {
    GdlPlace place = gdl_here(parser);
    GdlGroup group = gdl_open(parser);
    GdlExpression *expression = gdl_parse_expression(parser);
    if (gdl_at(parser, ",")) {
        GdlExpression *x = expression;
        expression = create(parser, GDL_EXPRESSION_POSITION, place);
        expression->axes[0] = adopt(parser, expression, x);
        for (int axis = 1; axis < 3; axis++) {
            if (!gdl_accept(parser, ",")) gdl_fail_expecting(parser, "',' and the position's z");
            expression->axes[axis] = adopt(parser, expression, gdl_parse_expression(parser));
        }
    }
    gdl_close(parser, group);
    return expression;
}

enum { SELF, PLAYER, LEVEL, NONE, TRUE, FALSE };
static const char *const words[] = {"Self", "Player", "Level", "None", "true", "false", NULL};

// NULL if the next word is no variable, and is not a slip for one either.
static GdlExpression *accept_variable(GdlParser *parser) {
    if (!parser->scope || !gdl_at_kind(parser, GDL_TOKEN_WORD)) return NULL;
    const char *name = gdl_token_text(parser, &parser->tokens[0]);
    for (const GdlScope *scope = parser->scope; scope; scope = scope->outer) {
        if (strcmp(scope->variable->name, name) != 0) continue;
        GdlExpression *use = create(parser, GDL_EXPRESSION_VARIABLE, gdl_advance(parser).place);
        use->variable = scope->variable;
        return use;
    }
    if (gdl_token_find(&parser->tokens[0], words) >= 0) return NULL;
    CoreSuggestion suggestion = {.typed = name};
    for (const GdlScope *scope = parser->scope; scope; scope = scope->outer)
        core_suggestion_offer(&suggestion, scope->variable->name);
    if (suggestion.best)
        gdl_fail(parser, gdl_here(parser),
                 gdl_format(parser->loader, "no value is named '%s'%s", name,
                            gdl_suggest(parser->loader, &suggestion)));
    return NULL;
}

// The words that other languages have for operators.
static void reject_operator_word(GdlParser *parser, const char *word, const char *symbol) {
    if (gdl_at(parser, word))
        gdl_fail(parser, gdl_here(parser),
                 gdl_format(parser->loader, "'%s' is written '%s'", word, symbol));
}

// Names are written with a capital, and values without.
static void reject_unquoted_name(GdlParser *parser) {
    const GdlToken *word = &parser->tokens[0];
    if (!gdl_at_kind(parser, GDL_TOKEN_WORD) || word->text[0] < 'A' || word->text[0] > 'Z' ||
        !(gdl_token_is(&parser->tokens[1], ",") || gdl_token_is(&parser->tokens[1], ")")))
        return;
    const char *name = gdl_token_text(parser, word);
    if (!gdl_nearest(name, words))
        gdl_fail(parser, word->place,
                 gdl_format(parser->loader,
                            "no value is named '%s'; a name goes in double quotes, as \"%s\"", name,
                            name));
}

static GdlExpression *parse_word(GdlParser *parser) {
    GdlExpression *variable = accept_variable(parser);
    if (variable) return variable;
    reject_operator_word(parser, "not", "!");
    reject_unquoted_name(parser);
    static const GdlExpressionKind roots[] = {GDL_EXPRESSION_SELF, GDL_EXPRESSION_PLAYER,
                                              GDL_EXPRESSION_LEVEL};
    GdlPlace place = gdl_here(parser);
    int word = gdl_parse_keyword(parser, words, "a value");
    if (word < 0) return NULL;
    if (word < NONE) return create(parser, roots[word], place);
    GdlExpression *expression = create(parser, GDL_EXPRESSION_LITERAL, place);
    expression->literal =
        (GdlValue){word == NONE ? GDL_TYPE_NONE : GDL_TYPE_BOOL, place, .truth = word == TRUE};
    return expression;
}

static GdlExpression *parse_primary(GdlParser *parser) {
    GdlPlace place = gdl_here(parser);
    GdlValue literal;
    if (gdl_accept_literal(parser, &literal)) {
        GdlExpression *expression = create(parser, GDL_EXPRESSION_LITERAL, place);
        expression->literal = literal;
        return expression;
    }
    if (gdl_at(parser, "(")) return parse_parentheses(parser);
    if (gdl_at_kind(parser, GDL_TOKEN_WORD) && gdl_token_is(&parser->tokens[1], "("))
        return parse_call_on(parser, NULL, place);
    return parse_word(parser);
}

static GdlExpression *parse_postfix(GdlParser *parser) {
    GdlPlace start = gdl_here(parser);
    GdlExpression *expression = parse_primary(parser);
    while (gdl_accept(parser, ".")) expression = parse_call_on(parser, expression, start);
    return expression;
}

// A sign on a number is part of the literal, so that -1 is as constant as 1.
static GdlExpression *parse_unary(GdlParser *parser) {
    if (!gdl_enter(parser)) return NULL;
    GdlPlace place = gdl_here(parser);
    GdlTokenKind second = parser->tokens[1].kind;
    GdlExpression *expression;
    if ((gdl_at(parser, "-") || gdl_at(parser, "+")) &&
        (second == GDL_TOKEN_INT || second == GDL_TOKEN_FLOAT)) {
        expression = create(parser, GDL_EXPRESSION_LITERAL, place);
        expression->literal = gdl_parse_signed_number(parser);
    } else if (gdl_at(parser, "-") || gdl_at(parser, "!")) {
        bool is_not = gdl_advance(parser).text[0] == '!';
        expression = create(parser, is_not ? GDL_EXPRESSION_NOT : GDL_EXPRESSION_NEGATE, place);
        expression->operand = adopt(parser, expression, parse_unary(parser));
    } else {
        expression = parse_postfix(parser);
    }
    gdl_leave(parser);
    return expression;
}

// GDL_OPERATOR_COUNT if the next token is no operator.
static GdlOperator next_operator(const GdlParser *parser) {
    int operation = 0;
    while (operation < GDL_OPERATOR_COUNT && !gdl_at(parser, gdl_operators[operation].symbol))
        operation++;
    return (GdlOperator)operation;
}

// Reads operands joined by operators of at least this precedence.
static GdlExpression *parse_binary(GdlParser *parser, int loosest) {
    GdlPlace start = gdl_here(parser);
    GdlExpression *expression = parse_unary(parser);
    int chain_precedence = -1;
    for (;;) {
        GdlOperator operation = next_operator(parser);
        if (operation == GDL_OPERATOR_COUNT) return expression;
        int precedence = gdl_operators[operation].precedence;
        if (precedence < loosest) return expression;
        if (precedence != chain_precedence) {
            GdlExpression *first = expression;
            expression = create(parser, GDL_EXPRESSION_CHAIN, start);
            expression->chain.first = adopt(parser, expression, first);
            chain_precedence = precedence;
        }
        GdlStep step = {operation, gdl_advance(parser).place, NULL};
        step.operand = adopt(parser, expression, parse_binary(parser, precedence + 1));
        GDL_APPEND(parser->loader, GdlStep, expression->chain.steps, expression->chain.step_count,
                   step);
    }
}

GdlExpression *gdl_parse_expression(GdlParser *parser) {
    int mistakes = parser->mistakes;
    GdlExpression *expression = parse_binary(parser, 0);
    reject_operator_word(parser, "and", "&&");
    reject_operator_word(parser, "or", "||");
    if (gdl_at(parser, "="))
        gdl_fail(parser, gdl_here(parser), "'=' does not compare; did you mean '=='?");
    return parser->mistakes == mistakes ? expression : NULL;
}

GdlExpression *gdl_parse_call(GdlParser *parser, const char *what) {
    int mistakes = parser->mistakes;
    GdlPlace place = gdl_here(parser);
    bool starts_call = gdl_at(parser, "(") || gdl_token_is(&parser->tokens[1], "(") ||
                       gdl_token_is(&parser->tokens[1], ".");
    if (!starts_call) gdl_fail_expecting(parser, what);
    GdlExpression *expression = parser->is_lost ? NULL : parse_postfix(parser);
    if (!expression || parser->mistakes != mistakes) return NULL;
    if (expression->kind == GDL_EXPRESSION_CALL) return expression;
    gdl_error(parser->loader, place, "expected %s", what);
    return NULL;
}
