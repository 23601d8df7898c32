#include "tests/support/gdl_games.h"

#include "gdl/behavior/builtins.h"
#include "gdl/syntax/limits.h"
#include "gdl/syntax/operators.h"
#include "tests/support/testing.h"

#include <stdio.h>
#include <stdlib.h>

const char *const test_every_form_path = VOXKILN_SOURCE_DIR "/tests/gdl/every_form.gdl";

static bool load_model(void *context, const char *path, const VxkImportDef *import,
                       CorePalette *palette, CoreGrid *grid, CoreError *error) {
    (void)import;
    ((TestGame *)context)->models_loaded++;
    if (strcmp(path, "gone.vox") == 0) return core_fail(error, "%s: no such file", path);
    return core_grid_create(grid, core_box_cube(core_cell(0, 0, 0), 0), error) &&
           core_palette_add(palette, &(CoreMaterial){.color = 0xffffff}, grid->cells, error);
}

static bool load_include(void *context, const char *path, bool is_library, CoreBytes *file,
                         CoreError *error) {
    (void)context;
    char full[PATH_MAX];
    (void)snprintf(full, sizeof full, "%s%s", is_library ? VOXKILN_SOURCE_DIR "/scenes/lib/" : "",
                   path);
    return core_file_read(full, GDL_MAX_FILE_BYTES + 1, file, error);
}

static bool load_art(void *context, const char *path, bool is_library, CoreBytes *file,
                     bool *is_absent, CoreError *error) {
    *is_absent = !load_include(context, path, is_library, file, error);
    return !*is_absent;
}

void test_game_load_bytes(TestGame *loaded, const void *bytes, size_t size) {
    *loaded = (TestGame){0};
    loaded->game =
        gdl_game_load(&(GdlLoadOptions){"game.gdl", bytes, size, &loaded->palette, load_model,
                                        load_include, load_art, .context = loaded});
    assert_non_null(loaded->game);
}

void test_game_load(TestGame *loaded, const char *source) {
    test_game_load_bytes(loaded, source, strlen(source));
}

void test_game_free(TestGame *loaded) {
    gdl_game_destroy(loaded->game);
    core_palette_free(&loaded->palette);
}

void test_print(TestText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (text->size + length >= text->capacity) {
        text->capacity = 2 * (text->size + length + 1);
        char *grown = realloc(text->bytes, text->capacity);
        if (!grown) abort();
        text->bytes = grown;
    }
    va_start(arguments, format);
    text->size += (size_t)vsnprintf(text->bytes + text->size, length + 1, format, arguments);
    va_end(arguments);
}

void test_check_gdl_messages(const char *source, const char *expected, const char *file, int line) {
    TestGame loaded;
    test_game_load(&loaded, source);
    TestText actual = {0};
    for (int i = 0; i < gdl_game_message_count(loaded.game); i++) {
        const GdlMessage *message = gdl_game_message(loaded.game, i);
        test_print(&actual, "%d:%d: %s: %s\n", message->place.line, message->place.column,
                   message->is_error ? "error" : "warning", message->summary);
    }
    _assert_string_equal(actual.bytes ? actual.bytes : "", expected, file, line);
    free(actual.bytes);
    test_game_free(&loaded);
}

static void print_vector(TestText *out, CoreVec3 v) {
    test_print(out, "<%g %g %g>", v.x, v.y, v.z);
}

static void print_value(TestText *out, const GdlValue *value) {
    if (value->type == GDL_TYPE_NONE) test_print(out, "None");
    if (value->type == GDL_TYPE_BOOL) test_print(out, "%s", value->truth ? "true" : "false");
    if (value->type == GDL_TYPE_INT) test_print(out, "%lld", (long long)value->integer);
    if (value->type == GDL_TYPE_FLOAT) test_print(out, "%gf", value->real);
    if (value->type == GDL_TYPE_STRING) test_print(out, "'%s'", value->string);
    if (value->type == GDL_TYPE_POSITION) print_vector(out, value->position);
    if (!(value->type & GDL_TYPE_COLLECTION)) return;
    test_print(out, value->type == GDL_TYPE_MAP ? "map(" : "list(");
    for (int i = 0; i < value->count; i++) {
        if (i > 0) test_print(out, " ");
        print_value(out, &value->members[i]);
    }
    test_print(out, ")");
}

