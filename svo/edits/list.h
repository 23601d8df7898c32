// The commonest leaf of the edit tree, at any level: a few boxes, and single cells over them.
#ifndef SVO_EDITS_LIST_H
#define SVO_EDITS_LIST_H
#include "svo/edits/summary.h"

// These keep a page of 64 full lists within SVO_MAX_PAGE_BYTES.
enum { SVO_MAX_LIST_PIECES = 1536, SVO_MAX_LIST_DOTS = 128 };

typedef struct {
    CoreBox box;
    SvoState state;
} SvoPiece;

typedef struct {
    CoreCell cell;
    SvoState state;
} SvoDot;

// Starts as {0}. No state in it is SVO_UNTOUCHED.
typedef struct {
    SvoPiece *pieces; // They do not overlap.
    SvoDot *dots;     // In the order of core_cell_compare. A dot hides the piece beneath it.
    uint16_t piece_count, dot_count;
} SvoList;

// Makes an empty list one of this size, for the caller to fill in. False when out of memory.
bool svo_list_allocate(SvoList *list, int piece_count, int dot_count);
void svo_list_free(SvoList *list);
size_t svo_list_bytes(const SvoList *list); // On the heap.

SvoState svo_list_get(const SvoList *list, CoreCell cell);

// The state is not SVO_UNTOUCHED. False, with nothing changed, when out of memory.
bool svo_list_set(SvoList *list, CoreCell cell, SvoState state);
// Fails, with nothing changed, if that would leave more than `piece_limit` pieces.
bool svo_list_fill(SvoList *list, SvoPiece piece, int piece_limit, CoreError *error);
// Makes the empty `part` a copy of what lies in the box. False when out of memory.
bool svo_list_clip(const SvoList *list, CoreBox box, SvoList *part);

// Adds a piece that overlaps no other to an array with room for it, joining it to any with which
// it makes a box. Gives the new count.
int svo_add_piece(SvoPiece *pieces, int count, SvoPiece piece);

// Is given boxes that do not overlap, and together hold each edited cell.
typedef void SvoVisit(void *context, CoreBox box, SvoState state);
void svo_list_visit(const SvoList *list, CoreBox within, SvoVisit *visit, void *context);
#endif
