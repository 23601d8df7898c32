// A recursive-descent parser that carries on after a mistake.
//
// A syntax error makes it "lost": no token matches, so every rule returns without reading or
// reporting more. If the definition's parentheses balance, the next rule that closes one finds its
// place again. Otherwise no ')' can be trusted, and parsing resumes at the next definition.
#ifndef GDL_PARSE_PARSER_H
#define GDL_PARSE_PARSER_H
#include "gdl/load/messages.h"
#include "gdl/parse/lexer.h"

#define GDL_REPLACE_KEYWORD "Replace"

enum { GDL_LOOKAHEAD = 3 }; // "Voxel Rock =" is the longest thing to recognise.

// The variables that can be named, innermost first.
typedef struct GdlScope {
    const GdlVariable *variable;
    const struct GdlScope *outer;
} GdlScope;

typedef struct {
    GdlLoader *loader;
    GdlLexer lexer;
    GdlToken tokens[GDL_LOOKAHEAD], previous;
    int mistakes;      // Syntax errors so far.
    int split_numbers; // Warnings so far of a comma that plainly splits a number.

    // The rest concerns the definition being read.
    GdlEntry *entry;
    bool replaces; // It follows the word Replace.
    const GdlScope *scope;
    int parentheses;    // How many are open.
    GdlPlace last_open; // The innermost of those that a rule waits to close.
    int depth;          // Of the node being read.
    bool is_lost;
    bool is_guessing; // It read a mistyped keyword as the nearest, and no '(' or '=' bore that out.
    enum { GDL_BALANCE_UNKNOWN, GDL_BALANCED, GDL_UNBALANCED } balance;
    bool has_decimal_comma; // Since the last parenthesis, a comma has joined two whole numbers.
} GdlParser;

void gdl_parse_file(GdlLoader *loader, int file);

// Files (files.c). Each is false if it added none: after an error, or for a file that is there.
bool gdl_add_file(GdlLoader *loader, const char *name, const uint8_t *bytes, size_t size);
// `name` is a part of the library, or else a path from the folder of the game that `place` is in.
bool gdl_add_include(GdlLoader *loader, const char *name, bool is_part, GdlPlace place);

// Tokens (parser.c). A symbol or a keyword is given by its spelling.
GdlToken gdl_advance(GdlParser *parser);
bool gdl_token_is(const GdlToken *token, const char *spelling);
int gdl_token_find(const GdlToken *token, const char *const *keywords); // -1 if it is none.
bool gdl_at(const GdlParser *parser, const char *spelling);
bool gdl_at_kind(const GdlParser *parser, GdlTokenKind kind);
bool gdl_at_colon(const GdlParser *parser);
bool gdl_at_key(const GdlParser *parser);           // A string, and then "=".
bool gdl_at_decimal_comma(const GdlParser *parser); // One that joins two whole numbers: 1,5.
bool gdl_at_spaced_comma(const GdlParser *parser);
bool gdl_accept(GdlParser *parser, const char *spelling);
void gdl_expect(GdlParser *parser, const char *spelling);
const char *gdl_token_text(GdlParser *parser, const GdlToken *token);
extern const char gdl_spellings_scope; // Of the texts that it has given, but for those in ASCII.
static inline GdlPlace gdl_here(const GdlParser *parser) { return parser->tokens[0].place; }

// Reads one of a list of keywords that ends in NULL, or reports that `what` was expected. A
// mistyped one is reported and read as the nearest. Returns its index, or -1.
int gdl_parse_keyword(GdlParser *parser, const char *const *keywords, const char *what);
// Likewise, with the '=' after it. `seen` has a place for each keyword, and starts as zeros.
int gdl_parse_field_name(GdlParser *parser, const char *const *keywords, GdlPlace *seen);
// Reports "Hills" where "Heightmap(Hills)" is needed, if such a definition came earlier.
void gdl_reject_bare_name(GdlParser *parser, const char *const *keywords, GdlKind kind);

typedef struct {
    int outside; // Parentheses open around it; -1 if its '(' was missing.
    GdlPlace outer_open;
} GdlGroup;

GdlGroup gdl_open(GdlParser *parser);
void gdl_close(GdlParser *parser, GdlGroup group);
// Whether a list in this group has another item. If lost, it skips to where `starts_item` holds.
bool gdl_list_continues(GdlParser *parser, GdlGroup group, bool (*starts_item)(const GdlParser *));

// Brackets the reading of a node. On false the nesting is too deep, and gdl_leave is not called.
bool gdl_enter(GdlParser *parser);
void gdl_leave(GdlParser *parser);

// Mistakes, and where parsing can resume after one (parser.c).
void gdl_fail(GdlParser *parser, GdlPlace place, const char *message);
void gdl_fail_expecting(GdlParser *parser, const char *what);
void gdl_fail_too_deep(GdlParser *parser);
bool gdl_at_definition(const GdlParser *parser); // Or at the end of the file.
bool gdl_at_include(const GdlParser *parser);
bool gdl_can_recover(GdlParser *parser);
void gdl_skip_to_definition(GdlParser *parser);

// Literals and names (values.c).
GdlValue gdl_parse_signed_number(GdlParser *parser);
double gdl_parse_number(GdlParser *parser);
int64_t gdl_parse_integer(GdlParser *parser);
CoreVec3 gdl_parse_world_position(GdlParser *parser);
CoreVec3 gdl_parse_offset(GdlParser *parser);
GdlValue gdl_parse_string(GdlParser *parser, const char *what);
GdlValue gdl_parse_quoted_name(GdlParser *parser); // The key of `"key" =`.
void gdl_reject_named_key(GdlParser *parser);      // Of a map, as in Map("a" = 1) or Map("a": 1).
bool gdl_accept_literal(GdlParser *parser, GdlValue *value); // One token: no sign, no position.
void gdl_parse_properties(GdlParser *parser, GdlProperties *properties);
GdlProperties gdl_parse_import(GdlParser *parser); // "Import(...)", if that is next.
void gdl_parse_voxel_properties(GdlParser *parser, GdlVoxel *voxel); // And its Attr.
void gdl_parse_data(GdlParser *parser, GdlData *data);               // And its Extends.
void gdl_parse_inventory(GdlParser *parser, GdlObject *player);
void gdl_parse_parts(GdlParser *parser, GdlObject *object);
// Reads a name into `use.name`, or into a new one if that is NULL, and queues it to be resolved.
void gdl_parse_use(GdlParser *parser, GdlUse use);

// The heads of definitions that hold a tree (trees.c).
GdlVariable gdl_parse_variable(GdlParser *parser);
void gdl_declare_variable(GdlParser *parser, const GdlVariable *variable); // Opens its scope.
void gdl_parse_parameters(GdlParser *parser, GdlDefinition *definition);
void gdl_parse_trigger(GdlParser *parser, GdlTrigger *trigger);
void gdl_parse_subject(GdlParser *parser, GdlSubject *subject);

// Each returns NULL where it could read nothing.
const GdlMap *gdl_parse_map(GdlParser *parser, bool is_volume);
const GdlLand *gdl_parse_land(GdlParser *parser);
GdlTree *gdl_parse_tree(GdlParser *parser);
GdlExpression *gdl_parse_expression(GdlParser *parser);
GdlExpression *gdl_parse_call(GdlParser *parser, const char *what);
// Reads "(a, b)". A faulty one is NULL.
void gdl_parse_arguments(GdlParser *parser, GdlExpression ***arguments, int *count);
#endif
