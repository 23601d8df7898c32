#include "tests/support/meshes.h"

#include "core/base/list.h"
#include "tests/support/process.h"

#include <stdlib.h>

void test_mesh_add(TestMesh *mesh, CoreVec3 a, CoreVec3 b, CoreVec3 c) {
    if (!CORE_RESERVE(mesh->triangles, mesh->capacity, mesh->count + 1)) abort();
    CoreVec3 *corners = mesh->triangles[mesh->count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void test_mesh_free(TestMesh *mesh) {
    free(mesh->triangles);
    *mesh = (TestMesh){0};
}

static CoreVec3 twice_area(const CoreVec3 corners[3]) {
    return core_vec3_cross(core_vec3_subtract(corners[1], corners[0]),
                           core_vec3_subtract(corners[2], corners[0]));
}

double test_mesh_area(const TestMesh *mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh->count; i++)
        sum += core_vec3_length(twice_area(mesh->triangles[i]));
    return sum / 2;
}

double test_mesh_volume(const TestMesh *mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh->count; i++)
        sum += core_vec3_dot(core_vec3_subtract(mesh->triangles[i][0], mesh->triangles[0][0]),
                             twice_area(mesh->triangles[i]));
    return sum / 6;
}

void test_mesh_bounds(const TestMesh *mesh, CoreVec3 *low, CoreVec3 *high) {
    *low = core_vec3(INFINITY, INFINITY, INFINITY);
    *high = core_vec3_scale(*low, -1);
    for (size_t i = 0; i < 3 * mesh->count; i++)
        for (int axis = 0; axis < 3; axis++) {
            low->at[axis] = fmin(low->at[axis], mesh->triangles[i / 3][i % 3].at[axis]);
            high->at[axis] = fmax(high->at[axis], mesh->triangles[i / 3][i % 3].at[axis]);
        }
}

typedef struct {
    CoreVec3 ends[2];
} Edge;

static int compare_edges(const void *first, const void *second) {
    for (int i = 0; i < 6; i++) {
        double a = ((const Edge *)first)->ends[i / 3].at[i % 3];
        double b = ((const Edge *)second)->ends[i / 3].at[i % 3];
        if (a != b) return a < b ? -1 : 1;
    }
    return 0;
}

void test_mesh_assert_watertight(const TestMesh *mesh) {
    size_t count = 3 * mesh->count;
    Edge *edges = calloc(count + 1, sizeof *edges);
    if (!edges) abort();
    for (size_t i = 0; i < count; i++) {
        const CoreVec3 *corners = mesh->triangles[i / 3];
        assert_true(core_vec3_length(twice_area(corners)) > 0);
        edges[i] = (Edge){{corners[i % 3], corners[(i + 1) % 3]}};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        Edge back = {{edges[i].ends[1], edges[i].ends[0]}};
        CoreVec3 at = back.ends[0];
        if (i > 0 && compare_edges(&edges[i - 1], &edges[i]) == 0)
            fail_msg("an edge at %f, %f, %f has over two triangles", at.x, at.y, at.z);
        if (!bsearch(&back, edges, count, sizeof *edges, compare_edges))
            fail_msg("there is a hole at %f, %f, %f", at.x, at.y, at.z);
    }
    free(edges);
}

// Each edge adds a number for its end and takes off one for its start, both of which go by its
// line. So the sum is 0 if the edges along each line cancel.
bool test_mesh_is_closed(const TestMesh *mesh) {
    uint64_t sum = 0;
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        const CoreVec3 ends[2] = {mesh->triangles[i / 3][i % 3],
                                  mesh->triangles[i / 3][(i + 1) % 3]};
        const CoreVec3 along = core_vec3_subtract(ends[1], ends[0]);
        const double first = along.x != 0 ? along.x : along.y != 0 ? along.y : along.z;
        for (int end = 0; end < 2; end++) {
            uint64_t hash = 1;
            for (int axis = 0; axis < 3; axis++)
                hash = core_mix64(core_mix64(hash + (uint64_t)llround(ends[end].at[axis] * 256)) +
                                  (uint64_t)llround(along.at[axis] / first * 0x1p24));
            sum += end ? hash : -hash;
        }
    }
    return sum == 0;
}

static CoreVec3 read_point(char *text) {
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++) point.at[axis] = strtod(text, &text);
    return point;
}

