// The commands.
#ifndef APP_CLI_COMMANDS_H
#define APP_CLI_COMMANDS_H
#include "app/options/command.h"

// argv[0] is the command's name.
AppStatus app_command_bench(int argc, char **argv);
AppStatus app_command_check(int argc, char **argv);
AppStatus app_command_compare(int argc, char **argv);
AppStatus app_command_edit(int argc, char **argv);
AppStatus app_command_export(int argc, char **argv);
AppStatus app_command_info(int argc, char **argv);
AppStatus app_command_map(int argc, char **argv);
AppStatus app_command_new(int argc, char **argv);
AppStatus app_command_pack(int argc, char **argv);
AppStatus app_command_play(int argc, char **argv);
AppStatus app_command_render(int argc, char **argv);
AppStatus app_command_run(int argc, char **argv);
AppStatus app_command_serve(int argc, char **argv);
AppStatus app_command_verify(int argc, char **argv);
#endif
