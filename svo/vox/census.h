// Counts the blocks that a frame will take, before any is allocated.
#ifndef SVO_VOX_CENSUS_H
#define SVO_VOX_CENSUS_H
#include "svo/vox/instances.h"

// Fails if the instances reach into more than `max_blocks` blocks. It goes by the box of the cells
// in each block of a model, and gives up on a scene that overlaps itself very often, so drawing
// must still count.
bool svo_vox_check_blocks(const SvoVoxDocument *document, const SvoVoxInstances *instances,
                          uint32_t max_blocks, SvoVoxReport *report);

bool svo_vox_fail_blocks(SvoVoxReport *report, const SvoVoxInstance *instance, uint32_t max_blocks);
#endif
