#include "app/batch/batch.h"
#include "app/cli/commands.h"
#include "app/options/formats.h"
#include "core/os/signals.h"

#include <string.h>

typedef struct {
    VxkHost terminal;
    const CoreInterrupts *interrupts; // NULL if none are held.
} Watch;

static bool goes_on(void *context, VxkTask task, double fraction) {
    const Watch *watch = context;
    return watch->terminal.progress(watch->terminal.context, task, fraction) &&
           !(watch->interrupts && core_interrupts_are_waiting(watch->interrupts));
}

// Ctrl-C waits for the old file to be left whole. The threads that read chunks start later, and so
// hold it back too.
static bool export_to_file(VxkWorld *world, const VxkExportDef *def, Watch *watch,
                           VxkError *error) {
    CoreInterrupts interrupts = core_interrupts_hold();
    watch->interrupts = &interrupts;
    bool is_exported = vxk_export(world, def, error);
    watch->interrupts = NULL;
    core_interrupts_release(&interrupts);
    return is_exported;
}

static AppStatus export_world(const AppCommand *command, VxkWorld *world, VxkExportDef def,
                              Watch *watch) {
    VxkWorldInfo info;
    VxkError error;
    if (!vxk_world_info(world, &info, &error)) return app_fail(&error);
    if (info.level && !app_was_given(command, "box"))
        return app_usage_error(command, "a landscape is endless: choose a part of it with --box");
    bool is_printed = strcmp(def.path, "-") == 0;
    if (is_printed) def.path = APP_STANDARD_OUTPUT_PATH;
    bool is_exported =
        is_printed ? vxk_export(world, &def, &error) : export_to_file(world, &def, watch, &error);
    return is_exported ? APP_DONE : app_fail(&error);
}

static AppStatus choose_format(const AppCommand *command, const char *path, VxkFormat *format) {
    const char *name = strcmp(path, "-") == 0 ? ".txt" : path;
    for (int i = 0; vxk_format(i, format); i++)
        if (format->can_export && core_path_has_extension(name, format->extension)) return APP_DONE;
    return app_usage_error(command, "%s: the name must end in %s, which sets the format", path,
                           app_list_extensions(APP_EXPORT_FORMATS).text);
}

typedef struct {
    AppCommand command;
    VxkWorldDef scene;
    VxkExportDef def;
} Order;

// The colours of an .obj go beside it.
static bool claim_side_file(AppBatchJob job, VxkError *error) {
    char path[PATH_MAX];
    if (!core_path_has_extension(job.output, ".obj")) return true;
    (void)snprintf(path, sizeof path, "%.*s.mtl", (int)(strlen(job.output) - strlen(".obj")),
                   job.output);
    return app_guard_claim(job.guard, path, error);
}

static AppStatus export_scene(const void *context, AppBatchJob job) {
    const Order *order = context;
    VxkWorldDef scene = order->scene;
    VxkExportDef def = order->def;
    Watch watch = {.terminal = scene.host};
    scene.host = (VxkHost){app_print_message, goes_on, &watch};
    scene.scene = job.scene;
    def.path = job.output;
    VxkError error;
    if (!claim_side_file(job, &error)) return app_fail(&error);
    VxkWorld *world = vxk_world_open(&scene, &error);
    const AppStatus status =
        world ? export_world(&order->command, world, def, &watch) : app_fail_to_open(&error);
    vxk_world_close(world);
    return status;
}

static AppStatus settle_order(Order *order) {
    const AppCommand *command = &order->command;
    VxkExportDef *def = &order->def;
    VxkFormat format;
    const AppStatus status = choose_format(command, def->path, &format);
    if (status != APP_DONE) return status;
    if (def->is_smooth && !format.is_mesh)
        return app_usage_error(command, "--surface smooth needs a mesh: write a %s file",
                               app_list_extensions(APP_MESH_EXPORT_FORMATS).text);
    if ((def->has_palette || def->has_parts) && strcmp(format.extension, ".glb") != 0)
        return app_usage_error(command, "--%s needs a .glb file",
                               def->has_parts ? "parts" : "palette");
    if (app_was_given(command, "fps") && !def->has_parts)
        return app_usage_error(command, "--fps needs --parts");
    def->extension = format.extension;
    order->scene.output = NULL;
    order->scene.keeps_model_file = (format.can_import && !format.is_mesh) || def->has_parts;
    return APP_DONE;
}

AppStatus app_command_export(int argc, char **argv) {
    Order order = {
        .command =
            {.name = "export",
             .about =
                 "Write each model, or a box of a world, for other tools: as a mesh, as a voxel "
                 "model, or as text with a line, 'x y z rrggbb', for each cell.",
             .example =
                 "sheeponia --box -2424,-8,-3264,-2297,95,-3137 --surface smooth -o part.glb\n"
                 "  voxkiln export *.vox -o meshes/{name}.glb --palette",
             .takes_many_scenes = true},
        .def.path = ""};
    AppCommand *command = &order.command;
    static const char *const surfaces[] = {"cubes", "smooth", NULL};
    int surface = 0;
    char outputs[sizeof(CoreChoices) + 256];
    (void)snprintf(outputs, sizeof outputs, "A %s file, or - for text on standard output. %s",
                   app_list_extensions(APP_EXPORT_FORMATS).text, APP_BATCH_HELP);
    app_add_output(command, outputs, &order.def.path);
    app_add_option(command, "box", "X0,Y0,Z0,X1,Y1,Z1",
                   "The cells to write, both corners included. A landscape needs one.",
                   app_box_value(&order.def.box));
    app_add_option(command, "surface", "cubes|smooth", "The shape of a mesh. Default cubes.",
                   app_choice_value(&surface, surfaces));
    app_add_flag(command, "palette",
                 "For game engines: a .glb with one palette texture, and one draw call.",
                 &order.def.has_palette);
    app_add_flag(command, "parts",
                 "Likewise, with a node for each of a model's named parts, and its animation.",
                 &order.def.has_parts);
    app_add_option(command, "fps", "RATE", "That animation's frames a second. Default 30.",
                   app_real_value(&order.def.frame_rate, 0.001, 1000));
    app_add_scene(command, &order.scene);
    AppStatus status;
    if (!app_command_parse(command, argc, argv, &status)) return status;
    order.def.is_smooth = surface == 1;
    status = settle_order(&order);
    if (status != APP_DONE) return status;
    return app_run_batch(
        &(AppBatch){command, &order.scene, order.def.path, false, export_scene, &order});
}
