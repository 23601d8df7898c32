// Turns syntax into a program. After a failure, every function gives air or zero, so that callers
// need not check each call.
#ifndef GDL_LANDSCAPE_COMPILER_H
#define GDL_LANDSCAPE_COMPILER_H
#include "gdl/landscape/limits.h"
#include "gdl/landscape/program.h"

// What one form became, at one offset.
typedef struct GdlCompiled GdlCompiled;
struct GdlCompiled {
    const void *form;
    CoreVec3 offset;
    GdlTerm term;
    const GdlLandStep *step;
};

// The compiler also makes a zero field.
enum { GDL_MOST_FIELDS = GDL_MAX_DISTINCT_MAPS + 1 };

typedef struct {
    GdlLandscape *landscape;
    GdlPlace place; // Of the form being compiled, or of the one that failed.
    CoreError *error;
    bool failed;
    int depth, compiled_count;
    const GdlField *zero;
    const GdlLandStep *air;
    GdlList records; // Of GdlCompiled.
    CoreIndex record_index, field_index;
    // By a field's index, its place in the sum being merged. Checked before use, so never cleared.
    int places_in_sum[GDL_MOST_FIELDS];
} GdlCompiler;

// Sets the landscape's root. Things are left for gdl_bake_things.
bool gdl_compile(GdlLandscape *landscape, const GdlLand *root, GdlPlace *place, CoreError *error);

// compiler.c

// True for the first failure only, whose message the caller then writes.
bool gdl_compiler_fails(GdlCompiler *compiler);
void *gdl_compiler_allocate(GdlCompiler *compiler, size_t count, size_t size);
void *gdl_compiler_copy(GdlCompiler *compiler, const void *items, size_t count, size_t size);
bool gdl_compiler_list(GdlCompiler *compiler, GdlList *list, void *item);
// Lists the item, and enters it in the index of that list.
bool gdl_compiler_index(GdlCompiler *compiler, GdlList *list, CoreIndex *index, uint64_t hash,
                        void *item);
bool gdl_compiler_check_depth(GdlCompiler *compiler, int depth);
void gdl_compiler_count(GdlCompiler *compiler, int forms);
// The form's record, with neither term nor step if it is new. NULL after a failure.
GdlCompiled *gdl_compiler_recall(GdlCompiler *compiler, const void *form, CoreVec3 offset);

// field_builder.c

// The one field that equals the draft, whose terms and pieces are copied.
GdlTerm gdl_build_field(GdlCompiler *compiler, GdlField draft);
GdlTerm gdl_build_constant(GdlCompiler *compiler, double value);
GdlTerm gdl_build_scaled(GdlCompiler *compiler, GdlTerm term, double factor);
GdlTerm gdl_build_sum(GdlCompiler *compiler, const GdlTerm *terms, int count);
GdlTerm gdl_build_product(GdlCompiler *compiler, GdlTerm *terms, int count); // Reorders them.
// The same value, as a sum with a weight of 1.
GdlTerm gdl_build_plain_sum(GdlCompiler *compiler, GdlTerm term);
void gdl_cache_columns(GdlCompiler *compiler, const GdlField *field);

// compile_map.c. The offset moves the map without raising a height map's values.
GdlTerm gdl_compile_map(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset);
#endif