static void print_properties(TestText *out, const GdlProperties *properties) {
    for (int i = 0; i < properties->count; i++) {
        test_print(out, " %s=", properties->items[i].key);
        print_value(out, &properties->items[i].value);
    }
}

static void print_map(TestText *out, const GdlMap *map) {
    static const char *const kinds[] = {"constant", "noise",  "add",   "multiply", "min",
                                        "max",      "ridge",  "curve", "offset",   "reference",
                                        "depth",    "column", "slope"};
    test_print(out, " (%s%s", kinds[map->kind], map->is_volume ? "3" : "");
    if (map->kind == GDL_MAP_NOISE || map->kind == GDL_MAP_OFFSET) print_vector(out, map->vector);
    if (map->number != 0) test_print(out, " %g", map->number);
    for (int i = 0; i < map->operand_count && map->kind != GDL_MAP_REFERENCE; i++)
        print_map(out, map->operands[i]);
    for (int i = 0; i < map->point_count; i++)
        test_print(out, " %g>%g", map->points[i].from, map->points[i].to);
    test_print(out, ")");
}

static void print_land(TestText *out, const CorePalette *palette, const GdlLand *land) {
    static const char *const kinds[] = {"material", "spawn",     "heightmap", "ranges",
                                        "box",      "reference", "sphere",    "model",
                                        "offset",   "over",      "sea",       "scatter"};
    if (land->kind == GDL_LAND_MATERIAL) {
        const CoreMaterial *material = core_palette_get(palette, land->material);
        if (land->material == CORE_AIR)
            test_print(out, " air");
        else
            test_print(out, " %s#%06x", material->name, (unsigned)material->color);
        return;
    }
    test_print(out, " (%s", kinds[land->kind]);
    if (land->spawn_name)
        test_print(out, " %s %s", land->spawns_item ? "item" : "npc", land->spawn_name);
    for (int i = 0; i < 2; i++)
        if (core_vec3_length(land->positions[i]) > 0) print_vector(out, land->positions[i]);
    if (land->map) print_map(out, land->map);
    if (land->number != 0) test_print(out, " %g", land->number);
    if (land->chance != 0) test_print(out, " %g", land->chance);
    for (int i = 0; i < land->range_count; i++) {
        if (land->ranges[i].map) print_map(out, land->ranges[i].map);
        test_print(out, " %g..%g", land->ranges[i].low, land->ranges[i].high);
    }
    for (int i = 0; i < land->branch_count && land->kind != GDL_LAND_REFERENCE; i++)
        print_land(out, palette, land->branches[i]);
    test_print(out, ")");
}

static void print_expression(TestText *out, const GdlExpression *expression);

static void print_list(TestText *out, GdlExpression *const *expressions, int count) {
    test_print(out, "(");
    for (int i = 0; i < count; i++) {
        if (i > 0) test_print(out, ", ");
        print_expression(out, expressions[i]);
    }
    test_print(out, ")");
}

static void print_expression(TestText *out, const GdlExpression *expression) {
    static const char *const prefixes[] = {"",  "Self", "Player", "Level", "",
                                           "-", "!",    "[",      "",      "$"};
    test_print(out, "%s", prefixes[expression->kind]);
    if (expression->kind == GDL_EXPRESSION_LITERAL) print_value(out, &expression->literal);
    if (expression->kind == GDL_EXPRESSION_POSITION) print_list(out, expression->axes, 3);
    if (expression->kind == GDL_EXPRESSION_NEGATE || expression->kind == GDL_EXPRESSION_NOT)
        print_list(out, &expression->operand, 1);
    if (expression->kind == GDL_EXPRESSION_CHAIN) {
        print_expression(out, expression->chain.first);
        for (int i = 0; i < expression->chain.step_count; i++) {
            test_print(out, " %s ", gdl_operators[expression->chain.steps[i].operation].symbol);
            print_expression(out, expression->chain.steps[i].operand);
        }
        test_print(out, "]");
    }
    if (expression->kind == GDL_EXPRESSION_CALL) {
        const GdlCall *call = &expression->call;
        if (call->receiver) print_expression(out, call->receiver);
        test_print(out, "%s%s", call->receiver ? "." : "",
                   call->builtin ? call->builtin->name : call->function.target->name);
        print_list(out, call->arguments, call->argument_count);
    }
}

