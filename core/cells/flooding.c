#include "core/cells/flooding.h"

#include "core/cells/texture.h"

// Leaves what of each lies outside the piece's box, and gives their new count.
static int carve(CorePiece *remains, int count, int most, const CorePiece *piece) {
    for (int i = count; i-- > 0;) {
        CorePiece part = remains[i];
        bool meets = true;
        for (int axis = 0; axis < 3; axis++)
            meets &= part.low[axis] < piece->high[axis] && part.high[axis] > piece->low[axis];
        if (!meets) continue;
        remains[i] = remains[--count];
        for (int step = 0; step < CORE_FACES && count < most; step++) {
            const int axis = (step / 2 + 1) % 3; // Layers first, which leaves the surface whole.
            CorePiece outside = part;
            if (step % 2 && part.high[axis] > piece->high[axis])
                outside.low[axis] = part.high[axis] = piece->high[axis];
            else if (step % 2 == 0 && part.low[axis] < piece->low[axis])
                outside.high[axis] = part.low[axis] = piece->low[axis];
            else
                continue;
            remains[count++] = outside;
        }
    }
    return count;
}

int core_flood_pieces(CorePiece *pieces, int count, int most, uint16_t liquid) {
    if (count >= most) return count;
    CorePiece *remains = pieces + count;
    *remains = (CorePiece){.high = {1, 1, 1}, .material = liquid};
    int added = 1;
    for (int i = 0; i < count; i++)
        if (pieces[i].plane_count == 0) added = carve(remains, added, most - count, &pieces[i]);
    return count + added;
}
