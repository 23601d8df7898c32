// Reads a voxel's shape.
#include "core/cells/shape_model.h"
#include "gdl/check/check.h"

static void warn_if_given(GdlLoader *loader, const GdlProperties *properties, const char *key,
                          const char *shapes) {
    const GdlProperty *property = gdl_find_property(properties, key);
    if (property)
        gdl_warning(loader, property->place, "\"%s\" does nothing unless the \"Shape\" is %s", key,
                    shapes);
}

static uint8_t read_thickness(GdlLoader *loader, const GdlProperties *properties) {
    const GdlValue *value = gdl_read_value(loader, properties, "Thickness", GDL_TYPE_NUMBER);
    if (!value) return 0;
    const double number = gdl_value_number(value);
    if (number == floor(number) && number >= 1 && number <= CORE_FULL_HEIGHT)
        return (uint8_t)number;
    gdl_error(loader, value->place,
              "\"Thickness\" counts sixteenths of a cell, so it is a whole number from 1 to %d",
              CORE_FULL_HEIGHT);
    return 0;
}

CoreShape gdl_read_shape(GdlLoader *loader, const GdlProperties *properties) {
    static const char *const model_keys[] = {GDL_SHAPE_MODEL_KEYS};
    const int faults = loader->fault_count;
    const GdlValue *name = gdl_read_value(loader, properties, "Shape", GDL_TYPE_STRING);
    CoreShape shape = {0};
    if (name) shape.kind = (uint8_t)(1 + gdl_read_choice(loader, name, core_shape_names + 1));
    if (loader->fault_count != faults) return (CoreShape){0};
    if (shape.kind == CORE_SHAPE_LAYER || shape.kind == CORE_SHAPE_POST)
        shape.thickness = read_thickness(loader, properties);
    else
        warn_if_given(loader, properties, "Thickness", "\"Layer\" or \"Post\"");
    for (size_t i = 0; shape.kind != CORE_SHAPE_MODEL && i < CORE_COUNT(model_keys); i++)
        warn_if_given(loader, properties, model_keys[i], "\"Model\"");
    return shape;
}

// A chunk with no palette is all of the voxel's own looks.
static CoreMaterialId own_material(const GdlVoxel *voxel) {
    if (gdl_find_property(&voxel->properties, "Palette") ||
        gdl_find_property(&voxel->properties, "Model"))
        return CORE_AIR;
    const size_t count = (size_t)core_box_volume(voxel->model->box);
    for (size_t i = 0; i < count; i++)
        if (voxel->model->cells[i]) return voxel->model->cells[i];
    return CORE_AIR;
}

uint32_t gdl_model_color(const GdlLoader *loader, const GdlVoxel *voxel, uint32_t own) {
    const size_t volume = (size_t)core_box_volume(voxel->model->box);
    uint64_t sums[3] = {0}, count = 0;
    for (const CoreMaterialId *cell = voxel->model->cells; cell < voxel->model->cells + volume;
         cell++) {
        const uint32_t color = core_palette_get(loader->options.palette, *cell)->color;
        for (int channel = 0; channel < 3; channel++) sums[channel] += color >> 8 * channel & 0xff;
        count += *cell != CORE_AIR;
    }
    if (count == 0 || own_material(voxel)) return own;
    return (uint32_t)(sums[2] / count << 16 | sums[1] / count << 8 | sums[0] / count);
}

CoreGeometry *gdl_create_model_geometry(GdlLoader *loader, const GdlVoxel *voxel) {
    if (!voxel->model) return NULL;
    CoreError error;
    CoreGeometry *geometry = core_geometry_from_model(voxel->model, own_material(voxel), &error);
    if (geometry) return geometry;
    gdl_stop_if_out_of_memory(loader, &error);
    const GdlProperty *cells = gdl_find_property(&voxel->properties, "Model");
    if (!cells) cells = gdl_find_property(&voxel->properties, "Chunk");
    gdl_error(loader, cells->value.place, "%s", error.message);
    return NULL;
}
