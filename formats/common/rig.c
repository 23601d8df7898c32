#include "formats/common/rig.h"

#include "core/base/list.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 1 << 16, MOST_POSES = 1 << 22 };

bool format_rig_add_part(FormatRig *rig, const char *name, int parent, int figure,
                         CoreError *error) {
    if (rig->parts.count == MOST_PARTS)
        return core_fail(error, "the model has more than %d parts", MOST_PARTS);
    FormatRigPart part = {.parent = parent, .figure = figure, .first_pose = rig->poses.count};
    format_copy_plain(part.name.text, FORMAT_NAME_BYTES, name, " .()");
    return CORE_APPEND(rig->parts, part) || core_fail_out_of_memory(error);
}

static bool is_same_pose(const FormatPose *a, const FormatPose *b) {
    return a->is_hidden == b->is_hidden && memcmp(a->axis, b->axis, sizeof a->axis) == 0 &&
           memcmp(a->sign, b->sign, sizeof a->sign) == 0 &&
           memcmp(a->shift, b->shift, sizeof a->shift) == 0;
}

bool format_rig_add_pose(FormatRig *rig, FormatPose pose, CoreError *error) {
    FormatRigPart *part = &rig->parts.at[rig->parts.count - 1];
    if (part->pose_count && is_same_pose(&pose, &rig->poses.at[rig->poses.count - 1])) return true;
    if (rig->poses.count == MOST_POSES)
        return core_fail(error, "the animation has more than %d keys", MOST_POSES);
    if (!CORE_APPEND(rig->poses, pose)) return core_fail_out_of_memory(error);
    part->pose_count++;
    return true;
}

void format_rig_free(FormatRig *rig) {
    free(rig->parts.at);
    free(rig->poses.at);
    core_palette_free(&rig->palette);
}
