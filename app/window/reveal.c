#include "app/window/reveal.h"

enum { FIRST_HALVINGS = 2 };
// A leap is long, in cells, and far longer than the stride before it. So a fast flight is none.
#define SHORTEST_LEAP 64.0
#define STRIDES_IN_A_LEAP 16.0

double app_reveal_next(AppReveal *reveal, CoreVec3 eye, bool is_new_world) {
    double stride = core_vec3_length(core_vec3_subtract(eye, reveal->eye));
    bool has_leapt = stride > fmax(SHORTEST_LEAP, STRIDES_IN_A_LEAP * reveal->stride);
    int halvings = is_new_world || has_leapt ? FIRST_HALVINGS : core_max(reveal->halvings - 1, 0);
    *reveal = (AppReveal){eye, stride, halvings};
    return 1.0 / (1 << halvings);
}
