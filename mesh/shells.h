// The surface of one cell of any shape, less what its own pieces and its neighbours hide.
//
// As for a ray, a piece hides what lies against it if it is opaque and has no holes, or if both are
// of one clear voxel.
#ifndef MESH_SHELLS_H
#define MESH_SHELLS_H
#include "core/cells/material.h"

// A shell has seven parts: one in each face of its cell, and this, which is all the rest.
enum { MESH_WITHIN = CORE_FACES };

// A flat convex polygon of one material.
typedef struct {
    // In steps from its cell's corner, and anticlockwise. A triangle has its last one twice.
    int16_t corners[4][3];
    CoreMaterialId material; // The cell's, or that of a model's box.
    uint8_t corner_count;
    uint8_t face;    // Whose tile it shows.
    uint8_t part;    // Of its shell.
    bool is_sheet;   // It is seen from behind, too.
    bool is_cut_out; // It has the holes of its tile, if that has any.
} MeshPanel;

typedef struct {
    const MeshPanel *panels;
    int count;
    bool is_whole; // Nothing was hidden.
} MeshShellPart;

typedef struct {
    uint64_t key;
    int first, count;
    bool is_whole;
} MeshShellEntry;

// One thread's cache, for one palette. Starts as {0}.
typedef struct {
    struct {
        MeshPanel *at;
        int count, capacity;
    } panels;
    struct {
        MeshShellEntry *at;
        int count, capacity;
    } entries;
    CoreIndex index;
} MeshShells;

// `beside` is the cell across that face, or air for MESH_WITHIN. The panels last until the next
// call. False when out of memory.
bool mesh_shell_part(MeshShells *shells, const CorePalette *palette, CoreMaterialId id, int part,
                     CoreMaterialId beside, MeshShellPart *found);
void mesh_shells_free(MeshShells *shells);
#endif