static void read_face(TestMesh *mesh, char *line, const CoreVec3 *points, long point_count) {
    CoreVec3 first = {0}, last = {0};
    for (int corner = 0; (line = strchr(line, ' ')) != NULL; corner++) {
        long number = strtol(line, &line, 10);
        assert_in_range(number, 1, point_count);
        if (corner == 0) first = points[number - 1];
        if (corner >= 2) test_mesh_add(mesh, first, last, points[number - 1]);
        last = points[number - 1];
    }
}

TestMesh test_read_obj(const char *path) {
    CoreBytes file = test_read_file(path);
    CoreVec3 *points = calloc(file.size / strlen("v 0 0 0") + 1, sizeof *points), origin = {0};
    if (!points) abort();
    long point_count = 0;
    TestMesh mesh = {0};
    for (char *line = (char *)file.bytes, *end = line; *line; line = ++end) {
        while (*end != '\n') assert_true(*end++);
        *end = '\0';
        if (strncmp(line, "# origin ", 9) == 0) origin = read_point(line + 9);
        if (strncmp(line, "v ", 2) == 0)
            points[point_count++] = core_vec3_add(origin, read_point(line + 2));
        if (strncmp(line, "f ", 2) == 0) read_face(&mesh, line, points, point_count);
    }
    free(points);
    core_bytes_free(&file);
    return mesh;
}

enum { JSON_SIZE_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8 };

static uint32_t word_at(const CoreBytes *file, size_t offset) {
    uint32_t word;
    assert_true(offset + sizeof word <= file->size);
    memcpy(&word, file->bytes + offset, sizeof word);
    return word;
}

json_t *test_read_glb_json(const char *path) {
    CoreBytes file = test_read_file(path);
    json_t *root = json_loadb((const char *)file.bytes + JSON_AT, word_at(&file, JSON_SIZE_AT),
                              JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(root);
    core_bytes_free(&file);
    return root;
}

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const json_t *item(const json_t *object, const char *list, size_t index) {
    return json_array_get(json_object_get(object, list), index);
}

static uint32_t element_word(const CoreBytes *file, const json_t *root, const json_t *accessor,
                             size_t element, int word) {
    const json_t *view = item(root, "bufferViews", whole(accessor, "bufferView"));
    size_t stride = whole(view, "byteStride") ? whole(view, "byteStride") : sizeof(uint32_t);
    return word_at(file, JSON_AT + word_at(file, JSON_SIZE_AT) + CHUNK_HEADER +
                             whole(view, "byteOffset") + whole(accessor, "byteOffset") +
                             element * stride + 4 * (size_t)word);
}

static CoreVec3 read_vector(const CoreBytes *file, const json_t *root, const json_t *primitive,
                            const char *attribute, size_t place) {
    const json_t *indices = item(root, "accessors", whole(primitive, "indices"));
    const json_t *accessor =
        item(root, "accessors", whole(json_object_get(primitive, "attributes"), attribute));
    uint32_t index = element_word(file, root, indices, place, 0);
    CoreVec3 vector;
    for (int axis = 0; axis < 3; axis++)
        vector.at[axis] = core_float_from_bits(element_word(file, root, accessor, index, axis));
    return vector;
}

TestMesh test_read_glb(const char *path) {
    CoreBytes file = test_read_file(path);
    json_t *root = test_read_glb_json(path);
    CoreVec3 origin;
    for (size_t axis = 0; axis < 3; axis++)
        origin.at[axis] = json_number_value(item(item(root, "nodes", 0), "translation", axis));
    TestMesh mesh = {0};
    const json_t *primitive;
    for (size_t part = 0; (primitive = item(item(root, "meshes", 0), "primitives", part)); part++) {
        size_t count = whole(item(root, "accessors", whole(primitive, "indices")), "count");
        for (size_t first = 0; first < count; first += 3) {
            CoreVec3 corners[3];
            for (size_t i = 0; i < 3; i++)
                corners[i] = core_vec3_add(
                    origin, read_vector(&file, root, primitive, "POSITION", first + i));
            CoreVec3 normal = read_vector(&file, root, primitive, "NORMAL", first);
            assert_close(core_vec3_dot(normal, core_vec3_normalize(twice_area(corners))), 1, 1e-6);
            test_mesh_add(&mesh, corners[0], corners[1], corners[2]);
        }
    }
    json_decref(root);
    core_bytes_free(&file);
    return mesh;
}
