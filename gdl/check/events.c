// Events have no definitions, so a slip in a name shows as one that is only sent or only handled.
#include "gdl/check/check.h"

enum { HANDLER_PARAMETERS = 2 };

static const char scopes[2] = {0};
enum { HANDLED, SENT };

static const char *handled_event(const GdlEntry *entry) {
    return entry->definition.kind == GDL_KIND_HANDLER ? entry->definition.trigger.event.string
                                                      : NULL;
}

// NULL past the last.
static const char *engine_event(bool is_for_cells, int index) {
    if (is_for_cells) return index < GDL_CELL_EVENT_COUNT ? gdl_cell_events[index].name : NULL;
    return index < GDL_ENGINE_EVENT_COUNT ? gdl_engine_events[index].name : NULL;
}

static bool is_from_engine(const char *event, bool is_for_cells) {
    for (int i = 0; engine_event(is_for_cells, i); i++)
        if (strcmp(event, engine_event(is_for_cells, i)) == 0) return true;
    return false;
}

static void offer_engine_events(GdlLoader *loader, CoreSuggestion *suggestion, bool is_for_cells) {
    for (int i = 0; engine_event(is_for_cells, i); i++)
        gdl_offer_name_alike(loader, suggestion, engine_event(is_for_cells, i));
}

static bool is_handled(const GdlLoader *loader, const char *event) {
    return gdl_table_find(loader, &scopes[HANDLED], event) != NULL;
}

void gdl_declare_handler(GdlLoader *loader, const GdlEntry *entry) {
    const GdlDefinition *handler = &entry->definition;
    if (handled_event(entry)) gdl_table_add(loader, &scopes[HANDLED], handled_event(entry), loader);
    for (int i = 0; i < handler->trigger.need_count; i++) {
        const GdlValue *need = &handler->trigger.needs[i];
        if (need->string) gdl_note_attribute(loader, need->string, need->place, GDL_ATTRIBUTE_READ);
    }
    if (handler->parameter_count > HANDLER_PARAMETERS)
        gdl_error(loader, handler->parameters[HANDLER_PARAMETERS]->place,
                  "a handler has at most two parameters: the sender and the value");
}

// An event that nothing handles is harmless, as a hook for mods, unless it looks like a slip. The
// library has no slips: there, the handler is at fault.
void gdl_check_sent_event(GdlLoader *loader, const GdlValue *event) {
    if (loader->files[event->place.file].is_library &&
        !gdl_table_find(loader, &scopes[SENT], event->string))
        GDL_APPEND(loader, const char *, loader->library_events, loader->library_event_count,
                   event->string);
    gdl_table_add(loader, &scopes[SENT], event->string, loader);
    if (loader->files[event->place.file].is_library || is_handled(loader, event->string) ||
        is_from_engine(event->string, false))
        return;
    CoreSuggestion suggestion = {.typed = event->string};
    offer_engine_events(loader, &suggestion, false);
    for (int i = 0; i < loader->entry_count; i++)
        if (!gdl_offer_name_alike(loader, &suggestion, handled_event(loader->entries[i]))) break;
    if (suggestion.best)
        gdl_warning(loader, event->place, "no Handler takes the event \"%s\"%s",
                    gdl_shown(loader, event->string), gdl_suggest(loader, &suggestion));
}

static void check_handled_event(GdlLoader *loader, const GdlTrigger *trigger) {
    const char *event = trigger->event.string;
    const bool is_for_cells = trigger->is_for_cells;
    if (is_from_engine(event, is_for_cells) || gdl_table_find(loader, &scopes[SENT], event)) return;
    if (is_from_engine(event, !is_for_cells)) {
        gdl_warning(loader, trigger->event.place, "the engine sends \"%s\" %s", event,
                    is_for_cells ? "to no cell"
                                 : "only to cells; say which, as in For Voxel(Chest)");
        return;
    }
    CoreSuggestion suggestion = {.typed = event};
    offer_engine_events(loader, &suggestion, is_for_cells);
    for (int sent = 0; sent < loader->library_event_count; sent++)
        gdl_offer_name_alike(loader, &suggestion, loader->library_events[sent]);
    if (!suggestion.best && !is_for_cells) return;
    const char *known[GDL_CELL_EVENT_COUNT + 1];
    for (int i = 0; i <= GDL_CELL_EVENT_COUNT; i++) known[i] = engine_event(true, i);
    gdl_warning(loader, trigger->event.place, "nothing sends the event \"%s\"%s",
                gdl_shown(loader, event),
                suggestion.best ? gdl_suggest(loader, &suggestion)
                                : gdl_format(loader, "; use %s", gdl_list(loader, known)));
}

static const GdlProperties *attributes_of(const GdlDefinition *definition, bool is_for_cells) {
    const GdlKind kind = definition->kind;
    if (is_for_cells) return kind == GDL_KIND_VOXEL ? &definition->voxel->attributes : NULL;
    if (kind == GDL_KIND_LEVEL) return &definition->level->attributes;
    return kind == GDL_KIND_NPC || kind == GDL_KIND_ITEM || kind == GDL_KIND_PLAYER
               ? &definition->object->attributes
               : NULL;
}

// Has any voxel, or else any object or level, all the attributes?
static bool are_needs_met(const GdlLoader *loader, const GdlTrigger *trigger, bool is_for_cells) {
    for (int i = 0; i < loader->entry_count; i++) {
        const GdlProperties *own = attributes_of(&loader->entries[i]->definition, is_for_cells);
        int met = 0;
        while (own && met < trigger->need_count &&
               gdl_find_property(own, trigger->needs[met].string))
            met++;
        if (met == trigger->need_count) return true;
    }
    return false;
}

// The library's handlers wait for a game to give them voxels.
static void check_needs(GdlLoader *loader, const GdlTrigger *trigger) {
    if (trigger->voxel_count > 0 || trigger->need_count == 0 || loader->error_count > 0 ||
        loader->files[trigger->event.place.file].is_library ||
        are_needs_met(loader, trigger, trigger->is_for_cells))
        return;
    const char *needs = trigger->need_count == 1 ? "this attribute" : "all these attributes";
    if (trigger->is_for_cells)
        gdl_warning(loader, trigger->needs[0].place, "this never runs: no Voxel has %s in its Attr",
                    needs);
    else if (are_needs_met(loader, trigger, true))
        gdl_warning(loader, trigger->needs[0].place,
                    "only a Voxel has %s in its Attr; for cells, write 'For Voxel' before 'With'",
                    needs);
}

void gdl_check_handled_events(GdlLoader *loader) {
    for (int i = 0; i < loader->entry_count; i++) {
        if (!handled_event(loader->entries[i])) continue;
        check_handled_event(loader, &loader->entries[i]->definition.trigger);
        check_needs(loader, &loader->entries[i]->definition.trigger);
    }
}
