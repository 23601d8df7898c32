#include "app/cli/commands.h"
#include "app/options/together.h"
#include "app/serve/log.h"
#include "app/serve/orders.h"
#include "core/os/clock.h"
#include "core/os/signals.h"

static void print_line(void *context, const NetLine *line) {
    (void)context;
    app_log("%s", net_line_text(line).text);
}

static AppStatus serve(AppSteward *steward, const CoreInterrupts *interrupts) {
    AppOrders orders = {0};
    // Nobody could join without it. The program reports the failure as it ends.
    steward->should_quit = puts(net_server_invite(steward->server)) < 0 || fflush(stdout) != 0;
    while (!steward->should_quit && !core_interrupts_are_waiting(interrupts)) {
        const double due = app_steward_step(steward, core_clock_seconds());
        if (!steward->should_quit) app_orders_read(&orders, steward);
        if (!steward->should_quit) net_server_wait(steward->server, due - core_clock_seconds());
    }
    CoreError error;
    const AppStatus status = steward->failure.message[0] ? app_fail(&steward->failure) : APP_DONE;
    return app_steward_close(steward, &error) ? status : app_fail(&error);
}

AppStatus app_command_serve(int argc, char **argv) {
    AppCommand command = {
        .name = "serve",
        .about = "Run a game for guests to join, with no display. The first line of output is the "
                 "invite. Type help for the host's commands. It saves every few seconds, and when "
                 "it is stopped.",
        .example = "sheeponia --world ours.world",
    };
    AppHosting hosting;
    VxkWorldDef def;
    app_add_hosting(&command, &hosting);
    app_add_scene(&command, &def);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    // They are never let through: one that waits is a request to save and stop.
    const CoreInterrupts interrupts = core_interrupts_hold();
    core_signals_fail_background_reads();
    def.host = app_log_host();
    EngineSceneOptions scene = engine_scene_options_from(&def);
    scene.use = ENGINE_PLAY;
    const NetServerOptions options = {hosting.address, hosting.port, hosting.max_guests,
                                      .hear = print_line};
    AppSteward steward;
    CoreError error;
    return app_steward_open(&steward, &scene, &options, &error) ? serve(&steward, &interrupts)
                                                                : app_fail_to_open(&error);
}
