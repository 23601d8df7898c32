#include "formats/gltf/nodes.h"

#include "core/base/list.h"

typedef enum { TRANSLATION, ROTATION, SCALE, PROPERTY_COUNT } Property;

static const char *const property_names[] = {"translation", "rotation", "scale"};

static int size_of(Property property) { return property == ROTATION ? 4 : 3; }

typedef struct {
    float of[PROPERTY_COUNT][4];
} Placing;

// Each product of two of a quaternion's numbers follows from the matrix. The largest row of those
// is the quaternion, scaled.
static void find_rotation(double m[3][3], float quaternion[4]) {
    const double xy = m[1][0] + m[0][1], xz = m[0][2] + m[2][0], yz = m[2][1] + m[1][2];
    const double xw = m[2][1] - m[1][2], yw = m[0][2] - m[2][0], zw = m[1][0] - m[0][1];
    const double products[4][4] = {{1 + m[0][0] - m[1][1] - m[2][2], xy, xz, xw},
                                   {xy, 1 - m[0][0] + m[1][1] - m[2][2], yz, yw},
                                   {xz, yz, 1 - m[0][0] - m[1][1] + m[2][2], zw},
                                   {xw, yw, zw, 1 + m[0][0] + m[1][1] + m[2][2]}};
    int row = 3;
    for (int i = 0; i < 3; i++)
        if (products[i][i] > products[row][row]) row = i;
    for (int i = 0; i < 4; i++)
        quaternion[i] = (float)(products[row][i] / (2 * sqrt(products[row][row])));
}

// A mirror is a scale of -1 along x. glTF cannot hide a node, so a hidden one has a scale of 0.
static Placing placing_of(const FormatPose *pose) {
    const bool is_even = pose->axis[1] == (pose->axis[0] + 1) % 3;
    const int mirror = (is_even ? 1 : -1) * pose->sign[0] * pose->sign[1] * pose->sign[2];
    double matrix[3][3] = {{0}};
    Placing placing = {0};
    for (int i = 0; i < 3; i++) {
        matrix[i][pose->axis[i]] = pose->sign[i] * (pose->axis[i] == 0 ? mirror : 1);
        placing.of[TRANSLATION][i] = (float)pose->shift[i];
        placing.of[SCALE][i] = (float)(pose->is_hidden ? 0 : i == 0 ? mirror : 1);
    }
    find_rotation(matrix, placing.of[ROTATION]);
    return placing;
}

static bool differ(const Placing *a, const Placing *b, Property property) {
    for (int i = 0; i < size_of(property); i++)
        if (a->of[property][i] != b->of[property][i]) return true;
    return false;
}

static json_t *describe_node(const FormatRig *rig, const FormatRigPart *part, int mesh,
                             const char *name) {
    json_t *node = json_pack("{ss}", "name", name);
    if (mesh >= 0) node = gltf_with(node, "mesh", json_integer(mesh));
    const FormatPose rest = format_rest_pose();
    const Placing usual = placing_of(&rest), own = placing_of(&rig->poses.at[part->first_pose]);
    for (Property property = 0; property < PROPERTY_COUNT; property++) {
        if (!differ(&own, &usual, property)) continue;
        json_t *numbers = json_array();
        for (int i = 0; i < size_of(property); i++)
            numbers = gltf_append(numbers, json_real(own.of[property][i]));
        node = gltf_with(node, property_names[property], numbers);
    }
    return node;
}

static bool adopt(json_t *parent, int child) {
    if (!json_object_get(parent, "children") &&
        json_object_set_new(parent, "children", json_array()))
        return false;
    return json_array_append_new(json_object_get(parent, "children"), json_integer(child)) == 0;
}

