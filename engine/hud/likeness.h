// Paints the picture of a voxel or of an object, to fill a square.
#ifndef ENGINE_HUD_LIKENESS_H
#define ENGINE_HUD_LIKENESS_H
#include "core/cells/instance.h"

typedef struct {
    uint32_t *pixels; // 0xAARRGGBB with premultiplied alpha, top row first.
    int side;
} EngineLikeness;

void engine_paint_material(const CorePalette *palette, CoreMaterialId material,
                           EngineLikeness likeness);
void engine_paint_color(uint32_t color, EngineLikeness likeness); // As a cube.
// Of something that faces -Z. A flat thing is seen from its side, and a tall thin item leans.
void engine_paint_models(const CorePalette *palette, const CoreInstance *instances, int count,
                         bool is_item, EngineLikeness likeness);
#endif
