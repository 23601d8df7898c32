// Counts the blocks that a frame will take, before any is allocated.
#ifndef FORMATS_VOX_READ_CENSUS_H
#define FORMATS_VOX_READ_CENSUS_H
#include "formats/vox/read/instances.h"

// Fails if the instances reach into more than `max_blocks` blocks. It goes by the box of the cells
// in each block of a model, and gives up on a scene that overlaps itself very often, so drawing
// must still count.
bool format_vox_check_blocks(const FormatVoxDocument *document, const FormatVoxInstances *instances,
                             uint32_t max_blocks, FormatVoxReport *report);

bool format_vox_fail_blocks(FormatVoxReport *report, const FormatVoxInstance *instance,
                            uint32_t max_blocks);
#endif
