#include "formats/text/text.h"

#include "core/cells/cell_walk.h"

// A number and the space after it. Copying all 16 bytes is quicker than copying `length`.
typedef struct {
    char text[16];
    size_t length;
} Word;

enum { SHAPE_BYTES = sizeof " InnerStair\n" + CORE_POSE_BYTES };
enum { LAYER_BYTES = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE * (4 * 16 + SHAPE_BYTES) };

typedef struct {
    const FormatExport *job;
    CoreOutput *output;
} TextExport;

static char *append_word(char *end, const Word *word) {
    memcpy(end, word->text, sizeof word->text);
    return end + word->length;
}

static char *append_look(char *end, const CoreMaterial *look) {
    const uint32_t color = look->color;
    for (int shift = 20; shift >= 0; shift -= 4) *end++ = "0123456789abcdef"[color >> shift & 15];
    if (look->shape.kind || core_pose_number(look->pose))
        end += snprintf(end, SHAPE_BYTES, " %s%s",
                        core_shape_names[core_max(look->shape.kind, CORE_SHAPE_CUBE)],
                        core_pose_text(look->pose).text);
    *end = '\n';
    return end + 1;
}

static bool write_part(void *context, const CoreBlockPart *part) {
    TextExport *export = context;
    const FormatExport *job = export->job;
    if (!core_progress(job->host, VXK_EXPORTING, part->progress)) return false;
    CoreCell low = part->box.low, high = part->box.high;
    Word words[3][CORE_BLOCK_SIDE] = {0};
    for (int axis = 0; axis < 3; axis++)
        for (int32_t at = low.at[axis]; at < high.at[axis]; at++) {
            Word *word = &words[axis][at - low.at[axis]];
            word->length = (size_t)snprintf(word->text, sizeof word->text, "%d ", at);
        }
    for (int32_t y = low.y; y < high.y; y++) {
        char text[LAYER_BYTES], *end = text;
        for (int32_t z = low.z; z < high.z; z++)
            for (int32_t x = low.x; x < high.x; x++) {
                CoreMaterialId material = core_block_part_cell(part, x, y, z);
                if (material == CORE_AIR) continue;
                end = append_word(end, &words[0][x - low.x]);
                end = append_word(end, &words[1][y - low.y]);
                end = append_word(end, &words[2][z - low.z]);
                end = append_look(end, &job->source.palette->materials[material]);
            }
        if (end > text && !core_output_write(export->output, text, (size_t)(end - text)))
            return false;
    }
    return true;
}

bool format_text_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                       CoreError *error) {
    (void)notes;
    TextExport export = {job, outputs.main};
    return core_walk_cells(job->source, job->box, (CoreCellVisitor){NULL, write_part, &export}) ||
           core_fail_out_of_memory(error);
}
