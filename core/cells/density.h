// Where the surface of a source really lies between two of its cells, for smooth meshes.
#ifndef CORE_CELLS_DENSITY_H
#define CORE_CELLS_DENSITY_H
#include "core/math/cell.h"

enum { CORE_DENSITY_BATCH = 128 };

typedef struct {
    CoreCell inside, outside;
} CoreLine;

// A reader is one thread's scratch space and caches. Many may read one density at once.
typedef struct {
    void *(*open_reader)(const void *self); // NULL when out of memory.
    void (*close_reader)(void *reader);

    // The share of the way, 0 to 1, at which opaque matter ends on the line between two cells.
    // It is 0.5 where nothing finer than cells is known, and wherever `inside` is not opaque or
    // `outside` is: so a density also serves a source that has been edited since.
    double (*crossing)(void *reader, CoreCell inside, CoreCell outside);
    // The same for up to CORE_DENSITY_BATCH lines, and much quicker if they lie near one another.
    void (*crossings)(void *reader, const CoreLine *lines, int count, double *shares);
} CoreDensityType;

// {0} for a source that has only its cells.
typedef struct {
    const CoreDensityType *type;
    const void *self;
} CoreDensity;
#endif
