// The compiler's bookkeeping: failure, memory, limits and the record of what it has compiled.
#include "gdl/landscape/compiler.h"

bool gdl_compiler_fails(GdlCompiler *compiler) {
    bool is_first = !compiler->failed;
    compiler->failed = true;
    return is_first;
}

void *gdl_compiler_allocate(GdlCompiler *compiler, size_t count, size_t size) {
    if (compiler->failed) return NULL;
    void *memory = gdl_landscape_allocate(compiler->landscape, count, size);
    if (!memory && gdl_compiler_fails(compiler)) core_fail_out_of_memory(compiler->error);
    return memory;
}

void *gdl_compiler_copy(GdlCompiler *compiler, const void *items, size_t count, size_t size) {
    void *copy = count ? gdl_compiler_allocate(compiler, count, size) : NULL;
    return copy ? memcpy(copy, items, count * size) : NULL;
}

bool gdl_compiler_list(GdlCompiler *compiler, GdlList *list, void *item) {
    if (!compiler->failed && !gdl_list_add(list, item) && gdl_compiler_fails(compiler))
        core_fail_out_of_memory(compiler->error);
    return !compiler->failed;
}

bool gdl_compiler_index(GdlCompiler *compiler, GdlList *list, CoreIndex *index, uint64_t hash,
                        void *item) {
    if (gdl_compiler_list(compiler, list, item) && !core_index_add(index, hash, list->count - 1) &&
        gdl_compiler_fails(compiler))
        core_fail_out_of_memory(compiler->error);
    return !compiler->failed;
}

bool gdl_compiler_check_depth(GdlCompiler *compiler, int depth) {
    if (depth > GDL_MAX_LANDSCAPE_DEPTH && gdl_compiler_fails(compiler))
        core_fail(compiler->error, "forms nest more than %d deep here, through their references",
                  GDL_MAX_LANDSCAPE_DEPTH);
    return !compiler->failed;
}

void gdl_compiler_count(GdlCompiler *compiler, int forms) {
    compiler->compiled_count += forms;
    if (compiler->compiled_count > GDL_MAX_COMPILED_FORMS && gdl_compiler_fails(compiler))
        core_fail(compiler->error,
                  "the landscape has more than %d forms, counting each at every offset it is used",
                  GDL_MAX_COMPILED_FORMS);
}

GdlCompiled *gdl_compiler_recall(GdlCompiler *compiler, const void *form, CoreVec3 offset) {
    gdl_compiler_count(compiler, 1);
    uint64_t hash = (uintptr_t)form;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(offset.at[axis]) <= GDL_MAX_LAND_OFFSET) && gdl_compiler_fails(compiler))
            core_fail(compiler->error, "offsets move this by more than the limit of %.0f cells",
                      GDL_MAX_LAND_OFFSET);
        if (compiler->failed) return NULL;
        hash = core_mix64(hash + (uint64_t)(int64_t)(offset.at[axis] * 0x1p24));
    }
    CORE_EACH_CANDIDATE (entry, &compiler->record_index, hash) {
        GdlCompiled *known = compiler->records.items[entry];
        if (known->form == form && core_vec3_equal(known->offset, offset)) return known;
    }
    GdlCompiled record = {.form = form, .offset = offset};
    GdlCompiled *added = gdl_compiler_copy(compiler, &record, 1, sizeof record);
    if (!gdl_compiler_index(compiler, &compiler->records, &compiler->record_index, hash, added))
        return NULL;
    return added;
}
