#include "formats/voxelise/gltf_types.h"

#include <stdio.h>
#include <string.h>

enum { PATH_BYTES = 200 };

typedef enum { WHOLE, NUMBER, FLAG, TEXT, ALPHA_MODE, OBJECT } Type;

enum { ONE = 0, SEVERAL = -1 };

// A list of them ends with {0}.
typedef struct Property {
    const char *name; // "" stands for any.
    Type type;
    int length; // ONE, or that of an array.
    const struct Property *members;
} Property;

#define MEMBERS(...) ((const Property[]){__VA_ARGS__, {0}})
#define PLAIN(name, type)                                                                          \
    { name, type, ONE, NULL }
#define NUMBERS(name, length)                                                                      \
    { name, NUMBER, length, NULL }
#define WHOLES(name)                                                                               \
    { name, WHOLE, SEVERAL, NULL }
#define RECORD(name, ...)                                                                          \
    { name, OBJECT, ONE, MEMBERS(__VA_ARGS__) }
#define RECORDS(name, ...)                                                                         \
    { name, OBJECT, SEVERAL, MEMBERS(__VA_ARGS__) }

#define TEXTURE(name)                                                                              \
    RECORD(name, PLAIN("index", WHOLE), PLAIN("texCoord", WHOLE),                                  \
           RECORD("extensions", RECORD("KHR_texture_transform", NUMBERS("offset", 2),              \
                                       NUMBERS("scale", 2), PLAIN("rotation", NUMBER))))
#define DATA PLAIN("bufferView", WHOLE), PLAIN("byteOffset", WHOLE), PLAIN("componentType", WHOLE)

static const Property document[] = {
    PLAIN("scene", WHOLE),
    RECORDS("scenes", WHOLES("nodes")),
    RECORDS("nodes", PLAIN("mesh", WHOLE), WHOLES("children"), NUMBERS("matrix", 16),
            NUMBERS("translation", 3), NUMBERS("rotation", 4), NUMBERS("scale", 3)),
    RECORDS("meshes",
            RECORDS("primitives", RECORD("attributes", PLAIN("", WHOLE)), PLAIN("indices", WHOLE),
                    PLAIN("material", WHOLE), PLAIN("mode", WHOLE))),
    RECORDS(
        "accessors", DATA, PLAIN("count", WHOLE), PLAIN("type", TEXT), PLAIN("normalized", FLAG),
        RECORD("sparse", PLAIN("count", WHOLE), RECORD("indices", DATA), RECORD("values", DATA))),
    RECORDS("bufferViews", PLAIN("buffer", WHOLE), PLAIN("byteOffset", WHOLE),
            PLAIN("byteLength", WHOLE), PLAIN("byteStride", WHOLE)),
    RECORDS("buffers", PLAIN("uri", TEXT), PLAIN("byteLength", WHOLE)),
    RECORDS("materials", PLAIN("alphaMode", ALPHA_MODE), PLAIN("alphaCutoff", NUMBER),
            NUMBERS("emissiveFactor", 3), TEXTURE("emissiveTexture"),
            RECORD("pbrMetallicRoughness", NUMBERS("baseColorFactor", 4),
                   TEXTURE("baseColorTexture"), PLAIN("metallicFactor", NUMBER),
                   PLAIN("roughnessFactor", NUMBER)),
            RECORD("extensions",
                   RECORD("KHR_materials_pbrSpecularGlossiness", NUMBERS("diffuseFactor", 4),
                          TEXTURE("diffuseTexture")),
                   RECORD("KHR_materials_emissive_strength", PLAIN("emissiveStrength", NUMBER)),
                   RECORD("KHR_materials_transmission", PLAIN("transmissionFactor", NUMBER)))),
    RECORDS("textures", PLAIN("source", WHOLE), PLAIN("sampler", WHOLE)),
    RECORDS("samplers", PLAIN("wrapS", WHOLE), PLAIN("wrapT", WHOLE)),
    RECORDS("images", PLAIN("uri", TEXT), PLAIN("bufferView", WHOLE)),
    {0},
};

// From a value up to the document. It is written out only for an error.
typedef struct Place {
    const struct Place *outer;
    const char *name; // NULL in an array.
    size_t index;
} Place;

static void write_path(const Place *place, char path[PATH_BYTES]) {
    if (place->outer) write_path(place->outer, path);
    const size_t used = strlen(path);
    if (place->name)
        (void)snprintf(path + used, PATH_BYTES - used, "%s%s", used ? "." : "", place->name);
    else
        (void)snprintf(path + used, PATH_BYTES - used, "[%zu]", place->index);
}

static bool blame(const Place *place, CoreError *error) {
    char path[PATH_BYTES] = "";
    write_path(place, path);
    return core_blame(error, "%s", path);
}

static bool is_alpha_mode(const char *text) {
    return text && (!strcmp(text, "OPAQUE") || !strcmp(text, "MASK") || !strcmp(text, "BLEND"));
}

// NULL if it is of the type.
static const char *expected_for(const json_t *value, Type type) {
    switch (type) {
    case WHOLE:
        return json_is_integer(value) && json_integer_value(value) >= 0 ? NULL
                                                                        : "a whole number from 0";
    case NUMBER:
        return json_is_number(value) ? NULL : "a number";
    case FLAG:
        return json_is_boolean(value) ? NULL : "true or false";
    case TEXT:
        return json_is_string(value) ? NULL : "a string";
    case ALPHA_MODE:
        return is_alpha_mode(json_string_value(value)) ? NULL : "OPAQUE, MASK or BLEND";
    default:
        return json_is_object(value) ? NULL : "an object";
    }
}

static bool check_members(json_t *object, const Property *members, const Place *place,
                          CoreError *error);

static bool check_value(json_t *value, const Property *property, const Place *place,
                        CoreError *error) {
    const char *expected = expected_for(value, property->type);
    if (expected) return core_fail(error, "expected %s", expected) || blame(place, error);
    return !property->members || check_members(value, property->members, place, error);
}

static bool check_property(json_t *value, const Property *property, const Place *place,
                           CoreError *error) {
    if (property->length == ONE) return check_value(value, property, place, error);
    if (property->length != SEVERAL && json_array_size(value) != (size_t)property->length)
        return core_fail(error, "expected an array of %d numbers", property->length) ||
               blame(place, error);
    if (!json_is_array(value)) return core_fail(error, "expected an array") || blame(place, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!check_value(json_array_get(value, i), property, &(Place){place, NULL, i}, error))
            return false;
    return true;
}

static bool check_members(json_t *object, const Property *members, const Place *place,
                          CoreError *error) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const Place inner = {place, json_object_iter_key(at), 0};
        const Property *property = members;
        while (property->name && property->name[0] && strcmp(property->name, inner.name) != 0)
            property++;
        if (property->name && !check_property(json_object_iter_value(at), property, &inner, error))
            return false;
    }
    return true;
}

bool format_check_gltf_types(json_t *root, CoreError *error) {
    const bool is_version_1 = json_is_object(json_object_get(root, "meshes"));
    return is_version_1 || check_members(root, document, NULL, error);
}
