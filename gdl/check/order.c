// A depth-first search over the references between definitions. It keeps its own stack, since a
// chain of them may be as long as the file.
#include "gdl/check/check.h"

enum { SHOWN_CYCLE_NAMES = 8 };

// `path` runs from the start of the search to the entry whose use closes the cycle.
static void report_cycle(GdlLoader *loader, GdlEntry *const *path, int length, const GdlUse *use) {
    if (gdl_has_too_many_errors(loader)) return;
    const char *chain = use->name->text;
    int at = length - 1;
    for (; path[at] != use->entry && length - at < SHOWN_CYCLE_NAMES; at--)
        chain = gdl_format(loader, "%s -> %s", path[at]->definition.name, chain);
    gdl_error(loader, use->name->place, "%s '%s' refers to itself: %s -> %s%s",
              gdl_kind_keywords[use->kind], use->name->text, use->name->text,
              path[at] == use->entry ? "" : "... -> ", chain);
}

// Only a map, a landscape, a tree, a function or a screen becomes part of what uses it.
static bool adds_depth(const GdlUse *use) {
    bool is_included = use->map || use->kind == GDL_KIND_LANDSCAPE || gdl_kind_is_tree(use->kind) ||
                       use->kind == GDL_KIND_FUNCTION || use->kind == GDL_KIND_SCREEN;
    return use->entry && is_included && use->depth > 0;
}

// The error goes to the first definition past the limit, and not to all that use it.
static void measure_depth(GdlLoader *loader, GdlEntry *entry) {
    const GdlUse *deepest = NULL;
    for (int i = 0; i < entry->use_count; i++) {
        const GdlUse *use = &entry->uses[i];
        if (!adds_depth(use) || use->depth + use->entry->depth <= entry->depth) continue;
        entry->depth = use->depth + use->entry->depth;
        deepest = use;
    }
    if (!deepest || entry->depth <= GDL_MAX_DEPTH || deepest->entry->depth > GDL_MAX_DEPTH) return;
    gdl_error(loader, deepest->name->place,
              "with '%s' and all that it refers to, this is nested more than %d deep",
              deepest->name->text, GDL_MAX_DEPTH);
}

GdlEntry **gdl_order_entries(GdlLoader *loader) {
    size_t count = (size_t)loader->entry_count;
    GdlEntry **ordered = (GdlEntry **)gdl_allocate(loader, count, sizeof(GdlEntry *));
    GdlEntry **path = (GdlEntry **)gdl_allocate(loader, count, sizeof(GdlEntry *));
    int ordered_count = 0, length = 0;
    for (size_t start = 0; start < count; start++) {
        if (loader->entries[start]->state == GDL_UNVISITED) path[length++] = loader->entries[start];
        while (length > 0) {
            GdlEntry *entry = path[length - 1];
            entry->state = GDL_VISITING;
            if (entry->visited_uses == entry->use_count) {
                measure_depth(loader, entry);
                entry->state = GDL_VISITED;
                ordered[ordered_count++] = path[--length];
                continue;
            }
            GdlUse *use = &entry->uses[entry->visited_uses++];
            if (!use->entry || use->entry->state == GDL_VISITED) continue;
            if (use->entry->state == GDL_UNVISITED) {
                path[length++] = use->entry;
            } else {
                report_cycle(loader, path, length, use);
                use->entry = NULL;
            }
        }
    }
    return ordered;
}
