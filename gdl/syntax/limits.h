// The limits on a GDL file. Within them, loading takes time and memory in line with its size.
#ifndef GDL_SYNTAX_LIMITS_H
#define GDL_SYNTAX_LIMITS_H
#include "core/cells/material.h"

enum {
    // With all that it includes. The syntax tree of the densest text takes a hundred times this.
    GDL_MAX_FILE_BYTES = 8 << 20,
    // Of a game. An Include is read by recursion, and compared with each earlier file.
    GDL_MAX_FILES = 256,
    // Of nesting, counted through references. Whatever walks the syntax tree recurses this deep.
    GDL_MAX_DEPTH = 512,
    // Of a name or a number. A voxel's name is kept in its material.
    GDL_MAX_WORD_BYTES = CORE_MAX_NAME_BYTES - 1,
    // Of a tree with each Link written out, since an object keeps state for each.
    GDL_MAX_TREE_NODES = 1000000,
    // Nodes and instructions of all the trees that run, written out likewise.
    GDL_MAX_PROGRAM_SIZE = 4000000,
    // Of a tree, or of List(...). Names are found by a linear search.
    GDL_MAX_ARGUMENTS = 64,
    // Of an object, and of its parts. Both are found by a linear search.
    GDL_MAX_ATTRIBUTES = 1024,
    GDL_MAX_PARTS = 64,
    // Of an appearance, along each axis: the largest model of a .vox.
    GDL_MAX_APPEARANCE_SIDE = 256,
    // Of a "Center" or an "At", along each axis: as far as a picture can see.
    GDL_MAX_OFFSET = 1 << 20,
    // Of all appearances together, since "Fill" asks for many cells in few words.
    GDL_MAX_APPEARANCE_CELLS = 1 << 26,
    // Of each file of an atlas.
    GDL_MAX_ATLAS_BYTES = 32 << 20,
    // Of a file that an Image names. Its pixels count among the cells of the models.
    GDL_MAX_IMAGE_BYTES = 128 << 20,
    // In cells. Each pixel's place must fit the world.
    GDL_MAX_IMAGE_SPACING = 1 << 16,
    // The model files of a game, and the cells of their boxes together, at two bytes each.
    GDL_MAX_MODELS = 1024,
    GDL_MAX_MODEL_CELLS = 1 << 27,
    // Of all that objects take from those that they extend, since each gets and checks a copy.
    GDL_MAX_INHERITED_BYTES = 64 << 20,
    // Through Extends. A game lists each kind in the family of every one.
    GDL_MAX_ANCESTORS = 256,
    // Items, NPCs and the player together. A game's index of objects holds a kind in 16 bits.
    GDL_MAX_KINDS = 1 << 16,
    // Of the player's inventory, which is searched linearly.
    GDL_MAX_SLOTS = 256,
    GDL_MAX_STACK_SLOTS = 256,    // Of one holder: each change copies them all.
    GDL_MAX_STACK_SIZE = 1000000, // So that all those slots add up in an int.
    // A level is found by a linear search.
    GDL_MAX_LEVELS = 4096,
    // Handlers and rules together. An object finds its state for one by a linear search.
    GDL_MAX_REACTIONS = 1024,
    // In cells. A body that is blocked tries every height up to its own.
    GDL_MAX_STEP_HEIGHT = 16,
    // Errors, and as many warnings. Nobody reads further.
    GDL_MAX_MESSAGES = 1000,
};

#define GDL_MAX_REAL 1e38 // Every number fits a float.
#endif
