// What every binary glTF file of ours is made of.
#ifndef FORMATS_GLTF_DOCUMENT_H
#define FORMATS_GLTF_DOCUMENT_H
#include "formats/meshes/surface.h"

#include <jansson.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are held");

// The format's own constants.
enum { GLTF_USHORT = 5123, GLTF_UINT = 5125, GLTF_FLOAT = 5126 };
enum { GLTF_VERTICES = 34962, GLTF_INDICES = 34963 };

static inline size_t gltf_padded(size_t bytes) { return (bytes + 3) / 4 * 4; }

// As Jansson's functions do, these take over what they are given, and pass a failure on as NULL.
json_t *gltf_with(json_t *object, const char *key, json_t *value);
json_t *gltf_append(json_t *array, json_t *value);

json_t *gltf_describe_root(json_t *nodes); // Its scene is the first of them.
json_t *gltf_describe_point(FormatPoint point);
json_t *gltf_describe_accessor(int view, size_t offset, int type, const char *shape, size_t count);
json_t *gltf_with_glow(json_t *material, const double rgb[3], double glow);
json_t *gltf_with_refraction(json_t *material, double index);
json_t *gltf_with_materials(json_t *root, json_t *materials); // And the extensions that they use.
json_t *gltf_with_images(json_t *root, int first_view, int count); // PNG files, each a texture.
double gltf_roughness_of(const CoreMaterial *material);

// All that comes before the buffer's own bytes. It takes over the root, which may be NULL.
bool gltf_write_start(json_t *root, size_t buffer_bytes, CoreOutput *output, CoreError *error);
void gltf_write_padded(CoreOutput *output, const void *bytes, size_t size);
#endif
