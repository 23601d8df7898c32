// Events have no definitions, so a slip in a name shows as one that is only sent or only handled.
#include "gdl/check/check.h"

enum { HANDLER_PARAMETERS = 2 };

static const char scopes[2] = {0};
enum { HANDLED, SENT };

static const char *handled_event(const GdlEntry *entry) {
    return entry->definition.kind == GDL_KIND_HANDLER ? entry->definition.trigger.event.string
                                                      : NULL;
}

static bool is_from_engine(const char *event) {
    for (int i = 0; i < GDL_ENGINE_EVENT_COUNT; i++)
        if (strcmp(event, gdl_engine_events[i].name) == 0) return true;
    return false;
}

static void offer_engine_events(GdlLoader *loader, CoreSuggestion *suggestion) {
    for (int i = 0; i < GDL_ENGINE_EVENT_COUNT; i++)
        gdl_offer_name_alike(loader, suggestion, gdl_engine_events[i].name);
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
        is_from_engine(event->string))
        return;
    CoreSuggestion suggestion = {.typed = event->string};
    offer_engine_events(loader, &suggestion);
    for (int i = 0; i < loader->entry_count; i++)
        if (!gdl_offer_name_alike(loader, &suggestion, handled_event(loader->entries[i]))) break;
    if (suggestion.best)
        gdl_warning(loader, event->place, "no Handler takes the event \"%s\"%s",
                    gdl_shown(loader, event->string), gdl_suggest(loader, &suggestion));
}

void gdl_check_handled_events(GdlLoader *loader) {
    for (int i = 0; i < loader->entry_count; i++) {
        const char *event = handled_event(loader->entries[i]);
        if (!event || is_from_engine(event) || gdl_table_find(loader, &scopes[SENT], event))
            continue;
        CoreSuggestion suggestion = {.typed = event};
        offer_engine_events(loader, &suggestion);
        for (int sent = 0; sent < loader->library_event_count; sent++)
            gdl_offer_name_alike(loader, &suggestion, loader->library_events[sent]);
        if (suggestion.best)
            gdl_warning(loader, loader->entries[i]->definition.trigger.event.place,
                        "nothing sends the event \"%s\"%s", gdl_shown(loader, event),
                        gdl_suggest(loader, &suggestion));
    }
}
