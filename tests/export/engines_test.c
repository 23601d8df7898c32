// glTF with a palette texture, its parts and their animation.
#include "tests/support/atlases.h"
#include "tests/support/films.h"
#include "tests/support/meshes.h"
#include "tests/support/vox_fixture.h"

#include <stdio.h>

#define YARD "voxkiln export yard.gdl --box -3,-2,-3,6,3,3 --palette "

enum { JSON_SIZE_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8, USHORT = 5123, FLOAT = 5126 };

typedef struct {
    CoreBytes file;
    json_t *root;
} Glb;

static Glb open_glb(const char *path) {
    return (Glb){test_read_file(path), test_read_glb_json(path)};
}

static void close_glb(Glb *glb) {
    core_bytes_free(&glb->file);
    json_decref(glb->root);
}

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const json_t *item(const json_t *object, const char *list, size_t index) {
    return json_array_get(json_object_get(object, list), index);
}

static size_t length_of(const json_t *object, const char *list) {
    return json_array_size(json_object_get(object, list));
}

static uint8_t *bytes_of(const Glb *glb, const json_t *view) {
    return glb->file.bytes + JSON_AT + core_get_little(glb->file.bytes + JSON_SIZE_AT, 4) +
           CHUNK_HEADER + whole(view, "byteOffset");
}

static double number_at(const Glb *glb, size_t number, size_t element, size_t component) {
    const json_t *accessor = item(glb->root, "accessors", number);
    const json_t *view = item(glb->root, "bufferViews", whole(accessor, "bufferView"));
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    const size_t type = whole(accessor, "componentType"), size = type == USHORT ? 2 : 4;
    size_t stride = whole(view, "byteStride");
    if (!stride) stride = size * (shape[0] == 'V' ? (size_t)(shape[3] - '0') : 1);
    const uint8_t *at =
        bytes_of(glb, view) + whole(accessor, "byteOffset") + element * stride + component * size;
    float real;
    if (type != FLOAT) return (double)core_get_little(at, (int)size);
    memcpy(&real, at, sizeof real);
    return real;
}

static void read_property(const Glb *glb, size_t node, const char *name, double time, double *into,
                          size_t size) {
    const json_t *own = item(glb->root, "nodes", node), *channel;
    const json_t *animation = item(glb->root, "animations", 0);
    for (size_t i = 0; i < length_of(own, name); i++)
        into[i] = json_number_value(item(own, name, i));
    for (size_t i = 0; (channel = item(animation, "channels", i)); i++) {
        const json_t *target = json_object_get(channel, "target");
        if (whole(target, "node") != node ||
            strcmp(json_string_value(json_object_get(target, "path")), name) != 0)
            continue;
        const json_t *sampler = item(animation, "samplers", whole(channel, "sampler"));
        const size_t times = whole(sampler, "input");
        for (size_t key = 0; key < whole(item(glb->root, "accessors", times), "count") &&
                             number_at(glb, times, key, 0) <= time;
             key++)
            for (size_t k = 0; k < size; k++)
                into[k] = number_at(glb, whole(sampler, "output"), key, k);
    }
}

