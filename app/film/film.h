// Draws a range of frames, to numbered files or one file.
#ifndef APP_FILM_FILM_H
#define APP_FILM_FILM_H
#include "app/film/options.h"

// The options have passed app_check_film. Prints what is wrong.
AppStatus app_render_film(const AppCommand *command, const AppRenderOptions *render,
                          const AppFilmOptions *options);
#endif
