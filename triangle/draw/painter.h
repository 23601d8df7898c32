// The programs of one pass over meshes. Each is set up when the pass first needs it.
#ifndef TRIANGLE_DRAW_PAINTER_H
#define TRIANGLE_DRAW_PAINTER_H
#include "triangle/draw/frame.h"

// The rest starts as 0. Nothing else may make a program current while it is in use.
typedef struct {
    TriangleFrame *frame;
    const TrianglePass *pass;
    bool is_for_objects;
    const TriangleProgram *current;
    unsigned ready_kinds;
} TrianglePainter;

// Makes that kind's program current. NULL on failure.
const TriangleProgram *triangle_take_up(TrianglePainter *painter, TriangleKind kind);
// A chunk's are set already.
void triangle_set_axes(const TriangleProgram *program, const CoreVec3 axes[3]);
#endif