static CoreVec3 place(const Glb *glb, size_t node, double time, CoreVec3 point) {
    double shift[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    read_property(glb, node, "translation", time, shift, 3);
    read_property(glb, node, "rotation", time, turn, 4);
    read_property(glb, node, "scale", time, scale, 3);
    for (int axis = 0; axis < 3; axis++) point.at[axis] *= scale[axis];
    const CoreVec3 axis = core_vec3(turn[0], turn[1], turn[2]);
    const CoreVec3 twice = core_vec3_scale(core_vec3_cross(axis, point), 2);
    point =
        core_vec3_add(core_vec3_add(point, core_vec3(shift[0], shift[1], shift[2])),
                      core_vec3_add(core_vec3_scale(twice, turn[3]), core_vec3_cross(axis, twice)));
    for (size_t parent = 0; parent < node; parent++)
        for (size_t i = 0; i < length_of(item(glb->root, "nodes", parent), "children"); i++)
            if ((size_t)json_integer_value(item(item(glb->root, "nodes", parent), "children", i)) ==
                node)
                return place(glb, parent, time, point);
    return point;
}

// The cell behind a triangle's middle must be of the colour that the texture has there.
static double check_triangle(const Glb *glb, const CoreImage *texture, const TestVoxScene *scene,
                             size_t node, const json_t *primitive, size_t first, double time) {
    const json_t *attributes = json_object_get(primitive, "attributes");
    CoreVec3 corners[3], behind = {0};
    size_t vertex = 0;
    for (size_t i = 0; i < 3; i++) {
        vertex = (size_t)number_at(glb, whole(primitive, "indices"), first + i, 0);
        for (size_t axis = 0; axis < 3; axis++) {
            corners[i].at[axis] = number_at(glb, whole(attributes, "POSITION"), vertex, axis);
            behind.at[axis] += (0.29 + 0.13 * (double)(i == 0)) * corners[i].at[axis] -
                               0.1 * number_at(glb, whole(attributes, "NORMAL"), vertex, axis);
        }
        corners[i] = place(glb, node, time, corners[i]);
    }
    const double area =
        core_vec3_length(core_vec3_cross(core_vec3_subtract(corners[1], corners[0]),
                                         core_vec3_subtract(corners[2], corners[0]))) /
        2;
    if (area == 0) return 0;
    behind = place(glb, node, time, behind);
    const CoreMaterialId id = scene->source.type->cell(
        scene->reader,
        core_cell((int32_t)floor(behind.x), (int32_t)floor(behind.y), (int32_t)floor(behind.z)));
    const size_t places = whole(attributes, "TEXCOORD_0");
    assert_int_not_equal(id, CORE_AIR);
    assert_int_equal(test_pixel(texture, (int)(number_at(glb, places, vertex, 0) * texture->width),
                                (int)(number_at(glb, places, vertex, 1) * texture->height)),
                     scene->palette.materials[id].color << 8 | 0xff);
    return area;
}

static double check_frame(const Glb *glb, TestVoxScene *scene, int32_t frame, double rate) {
    CoreError error;
    const json_t *view =
        item(glb->root, "bufferViews", whole(item(glb->root, "images", 0), "bufferView"));
    test_write_file("texture.png", bytes_of(glb, view), whole(view, "byteLength"));
    CoreImage texture = test_read_png("texture.png");
    scene->source.type->close_reader(scene->reader);
    assert_true(format_model_show_frame(scene->vox, frame, &scene->palette, &error));
    scene->source = format_model_source(scene->vox);
    scene->reader = scene->source.type->open_reader(scene->source.self);
    double area = 0;
    for (size_t node = 0; node < length_of(glb->root, "nodes"); node++) {
        const json_t *own = item(glb->root, "nodes", node);
        if (!json_object_get(own, "mesh")) continue;
        const json_t *mesh = item(glb->root, "meshes", whole(own, "mesh"));
        assert_int_equal(length_of(mesh, "primitives"), 1);
        const json_t *primitive = item(mesh, "primitives", 0);
        for (size_t first = 0;
             first < whole(item(glb->root, "accessors", whole(primitive, "indices")), "count");
             first += 3)
            area +=
                check_triangle(glb, &texture, scene, node, primitive, first, (frame + 0.5) / rate);
    }
    core_image_free(&texture);
    return area;
}

static int random_turn(TestRandom *random) {
    const int first = test_random_int(random, 0, 2);
    return first | (first + test_random_int(random, 1, 2)) % 3 << 2 |
           test_random_int(random, 0, 7) << 4;
}

// Two limbs under a body, all of which turn and move. Each is a corner of four cells, with an area
// of 18, and the first changes its colours.
static void write_puppet(TestVox *file, TestRandom *random) {
    test_vox_start(file);
    for (int model = 0; model < 3; model++) {
        test_vox_chunk(file, "SIZE", 2 + model, 3, 2);
        test_vox_chunk(file, "XYZI", 4, test_vox_cell(0, 0, 0, 1 + model),
                       test_vox_cell(1, 0, 0, 4 + model), test_vox_cell(0, 1, 0, 7),
                       test_vox_cell(0, 0, 1, 8));
    }
    static const char *const names[] = {"_name=body", "", "_name=left arm;_loop=1", "_name=right"};
    for (int id = 0; id < 4; id++) {
        char keys[160];
        (void)snprintf(keys, sizeof keys, "_f=0;_r=%d;_t=%d 1 -2|_f=%d;_r=%d;_t=%d %d %d",
                       random_turn(random), 30 * id, test_random_int(random, 1, 5),
                       random_turn(random), 30 * id + 3, test_random_int(random, -9, 9),
                       test_random_int(random, -9, 9));
        if (id != 1) test_vox_transform(file, id, names[id], id ? id + 2 : 1, -1, keys);
    }
    test_vox_group(file, 1, 2, 2);
    test_vox_shape(file, 4, 0, "_f=0|_f=2");
    test_vox_shape(file, 5, 2, "");
    test_vox_palette(file);
}

static void parts_stand_where_a_film_shows_them_in_every_frame(void **state) {
    (void)state;
    TestRandom random = {5};
    static TestVox file;
    for (int trial = 0; trial < test_trials(20); trial++) {
        write_puppet(&file, &random);
        test_write_file("puppet.vox", file.bytes, file.size);
        assert_shell("voxkiln export puppet.vox --parts --fps 12 -o %d.glb; cp %d.glb last", trial,
                     trial);
        TestVoxScene scene;
        test_vox_open(&scene, &file);
        Glb glb = open_glb("last");
        for (int32_t frame = 0; frame <= scene.vox->last_frame; frame++)
            assert_close(check_frame(&glb, &scene, frame, 12), 2 * 18, 1e-3);
        assert_int_equal(length_of(glb.root, "materials"), 1);
        assert_int_equal(length_of(glb.root, "images"), 1);
        assert_string_equal(json_string_value(json_object_get(item(glb.root, "nodes", 1), "name")),
                            "left arm");
        close_glb(&glb);
        test_vox_close(&scene);
    }
    assert_outcome(test_shell("node %s *.glb", GLTF_VALIDATOR), 0, "0.glb: 0 errors, 0 warnings");

    assert_shell("voxkiln export puppet.vox --palette -o whole.glb");
    TestVoxScene scene;
    test_vox_open(&scene, &file);
    Glb glb = open_glb("whole.glb");
    assert_int_equal(length_of(glb.root, "nodes"), 1);
    assert_close(check_frame(&glb, &scene, 0, 1), 2 * 18, 1e-3);
    close_glb(&glb);
    test_vox_close(&scene);
}

static void glass_glow_and_cut_outs_take_two_draw_calls(void **state) {
    (void)state;
    test_write_png("art.png", TEST_QUARTERS(4, 0xff000000, 0x00ff00ff, 0x0000ffff, 0x808080ff));
    test_write_text(
        "yard.gdl",
        "Voxel Glass = (\"Color\" = \"#0AA\" \"Transparency\" = 0.5)\n"
        "Voxel Lamp = (\"Color\" = \"#F80\" \"Glow\" = 4 \"Shine\" = 1 \"Shape\" = \"Ramp\")\n"
        "Voxel Flower = (\"Atlas\" = \"art.png\" \"TileSize\" = 4 \"Tile\" = 0 \"Shape\" = "
        "\"Cross\")\n"
        "Landscape Yard = Over(Box((0, 0, 0) (0, 0, 0) Voxel(Glass) AirVoxel)\n"
        "  Box((2, 0, 0) (2, 0, 0) Voxel(Lamp) AirVoxel)\n"
        "  Box((4, 0, 0) (4, 0, 0) Voxel(Flower) AirVoxel) Heightmap(Plane 0 \"#888\" "
        "AirVoxel))\n");
    assert_shell(YARD "-o a.glb; " YARD "--surface smooth -o b.glb; " YARD
                      "--box 1000000000,-9,0,1000000020,9,9 -o far.glb; "
                      "voxkiln export empty.vox wing.vox slide.vox --parts -o {name}.glb");
    assert_outcome(test_shell("node %s *.glb", GLTF_VALIDATOR), 0,
                   "slide.glb: 0 errors, 0 warnings");
    Glb glb = open_glb("a.glb");
    assert_int_equal(length_of(item(glb.root, "meshes", 0), "primitives"), 2);
    assert_int_equal(length_of(glb.root, "images"), 3);
    assert_string_equal(
        json_string_value(json_object_get(item(glb.root, "materials", 0), "alphaMode")), "MASK");
    assert_string_equal(
        json_string_value(json_object_get(item(glb.root, "materials", 1), "alphaMode")), "BLEND");
    close_glb(&glb);
}

static void what_cannot_be_kept_is_refused(void **state) {
    (void)state;
    assert_outcome(test_command("export slide.vox --parts -o a.obj"), 2, "needs a .glb");
    assert_outcome(test_command("export slide.vox --fps 9 -o a.glb"), 2, "needs --parts");
    assert_shell("echo 'set 9 9 9 #f00' | voxkiln edit slide.vox --world w.world");
    assert_outcome(test_command("export w.world --parts -o a.glb"), 1, "would lack");
    assert_outcome(test_command("export slide.vox --parts --box 0,0,0,1,1,1 -o a.glb"), 1,
                   "would lack");
    assert_false(test_file_exists("a.glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_films(parts_stand_where_a_film_shows_them_in_every_frame),
        test_with_films(glass_glow_and_cut_outs_take_two_draw_calls),
        test_with_films(what_cannot_be_kept_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
