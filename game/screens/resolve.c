#include "game/screens/resolve.h"

#include "game/screens/draft.h"
#include "game/screens/glance.h"
#include "game/stacks/stacks.h"
#include "gdl/behavior/titles.h"

enum { WIDGET_STEPS = 8, USUAL_COLUMNS = 9, USUAL_ENTRY_LENGTH = 64 };

typedef struct {
    GameDraft draft;
    GdlString *title;  // An attribute of a stack.
    GameStacks stacks; // Of the last holder, as its slots come together.
} Resolver;

static void resolve(Resolver *resolver, const GdlWidget *syntax);

// None if it was left out.
static GdlDatum argument(GameDraft *draft, const GdlWidget *syntax, int index) {
    const GdlWidgetForm *form = &gdl_widget_forms[syntax->kind];
    return index < syntax->argument_count
               ? game_draft_value(draft, &syntax->arguments[index], form->arguments[index].types,
                                  form->arguments[index].name)
               : gdl_none();
}

static double number_argument(GameDraft *draft, const GdlWidget *syntax, int index, double usual) {
    const GdlDatum value = argument(draft, syntax, index);
    return gdl_number_or(&value, usual);
}

static GameDraftWidget begin(GameDraft *draft, const GdlWidget *syntax, CoreWidgetKind kind) {
    GameDraftWidget made = {core_widget(kind), gdl_none(), .accepts = gdl_bool(true)};
    if (draft->box >= 0)
        made.widget.flags = draft->list->at[draft->box].flags & CORE_WIDGET_DISABLED;
    made.widget.count = kind == CORE_WIDGET_GRID    ? USUAL_COLUMNS
                        : kind == CORE_WIDGET_ENTRY ? USUAL_ENTRY_LENGTH
                                                    : 0;
    game_draft_properties(draft, syntax, &made);
    return made;
}

// Gives its index, or -1.
static int add(GameDraft *draft, const GdlWidget *syntax, const GameDraftWidget *made,
               GdlDatum holder, int slot) {
    if (!gdl_machine_spend(draft->machine, WIDGET_STEPS)) return -1;
    const int index = draft->list->is_cut_short ? -1 : core_widgets_add(draft->list, &made->widget);
    if (index < 0)
        gdl_machine_stop(draft->machine, "a screen has at most %d widgets, and %d MB of text",
                         CORE_MAX_WIDGETS, CORE_MAX_WIDGET_TEXT >> 20);
    GameWidgetTargets *targets = draft->targets;
    if (index < 0 || !targets || !core_widget_takes_input((CoreWidgetKind)made->widget.kind))
        return index;
    const GameWidgetTarget target = {index,  draft->box,    syntax, targets->values.count,
                                     holder, made->accepts, slot,   made->is_whole};
    bool has_memory = true;
    for (int i = 0; syntax->reaction && i < draft->value_count; i++)
        has_memory = has_memory && CORE_APPEND(targets->values, draft->values[i]);
    game_has_memory(draft->game, has_memory && CORE_APPEND(*targets, target));
    return index;
}

static const char *chosen_name(GameDraft *draft, const GameDraftWidget *made, const char *usual) {
    const GdlDatum *name = &made->name;
    if (name->type == GDL_TYPE_STRING) return name->string->length ? name->string->text : usual;
    const CoreWidgetText text = game_draft_text(draft, *name);
    return text ? core_widgets_text(draft->list, text) : usual;
}

static const char *holder_name(const GameDraft *draft, const GdlWidget *syntax, GdlDatum holder) {
    const GdlExpression *written = syntax->arguments[0].syntax;
    if (holder.type == GDL_TYPE_PLAYER && holder.object == draft->machine->self.object)
        return gdl_kind_keywords[GDL_KIND_PLAYER];
    return written->kind == GDL_EXPRESSION_VARIABLE ? written->variable->name : "slot";
}

static void show_stack(Resolver *resolver, GameDraftWidget *made, GameStack stack) {
    GameDraft *draft = &resolver->draft;
    CoreWidget *widget = &made->widget;
    widget->count = stack.count;
    widget->image = game_draft_text(draft, gdl_string(stack.kind));
    if (!widget->tooltip)
        widget->tooltip =
            game_draft_text(draft, game_stack_attribute(draft->game, stack, resolver->title));
    if (!widget->tooltip)
        widget->tooltip =
            core_widgets_keep(draft->list, gdl_title_of(draft->machine, stack.kind).text);
    const double condition = made->has_bar ? -1 : game_stack_condition(draft->game, stack);
    if (condition >= 0) widget->value = condition;
}

