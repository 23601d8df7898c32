#include "app/serve/orders.h"

#include "app/serve/log.h"
#include "core/base/suggest.h"
#include "core/os/descriptor.h"
#include "net/server/orders.h"

#include <string.h>

static bool save(AppSteward *steward, CoreError *error) {
    if (!engine_scene_save(steward->scene, error)) return false;
    app_log("Saved");
    return true;
}

static bool restart(AppSteward *steward, CoreError *error) {
    (void)error;
    app_steward_restart(steward);
    return true;
}

static bool reload(AppSteward *steward, CoreError *error) {
    if (!app_steward_reload(steward)) return core_fail(error, "the last good version goes on");
    app_log("Reloaded");
    return true;
}

static bool quit(AppSteward *steward, CoreError *error) {
    (void)error;
    steward->should_quit = true;
    return true;
}

// Beside those of net/server/orders.h.
static const struct {
    const char *word, *help;
    bool (*obey)(AppSteward *steward, CoreError *error);
} own_orders[] = {
    {"save", "Save now", save},
    {"restart", "Start the game afresh; what was built stays", restart},
    {"reload", "Read the game's files again", reload},
    {"quit", "Save and stop", quit},
};

static void answer(void *context, const char *line) {
    (void)context;
    app_log("%s", line);
}

static bool obey(AppSteward *steward, const char *line, CoreError *error) {
    for (size_t i = 0; i < CORE_COUNT(own_orders); i++)
        if (strcmp(line, own_orders[i].word) == 0) return own_orders[i].obey(steward, error);
    if (!net_server_obey(steward->server, line, answer, NULL, error)) return false;
    for (size_t i = 0; strcmp(line, "help") == 0 && i < CORE_COUNT(own_orders); i++)
        app_log("%-*s%s", NET_ORDER_COLUMN, own_orders[i].word, own_orders[i].help);
    return true;
}

static void end_line(AppOrders *orders, AppSteward *steward) {
    CoreError error;
    size_t length = orders->length;
    orders->length = 0;
    if (length < sizeof orders->line) {
        while (length > 0 && strchr(" \t\r", orders->line[length - 1])) length--;
        orders->line[length] = '\0';
        if (length == 0 || obey(steward, orders->line + strspn(orders->line, " \t"), &error))
            return;
    } else {
        core_fail(&error, "a command has less than %zu bytes", sizeof orders->line);
    }
    core_tell(engine_scene_host(steward->scene), VXK_ERROR, "%s", error.message);
}

void app_orders_read(AppOrders *orders, AppSteward *steward) {
    char bytes[sizeof orders->line];
    if (orders->has_ended || !core_descriptor_is_ready(CORE_STANDARD_INPUT, false)) return;
    const int64_t count = core_descriptor_read(CORE_STANDARD_INPUT, bytes, sizeof bytes);
    // A terminal refuses a program that is in the background, which may yet be brought forward.
    orders->has_ended =
        count == 0 || (count < 0 && !core_descriptor_is_terminal(CORE_STANDARD_INPUT));
    if (orders->has_ended) end_line(orders, steward);
    for (int64_t i = 0; i < count && !steward->should_quit; i++) {
        if (bytes[i] == '\n')
            end_line(orders, steward);
        else if (orders->length++ < sizeof orders->line)
            orders->line[orders->length - 1] = bytes[i];
    }
}
