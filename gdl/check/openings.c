#include "gdl/check/openings.h"

#include "gdl/check/check.h"

void gdl_check_opening(GdlLoader *loader, const GdlCall *call) {
    if (!call->builtin || call->builtin->parameters[0].naming != GDL_NAMES_SCREEN ||
        call->argument_count == 0)
        return;
    const GdlExpression *name = call->arguments[0];
    if (name->kind != GDL_EXPRESSION_LITERAL || name->literal.type != GDL_TYPE_STRING) return;
    const GdlEntry *entry =
        gdl_table_find(loader, gdl_kind_scope(GDL_KIND_SCREEN), name->literal.string);
    if (!entry || entry->is_broken) return;
    const GdlDefinition *screen = &entry->definition;
    if (screen->subject.is_player)
        gdl_error(loader, name->place, "%s is 'For Player', so it is always shown, and not opened",
                  screen->name);
    else if (screen->parameter_count > GDL_MAX_OPENING_ARGUMENTS)
        gdl_error(loader, name->place,
                  "a screen that is opened has at most %d parameters; pass more in a Map",
                  GDL_MAX_OPENING_ARGUMENTS);
    else if (screen->parameter_count != call->argument_count - 1)
        gdl_error(loader, name->place, "the screen %s takes %d argument%s after its name, not %d",
                  screen->name, screen->parameter_count, screen->parameter_count == 1 ? "" : "s",
                  call->argument_count - 1);
}
