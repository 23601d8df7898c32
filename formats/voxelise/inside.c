// The air between two cells of a column is one gap. Gaps that touch are joined into sets, so the
// work goes with the surface and not with the volume.
#include "formats/voxelise/inside.h"

#include <limits.h>
#include <stdlib.h>

enum { OUTSIDE = 0 };

typedef struct {
    const FormatShell *shell;
    int *starts;  // Of each column's cells, and then their end.
    int *parents; // The outside, and then the gap under each cell.
} Finder;

// Air from `low` up to `high`, which is not included.
typedef struct {
    int low, high, set;
} Gap;

static int compare_cells(const void *first, const void *second) {
    const uint16_t *a = ((const FormatShellCell *)first)->at,
                   *b = ((const FormatShellCell *)second)->at;
    return a[2] != b[2] ? a[2] - b[2] : a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

static int root_of(const Finder *finder, int set) {
    int *parents = finder->parents;
    while (parents[set] != set) set = parents[set] = parents[parents[set]];
    return set;
}

// The lower number wins, so the outside is always a root.
static void join(const Finder *finder, int first, int second) {
    const int a = root_of(finder, first), b = root_of(finder, second);
    finder->parents[core_max(a, b)] = core_min(a, b);
}

// The gap under this cell, in a column whose cells run from `start` to `end`. At `end`, the sky.
static Gap gap_under(const Finder *finder, int cell, int start, int end) {
    const FormatShellCell *cells = finder->shell->at;
    return (Gap){cell > start ? cells[cell - 1].at[1] + 1 : -1,
                 cell < end ? cells[cell].at[1] : INT_MAX,
                 cell > start && cell < end ? cell + 1 : OUTSIDE};
}

// `other` is -1 past the edge.
static void join_columns(const Finder *finder, int column, int other) {
    const int start = finder->starts[column], end = finder->starts[column + 1];
    const int other_start = other < 0 ? 0 : finder->starts[other],
              other_end = other < 0 ? 0 : finder->starts[other + 1];
    for (int i = start, k = other_start; i <= end && k <= other_end;) {
        const Gap a = gap_under(finder, i, start, end),
                  b = gap_under(finder, k, other_start, other_end);
        if (core_max(a.low, b.low) < core_min(a.high, b.high)) join(finder, a.set, b.set);
        if (a.high < b.high)
            i++;
        else
            k++;
    }
}

static void find(const Finder *finder, uint16_t *depths) {
    const FormatShell *shell = finder->shell;
    const int width = shell->size.x, columns = width * shell->size.z;
    for (int i = 0; i < shell->count; i++) {
        finder->starts[shell->at[i].at[2] * width + shell->at[i].at[0] + 1]++;
        finder->parents[i + 1] = i + 1;
    }
    for (int column = 0; column < columns; column++)
        finder->starts[column + 1] += finder->starts[column];
    for (int column = 0; column < columns; column++) {
        join_columns(finder, column, column % width ? column - 1 : -1);
        join_columns(finder, column, column >= width ? column - width : -1);
        if (column % width == width - 1 || column + width >= columns)
            join_columns(finder, column, -1);
    }
    for (int column = 0; column < columns; column++) {
        const int start = finder->starts[column], end = finder->starts[column + 1];
        for (int i = start; i < end; i++) {
            const Gap gap = gap_under(finder, i, start, end);
            if (root_of(finder, gap.set) != OUTSIDE) depths[i] = (uint16_t)(gap.high - gap.low);
        }
    }
}

uint16_t *format_find_inside(FormatShell *shell) {
    const size_t count = (size_t)shell->count,
                 columns = (size_t)shell->size.x * (size_t)shell->size.z;
    if (count) qsort(shell->at, count, sizeof *shell->at, compare_cells);
    Finder finder = {shell, calloc(columns + 1, sizeof(int)), calloc(count + 1, sizeof(int))};
    uint16_t *depths = finder.starts && finder.parents ? calloc(count + 1, sizeof *depths) : NULL;
    if (depths) find(&finder, depths);
    free(finder.starts);
    free(finder.parents);
    return depths;
}
