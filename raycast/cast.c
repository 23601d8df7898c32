#include "raycast/cast.h"

#include <stdlib.h>

struct RaycastCaster {
    SvoTree *tree;
};

RaycastCaster *raycast_caster_create(SvoTree *tree) {
    RaycastCaster *caster = calloc(1, sizeof *caster);
    if (caster) caster->tree = tree;
    return caster;
}

void raycast_caster_destroy(RaycastCaster *caster) { free(caster); }
