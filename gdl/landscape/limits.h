// What a landscape may ask for. Each limit is refused with a message, never passed silently.
#ifndef GDL_LANDSCAPE_LIMITS_H
#define GDL_LANDSCAPE_LIMITS_H

enum {
    // Evaluation recurses, with several kilobytes of stack at each level.
    GDL_MAX_LANDSCAPE_DEPTH = 256,
    // Each reader keeps a batch of values for every distinct map.
    GDL_MAX_DISTINCT_MAPS = 4096,
    // A block may visit every form, so references that double at each step must stop somewhere.
    GDL_MAX_LANDSCAPE_FORMS = 16384,
    // A form is compiled again for each offset at which it is used.
    GDL_MAX_COMPILED_FORMS = 1 << 17,
    // Things are baked into dense stamps of two bytes a cell.
    GDL_MAX_THING_REACH = 128,
    GDL_MAX_STAMP_CELLS = 1 << 24,
    // Every cell looks at all the sites whose things could reach it.
    GDL_MAX_THING_SPACINGS = 8,
};

// Twice the world's width. Further away, noise would begin to lose its detail.
#define GDL_MAX_LAND_OFFSET 4294967296.0
// The product of two values stays finite, so that no map can overflow or become NaN.
#define GDL_MAX_MAP_VALUE 1e100
#endif