json_t *gltf_describe_nodes(const FormatRig *rig, const int *meshes, const char *title) {
    json_t *nodes = json_array();
    for (int i = 0; nodes && i < rig->parts.count; i++) {
        const FormatRigPart *part = &rig->parts.at[i];
        const int mesh = part->figure == FORMAT_NO_FIGURE ? -1 : meshes[part->figure];
        nodes = gltf_append(
            nodes, describe_node(rig, part, mesh, part->name.text[0] ? part->name.text : title));
        if (i == 0 || adopt(json_array_get(nodes, (size_t)part->parent), i)) continue;
        json_decref(nodes);
        return NULL;
    }
    return nodes;
}

typedef struct {
    const FormatRig *rig;
    double frame_rate;
    int view;
    GltfKeys *keys;
    json_t *accessors, *samplers, *channels;
} Animator;

static bool moves(const FormatRig *rig, const FormatRigPart *part, Property property) {
    const Placing first = placing_of(&rig->poses.at[part->first_pose]);
    for (int i = 1; i < part->pose_count; i++) {
        const Placing later = placing_of(&rig->poses.at[part->first_pose + i]);
        if (differ(&first, &later, property)) return true;
    }
    return false;
}

// A last key repeats the last pose, so that the last frame lasts as long as the others.
static bool add_channel(Animator *animator, int node, Property property) {
    const FormatRig *rig = animator->rig;
    const FormatRigPart *part = &rig->parts.at[node];
    GltfKeys *keys = animator->keys;
    const int count = part->pose_count + 1, size = size_of(property), first = keys->count;
    if (!CORE_RESERVE(keys->at, keys->capacity, first + count * (1 + size))) return false;
    keys->count += count * (1 + size);
    float *times = keys->at + first, *values = times + count;
    for (int i = 0; i < count; i++, values += size) {
        const FormatPose *pose = &rig->poses.at[part->first_pose + core_min(i, count - 2)];
        const Placing placing = placing_of(pose);
        times[i] =
            (float)((i + 1 < count ? pose->frame : rig->last_frame + 1.0) / animator->frame_rate);
        if (i > 0 && times[i] <= times[i - 1]) times[i] = nextafterf(times[i - 1], INFINITY);
        memcpy(values, placing.of[property], (size_t)size * sizeof *values);
    }
    const size_t offset = (size_t)first * sizeof(float);
    const int input = (int)json_array_size(animator->accessors);
    json_t *clock =
        gltf_describe_accessor(animator->view, offset, GLTF_FLOAT, "SCALAR", (size_t)count);
    clock = gltf_with(gltf_with(clock, "min", json_pack("[f]", 0.0)), "max",
                      json_pack("[f]", (double)times[count - 1]));
    return !json_array_append_new(animator->accessors, clock) &&
           !json_array_append_new(
               animator->accessors,
               gltf_describe_accessor(animator->view, offset + (size_t)count * sizeof(float),
                                      GLTF_FLOAT, size == 4 ? "VEC4" : "VEC3", (size_t)count)) &&
           !json_array_append_new(animator->channels,
                                  json_pack("{si s{si ss}}", "sampler",
                                            (int)json_array_size(animator->samplers), "target",
                                            "node", node, "path", property_names[property])) &&
           !json_array_append_new(animator->samplers,
                                  json_pack("{si si ss}", "input", input, "output", input + 1,
                                            "interpolation", "STEP"));
}

json_t *gltf_describe_animation(const FormatRig *rig, double frame_rate, int view, GltfKeys *keys,
                                json_t *accessors) {
    json_t *animation = json_pack("{ss s[] s[]}", "name", "animation", "samplers", "channels");
    Animator animator = {rig,
                         frame_rate,
                         view,
                         keys,
                         accessors,
                         json_object_get(animation, "samplers"),
                         json_object_get(animation, "channels")};
    for (int node = 0; node < rig->parts.count; node++)
        for (Property property = 0; property < PROPERTY_COUNT; property++)
            if (moves(rig, &rig->parts.at[node], property) &&
                !add_channel(&animator, node, property)) {
                json_decref(animation);
                return NULL;
            }
    return animation;
}
