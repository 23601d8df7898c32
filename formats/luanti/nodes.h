// Luanti's nodes look much as Minecraft's blocks do, so they are drawn from that table.
#ifndef FORMATS_LUANTI_NODES_H
#define FORMATS_LUANTI_NODES_H

enum { FORMAT_NODE_NAME_BYTES = 128, FORMAT_NODE_TURNS = 32 };

typedef struct {
    char text[FORMAT_NODE_NAME_BYTES + 64];
} FormatNodeBlock;

// As "oak_stairs[facing=east]"; or for a node that is unknown, its own name. `turn` is the low five
// bits of its param2.
FormatNodeBlock format_block_of_node(const char *name, int turn);
// Of the node over a door, which is hidden because the door's own is two cells high.
FormatNodeBlock format_block_over_door(const char *name, int turn);
#endif