static void print_tree(TestText *out, const GdlTree *tree) {
    static const char *const kinds[] = {"sequence", "selector", "parallel ", "",      "link ",
                                        "if ",      "do ",      "let ",      "each ", "child"};
    test_print(out, " (%s", kinds[tree->kind]);
    if (tree->kind == GDL_TREE_PARALLEL)
        test_print(out, "%lld %lld", (long long)tree->successes.count,
                   (long long)tree->failures.count);
    else if (tree->kind == GDL_TREE_LINK)
        test_print(out, "%s", tree->link.target->name);
    else if (tree->expression)
        print_expression(out, tree->expression);
    for (int i = 0; i < tree->child_count; i++) print_tree(out, tree->children[i]);
    test_print(out, ")");
}

static void print_object(TestText *out, const GdlObject *object) {
    const GdlAppearance *look = &object->appearance;
    test_print(out, " %dx%dx%d #%06x *%g ", look->size.x, look->size.y, look->size.z,
               (unsigned)look->color, look->scale);
    print_vector(out, look->center);
    CoreCell size = look->size;
    for (int i = 0; look->model && i < size.x * size.y * size.z; i++) {
        CoreCell cell = core_cell(i / size.z / size.y, i / size.z % size.y, i % size.z);
        test_print(out, "%d", core_grid_get(look->model, cell) != CORE_AIR);
    }
    print_properties(out, &object->attributes);
    print_properties(out, &object->camera.properties);
    if (object->tree.target) test_print(out, " tree %s", object->tree.target->name);
    for (int i = 0; i < object->slot_count; i++)
        test_print(out, " %s:%s", object->inventory[i]->name,
                   object->inventory[i]->item.target->name);
}

char *test_game_describe(const TestGame *loaded) {
    if (gdl_game_error_count(loaded->game)) fail_msg("%s", gdl_game_message(loaded->game, 0)->text);
    TestText out = {0};
    test_print(&out, "%s", "");
    for (int i = 0; i < gdl_game_definition_count(loaded->game); i++) {
        const GdlDefinition *definition = gdl_game_syntax(loaded->game, i);
        GdlKind kind = definition->kind;
        test_print(&out, "%s:", definition->name);
        if (kind == GDL_KIND_VOXEL) {
            print_properties(&out, &definition->voxel->properties);
        } else if (kind == GDL_KIND_HEIGHTMAP || kind == GDL_KIND_VOLUMEMAP) {
            print_map(&out, definition->map);
        } else if (kind == GDL_KIND_LANDSCAPE) {
            print_land(&out, &loaded->palette, definition->land);
        } else if (kind == GDL_KIND_TREE) {
            print_tree(&out, definition->tree);
        } else if (kind == GDL_KIND_FUNCTION) {
            print_expression(&out, definition->function->body);
        } else if (kind == GDL_KIND_DATA) {
            print_properties(&out, &definition->data->attributes);
        } else if (kind == GDL_KIND_SCREEN) {
            test_print(&out, " %s", gdl_widget_forms[definition->screen->body->kind].keyword);
        } else if (kind == GDL_KIND_LEVEL) {
            test_print(&out, " %s ", definition->level->landscape.target->name);
            print_value(&out, &definition->level->spawn_point);
            print_properties(&out, &definition->level->attributes);
        } else {
            print_object(&out, definition->object);
        }
        test_print(&out, "\n");
    }
    return out.bytes;
}
