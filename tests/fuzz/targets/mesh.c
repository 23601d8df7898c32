// Meshes, as solids. A crash of Assimp's own ends only its process, and must be a refusal.
#include "tests/fuzz/models.h"
#include "tests/fuzz/target.h"
#include "tests/support/imports.h"

void fuzz_prepare(void) {}

bool fuzz_try(const uint8_t *bytes, size_t size, CoreError *error) {
    return fuzz_try_model(bytes, size, "fuzz.obj", (FormatOptions){.cells = 12, .fill = VXK_SOLID},
                          error);
}

void fuzz_write_seeds(const char *folder) {
    static TestBytes file;
    test_put_obj_box(&file, core_cell(0, 0, 0), core_cell(4, 3, 2));
    test_put_text(&file, "v 0.5 9e-3 1 1 0 0\nl 1 9\np 9\n");
    test_save_bytes(folder, "good_obj", &file);
    file.size = 0;
    test_put_stl(&file, (float[]){0, 0, 0, 8, 0, 0, 0, 2, 4});
    test_save_bytes(folder, "good_stl", &file);
    file.size = 0;
    test_put_text(&file,
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                  "property float z\nproperty uchar red\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\n0 0 0 9\n1 0 0 99\n0 1 1 "
                  "255\n3 0 1 2\n");
    test_save_bytes(folder, "good_ply", &file);
    file.size = 0;
    test_put_text(
        &file,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
        "\"mesh\":0,\"scale\":[-1,2,1]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
        "\"materials\":[{\"alphaMode\":\"BLEND\",\"emissiveFactor\":[1,0.5,0],"
        "\"pbrMetallicRoughness\":"
        "{\"baseColorFactor\":[1,0,0,0.5],\"roughnessFactor\":0.2}}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
        "\"uri\":"
        "\"data:application/"
        "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    test_save_bytes(folder, "good_gltf", &file);
}