// A slot that its holder lacks is left out.
static void resolve_slots(Resolver *resolver, const GdlWidget *syntax) {
    GameDraft *draft = &resolver->draft;
    GameStacks *stacks = &resolver->stacks;
    const bool is_one = syntax->kind == CORE_WIDGET_SLOT;
    const GdlDatum holder = argument(draft, syntax, 0);
    if (!gdl_are_equal(draft->machine, &holder, &stacks->holder))
        game_read_stacks(draft->game, holder, stacks);
    const double first = floor(number_argument(draft, syntax, 1, is_one ? -1 : 0));
    const double count = is_one ? 1 : number_argument(draft, syntax, 2, INT32_MAX);
    const int end = (int)core_clamp_real(first + count, 0, stacks->count);
    const GameDraftWidget blank = begin(draft, syntax, CORE_WIDGET_SLOT);
    const char *chosen = chosen_name(draft, &blank, holder_name(draft, syntax, holder));
    char name[CORE_MAX_WIDGET_NAME_BYTES] = ""; // A copy, since the list's texts may move.
    memcpy(name, chosen, strnlen(chosen, sizeof name - 1));
    for (int slot = (int)core_clamp_real(first, 0, end); slot < end; slot++) {
        GameDraftWidget made = blank;
        if (stacks->at[slot].count > 0) show_stack(resolver, &made, stacks->at[slot]);
        made.widget.name = game_draft_name(draft, name, slot);
        if (add(draft, syntax, &made, holder, slot) < 0) return;
    }
}

static void read_slider(GameDraft *draft, const GdlWidget *syntax, CoreWidget *widget) {
    const double farthest = 1e15; // The span must not overflow.
    widget->least = core_clamp_real(number_argument(draft, syntax, 1, 0), -farthest, farthest);
    widget->most = core_clamp_real(number_argument(draft, syntax, 2, 1), widget->least, farthest);
    widget->value = core_clamp_real(number_argument(draft, syntax, 0, widget->least), widget->least,
                                    widget->most);
}

// Gives what input calls it, unless it has a "Name". That lasts until the next text is kept.
static const char *read_arguments(GameDraft *draft, const GdlWidget *syntax, CoreWidget *widget) {
    if (widget->kind == CORE_WIDGET_IMAGE) {
        widget->image =
            game_draft_image(draft, argument(draft, syntax, 0), syntax->arguments[0].syntax->place);
    } else if (widget->kind == CORE_WIDGET_BAR) {
        const double value = number_argument(draft, syntax, 0, 0);
        const double most = number_argument(draft, syntax, 1, 0);
        widget->value = most > 0 ? core_clamp_real(value / most, 0, 1) : 0;
    } else if (widget->kind == CORE_WIDGET_SLIDER) {
        read_slider(draft, syntax, widget);
    } else if (syntax->argument_count > 0) {
        widget->text = game_draft_text(draft, argument(draft, syntax, 0));
    }
    if (widget->kind != CORE_WIDGET_BUTTON) return syntax->variable.name;
    const CoreWidgetText label = widget->text ? widget->text : widget->image;
    return label ? core_widgets_text(draft->list, label) : "button";
}

static void resolve_children(Resolver *resolver, const GdlWidget *syntax) {
    for (int i = 0; i < syntax->child_count; i++) resolve(resolver, syntax->children[i]);
}

static void resolve_shown(Resolver *resolver, const GdlWidget *syntax) {
    GameDraft *draft = &resolver->draft;
    GameDraftWidget made = begin(draft, syntax, (CoreWidgetKind)syntax->kind);
    const char *name = chosen_name(draft, &made, NULL);
    if (name) made.widget.name = game_draft_name(draft, name, -1);
    name = read_arguments(draft, syntax, &made.widget);
    if (name && !made.widget.name) made.widget.name = game_draft_name(draft, name, -1);
    const int index = add(draft, syntax, &made, gdl_none(), -1);
    const int outer = draft->box;
    draft->box = index;
    resolve_children(resolver, syntax);
    draft->box = outer;
    core_widgets_end(draft->list, index);
}

static void resolve_with(Resolver *resolver, const GdlWidget *syntax, GdlDatum value) {
    GameDraft *draft = &resolver->draft;
    draft->values[draft->value_count++] = value;
    resolve_children(resolver, syntax);
    draft->value_count--;
}

// A map gives its keys.
static void resolve_for_each(Resolver *resolver, const GdlWidget *syntax) {
    GdlMachine *machine = resolver->draft.machine;
    const GdlDatum list = argument(&resolver->draft, syntax, 0);
    const uint64_t occasion = machine->occasion;
    for (int i = 0; list.type != GDL_TYPE_NONE && i < list.list->count && !machine->is_stopped;
         i += list.type == GDL_TYPE_MAP ? 2 : 1) {
        machine->occasion = core_mix64(occasion + (uint64_t)i + 1);
        resolve_with(resolver, syntax, list.list->at[i]);
    }
    machine->occasion = occasion;
}

