#include "tests/fuzz/checks.h"

#include "core/cells/optics.h"
#include "tests/support/testing.h"

static bool is_within(float value, float high) { return value >= 0 && value <= high; }

void fuzz_check_palette(const CorePalette *palette) {
    for (uint32_t id = 1; id < palette->count; id++) {
        const CoreMaterial *material = &palette->materials[id];
        assert_non_null(memchr(material->name, 0, sizeof material->name));
        assert_true(material->color <= 0xffffff);
        assert_true(is_within(material->transparency, 1) && is_within(material->shine, 1));
        assert_true(core_material_optics_are_sound(material));
        assert_true(is_within(material->glow, 100) && is_within(material->variation, 1));
    }
}

static void check_block(CoreSource source, void *reader, CoreCell near, int detail) {
    int level = CORE_BLOCK_LEVEL + detail;
    CoreCell origin = core_cell_align(near, level);
    CoreBound bound = source.type->bound(reader, origin, level, detail);
    CoreBlock block;
    source.type->block(reader, origin, detail, &block);
    // A sample, as single cells are slow: the one asked for, and a slanting line through the block.
    for (int i = 0; i <= CORE_BLOCK_SIDE; i++) {
        CoreCell in = core_cell(i, i * 7 % CORE_BLOCK_SIDE, i * 3 % CORE_BLOCK_SIDE), cell;
        for (int axis = 0; axis < 3; axis++) {
            if (i == CORE_BLOCK_SIDE) in.at[axis] = (near.at[axis] - origin.at[axis]) >> detail;
            cell.at[axis] = origin.at[axis] + (in.at[axis] << detail);
        }
        CoreMaterialId id = block.cells[core_block_index(in.x, in.y, in.z)];
        assert_true(id == CORE_AIR || id < source.palette->count);
        bool is_inside = core_box_contains(bound.box, cell);
        if (!bound.fill) assert_true(id == CORE_AIR || is_inside);
        if (detail > 0) continue;
        assert_int_equal(id, source.type->cell(reader, cell));
        if (bound.fill) assert_int_equal(id, is_inside ? bound.fill : CORE_AIR);
    }
}

void fuzz_check_source(CoreSource source, CoreCell near) {
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    check_block(source, reader, near, 0);
    check_block(source, reader, near, 2);
    source.type->close_reader(reader);
}
