#include "app/options/together.h"

#include "net/base/text.h"
#include "net/keys/invite.h"

static bool read_name(const AppValue *value, const char *text, CoreError *error) {
    *(const char **)value->target = text;
    return net_check_name(text, error);
}

void app_add_joining(AppCommand *command, AppJoining *joining) {
    *joining = (AppJoining){0};
    command->in_place_of_operands = "join";
    app_add_option(command, "join", "INVITE",
                   "In place of SCENE: play as a guest of the server that printed this invite.",
                   app_text_value(&joining->invite));
    app_add_option(command, "name", "NAME", "What the other players call you.",
                   (AppValue){.read = read_name, .target = (void *)&joining->name});
}

AppStatus app_check_joining(const AppCommand *command, const AppJoining *joining) {
    static const char *const servers[] = {
        "world",     "level", "seed", "surface", "trace",        "blocks", "textures",
        "dimension", "cells", "fill", "heights", "height-scale", "colors"};
    const char *scene = *command->operands[0].value;
    if (!joining->invite)
        return !core_path_is_taken(scene) &&
                       net_invite_parse(scene, &(NetInvite){0}, &(CoreError){0})
                   ? app_usage_error(command, "SCENE is an invite: put --join before it")
                   : APP_DONE;
    if (scene)
        return app_usage_error(command, "--join takes no SCENE: the game comes from the server");
    for (size_t i = 0; i < CORE_COUNT(servers); i++)
        if (app_was_given(command, servers[i]))
            return app_usage_error(command, "--%s does not go with --join: the server chooses it",
                                   servers[i]);
    return joining->name || joining->may_ask ? APP_DONE
                                             : app_usage_error(command, "--join needs --name NAME");
}

void app_add_hosting(AppCommand *command, AppHosting *hosting) {
    _Static_assert(NET_DEFAULT_PORT == 28460 && NET_DEFAULT_GUESTS == 64, "the help has them");
    *hosting = (AppHosting){NULL, NET_DEFAULT_PORT, NET_DEFAULT_GUESTS};
    app_add_option(command, "bind", "ADDRESS",
                   "The IPv4 address to listen at. Default: all that this machine has.",
                   app_text_value(&hosting->address));
    app_add_option(command, "port", "N", "The UDP port, or 0 for any that is free. Default 28460.",
                   app_integer_value(&hosting->port, 0, UINT16_MAX));
    app_add_option(command, "guests", "N", "How many may join at a time. Default 64.",
                   app_integer_value(&hosting->max_guests, 1, NET_MAX_GUESTS));
}