// Not inlined, so that only a Link takes the stack's room for variables.
__attribute__((noinline)) static void resolve_link(Resolver *resolver, const GdlWidget *syntax) {
    GameDraft *draft = &resolver->draft;
    GdlDatum values[GDL_MAX_WIDGET_VARIABLES], *outer = draft->values;
    const int outer_count = draft->value_count;
    for (int i = 0; i < syntax->argument_count; i++)
        values[i] = game_draft_value(draft, &syntax->arguments[i], GDL_TYPE_ANY, "");
    draft->values = values;
    draft->value_count = syntax->argument_count;
    resolve(resolver, syntax->link.target->screen->body);
    draft->values = outer;
    draft->value_count = outer_count;
}

static void resolve_if(Resolver *resolver, const GdlWidget *syntax) {
    const GdlDatum test = argument(&resolver->draft, syntax, 0);
    const int branch = gdl_is_true(&test) ? 0 : 1;
    if (branch < syntax->child_count) resolve(resolver, syntax->children[branch]);
}

static void resolve(Resolver *resolver, const GdlWidget *syntax) {
    if (!gdl_machine_spend(resolver->draft.machine, 1)) return;
    resolver->draft.place = syntax->place;
    switch (syntax->kind) {
    case GDL_WIDGET_IF:
        resolve_if(resolver, syntax);
        break;
    case GDL_WIDGET_LET:
        resolve_with(resolver, syntax, argument(&resolver->draft, syntax, 0));
        break;
    case GDL_WIDGET_FOR_EACH:
        resolve_for_each(resolver, syntax);
        break;
    case GDL_WIDGET_LINK:
        resolve_link(resolver, syntax);
        break;
    case GDL_WIDGET_GROUP:
        resolve_children(resolver, syntax);
        break;
    case CORE_WIDGET_SLOT:
    case GDL_WIDGET_SLOTS:
        resolve_slots(resolver, syntax);
        break;
    default:
        resolve_shown(resolver, syntax);
    }
}

static void resolve_open(Resolver *resolver, const GameOpenScreen *open) {
    GameDraft *draft = &resolver->draft;
    const GdlScreen *screen = open->definition->screen;
    draft->value_count = open->definition->parameter_count;
    memcpy(draft->values, open->arguments, sizeof open->arguments);
    draft->list->name = core_widgets_keep(draft->list, open->definition->name);
    if (screen->button) draft->list->button = core_widgets_keep(draft->list, screen->button);
    const GdlLiveValue *backdrop = gdl_widget_property(&screen->head, GDL_KEY_BACKDROP);
    if (backdrop)
        draft->list->backdrop =
            game_draft_color(draft, game_draft_value(draft, backdrop, GDL_TYPE_STRING, "Backdrop"),
                             backdrop->syntax->place);
    resolve(resolver, screen->body);
}

static void resolve_layouts(Resolver *resolver) {
    const Game *game = resolver->draft.game;
    const GdlScreens *screens = gdl_game_screens(game->options.definition);
    for (int i = 0; i < screens->layout_count; i++) {
        const char *level = screens->layouts[i]->subject.level.text;
        if (!level || strcmp(level, game_current(game)->name->text) == 0)
            resolve(resolver, screens->layouts[i]->screen->body);
    }
}

void game_resolve_screen(Game *game, const GamePlayer *viewer, const GameOpenScreen *screen,
                         CoreWidgets *list, GameWidgetTargets *targets) {
    GdlHeap *heap = &game->machine.heap;
    GdlDatum values[GDL_MAX_WIDGET_VARIABLES];
    Resolver resolver; // Its stacks are long, and need not be cleared.
    resolver.draft = (GameDraft){game, &game->machine, list, targets, .values = values, .box = -1};
    resolver.title = gdl_heap_permanent(heap, "Title");
    core_widgets_clear(list);
    if (!game_has_memory(game, resolver.title != NULL)) return;
    GameGlance glance;
    game_begin_glance(game, viewer, &glance);
    game_read_stacks(game, gdl_none(), &resolver.stacks);
    if (screen)
        resolve_open(&resolver, screen);
    else
        resolve_layouts(&resolver);
    list->is_cut_short |= game->machine.is_stopped;
    game_end_glance(game, &glance, resolver.draft.place);
    game_free_draft(&resolver.draft);
}
