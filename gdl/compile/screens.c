#include "gdl/compile/screens.h"

#include "gdl/compile/compiler.h"

typedef struct {
    const GdlVariable *at[GDL_MAX_WIDGET_VARIABLES];
    int count;
} Variables;

_Static_assert((int)GDL_MAX_ARGUMENTS <= (int)GDL_MAX_WIDGET_VARIABLES, "parameters fit");

static void compile_value(GdlLoader *loader, GdlLiveValue *value, const Variables *variables) {
    value->formula = gdl_compile_formula(loader, value->syntax, variables->at, variables->count);
}

static void compile_widget(GdlLoader *loader, GdlWidget *widget, Variables *variables) {
    if (loader->error_count > 0) return;
    for (int i = 0; i < widget->argument_count; i++)
        compile_value(loader, &widget->arguments[i], variables);
    for (int i = 0; i < widget->property_count; i++)
        compile_value(loader, &widget->properties[i].value, variables);
    const bool binds = widget->kind == GDL_WIDGET_LET || widget->kind == GDL_WIDGET_FOR_EACH;
    if (binds) variables->at[variables->count++] = &widget->variable;
    for (int i = 0; i < widget->child_count; i++)
        compile_widget(loader, widget->children[i], variables);
    variables->count -= binds;
}

static void compile_screen(GdlLoader *loader, const GdlDefinition *definition) {
    GdlScreens *screens = &loader->screens;
    GdlScreen *screen = definition->screen;
    Variables variables = {.count = definition->parameter_count};
    for (int i = 0; i < variables.count; i++) variables.at[i] = definition->parameters[i];
    compile_widget(loader, &screen->head, &variables);
    compile_widget(loader, screen->body, &variables);
    if (screen->button) gdl_add_reading(loader, (GdlReading){.start = screen->button});
    if (screen->button && definition->parameter_count == 0)
        GDL_APPEND(loader, const GdlDefinition *, screens->openers, screens->opener_count,
                   definition);
    if (definition->subject.is_player)
        GDL_APPEND(loader, const GdlDefinition *, screens->layouts, screens->layout_count,
                   definition);
}

void gdl_compile_screens(GdlLoader *loader) {
    for (int i = 0; i < loader->entry_count; i++)
        if (loader->entries[i]->definition.kind == GDL_KIND_SCREEN)
            compile_screen(loader, &loader->entries[i]->definition);
}
