// Checks what is written out in the names of icons and tunes, and in a HUD's styles.
#ifndef GDL_CHECK_PRESENTATION_H
#define GDL_CHECK_PRESENTATION_H
#include "gdl/load/loader.h"

enum {
    GDL_PICTURED_KINDS =
        1U << GDL_KIND_ITEM | 1U << GDL_KIND_VOXEL | 1U << GDL_KIND_NPC | 1U << GDL_KIND_PLAYER
};

bool gdl_is_picture_name(GdlLoader *loader, const char *name);    // Of a file, a colour or a kind.
const char *gdl_music_fault(GdlLoader *loader, const char *name); // NULL if it has none.
void gdl_check_music_attribute(GdlLoader *loader, const GdlProperties *attributes);
void gdl_check_presentation(GdlLoader *loader, const GdlCall *call); // Of any built-in.

// Visits each literal that the expression may give, through If and Otherwise.
typedef void GdlLiteralVisitor(GdlLoader *loader, const GdlValue *literal);
void gdl_visit_outcomes(GdlLoader *loader, const GdlExpression *expression,
                        GdlLiteralVisitor *visit);
#endif
