// The sky, the haze and the light that they give, all in linear light and all set by the sun.
#ifndef RENDER_SKY_H
#define RENDER_SKY_H
#include "render/noise_texture.h"
#include "render/options.h"
#include "svo/tree/reader.h"

typedef struct {
    float sun[3];      // The direction towards it, or at night towards the moon.
    float true_sun[3]; // Even below the horizon, whose air it still reddens.
    float sunlight[3]; // On a face that looks straight at it: irradiance over pi.
    float skylight[3]; // On open, level ground.
    float bounce[3];   // From the sunlit ground, on a face that looks down.
    float zenith[3], horizon[3], glow[3];
    float cloud_lit[3], cloud_shade[3];
    float thin_haze[3];
    float haze_density;             // Per cell.
    float eye_daylight;             // The share that roofs leave there.
    float fade_start, fade_rate;    // The world fades into the sky just short of the view distance.
    float stars;                    // Their brightness, and the moon's: from 0 to 1.
    float moon[3], moon_axes[2][3]; // Towards it, and across it in units of its radius.
    bool is_studio;
    bool is_airless; // No clouds, and a blue planet in the moon's place.
    const RenderNoiseTexture *noise;
    RenderSkyKind kind; // A plain sky's colour is `zenith`.
    const CoreImage *panorama;
    float panorama_start; // How far across it -Z lies, from 0 to 1.
    float panorama_strength;
    // An exhibit's ground: the share of the background that a shadow leaves, and if it is painted,
    // the light that it gives back of the sky's and of the sun's.
    float ground_shadow, ground_in_shade[3], ground_in_sun[3];
} RenderSky;

// `distance` is the view's.
RenderSky render_sky_for(const RenderScene *scene, double distance, bool is_parallel,
                         const RenderNoiseTexture *noise);
// Sets `eye_daylight`, which is 1 until then. Check `reader->starved` afterwards.
void render_sky_find_eye(RenderSky *sky, SvoReader *reader, const RenderScene *scene,
                         const CoreCamera *camera);
#endif
