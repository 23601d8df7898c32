// A model as a tree of named parts that move. Y is up.
#ifndef FORMATS_COMMON_RIG_H
#define FORMATS_COMMON_RIG_H
#include "formats/common/model.h"
#include "formats/common/names.h"

enum { FORMAT_NO_PART = -1, FORMAT_NO_FIGURE = -1 };

// Component i of a point in the parent is sign[i] * point[axis[i]] + shift[i].
typedef struct {
    int32_t frame; // It holds from then until the next.
    int8_t axis[3], sign[3];
    bool is_hidden;
    int32_t shift[3];
} FormatPose;

typedef struct {
    FormatName name;
    int parent;                 // It comes earlier. Only the first part has none.
    int figure;                 // The cells that it shows.
    int first_pose, pose_count; // The first is of frame 0.
} FormatRigPart;

typedef struct FormatRig FormatRig;

// Starts as {0}.
struct FormatRig {
    struct {
        FormatRigPart *at;
        int count, capacity;
    } parts;
    struct {
        FormatPose *at;
        int count, capacity;
    } poses;
    int figure_count; // Some may be of no part.
    int32_t last_frame;
    CorePalette palette;
    // Round its part's origin, adding to the palette. The caller frees the grid.
    bool (*make_figure)(FormatRig *rig, int figure, CoreGrid *grid, CoreError *error);
    const FormatModel *model;
};

// Leaves a model of another format with no parts. Free the rig even after a failure.
typedef bool FormatRigReader(const FormatModel *model, FormatRig *rig, CoreError *error);

static inline FormatPose format_rest_pose(void) {
    return (FormatPose){.axis = {0, 1, 2}, .sign = {1, 1, 1}};
}

// Each fails past a limit. A pose is of the last part, and is dropped if it changes nothing.
bool format_rig_add_part(FormatRig *rig, const char *name, int parent, int figure,
                         CoreError *error);
bool format_rig_add_pose(FormatRig *rig, FormatPose pose, CoreError *error);
void format_rig_free(FormatRig *rig);
#endif
