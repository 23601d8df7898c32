// Builds all of a box ahead of its readers.
#include "svo/tree/reader.h"

static void grow_branch(SvoReader *reader, SvoLazy *lazy, CoreCell origin, int level, CoreBox box) {
    for (int child = 0; child < 8 && !reader->starved; child++) {
        CoreBox bound = svo_branch_box(&lazy->branch, child, origin, svo_unit_level(level, 0));
        if (!core_box_overlaps(bound, box)) continue;
        CoreCell corner = svo_child_origin(origin, level, child);
        svo_reader_touch(reader, lazy, child);
        SvoRef ref = svo_reader_build(reader, lazy, child, corner, level - 1, false);
        if (svo_ref_is_lazy(ref))
            grow_branch(reader, svo_reader_record(reader, ref), corner, level - 1, box);
    }
}

bool svo_tree_grow(SvoTree *tree, CoreBox box) {
    svo_tree_refresh(tree);
    SvoReader *reader = svo_reader_create(tree);
    if (!reader) return false;
    grow_branch(reader, &tree->root, svo_root_origin(), CORE_WORLD_LEVEL, box);
    bool complete = !reader->starved;
    svo_reader_destroy(reader);
    svo_tree_tidy(tree);
    return complete;
}
