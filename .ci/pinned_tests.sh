# The tests that pin bits which no compiler or processor may change: arithmetic, landscapes, golden
# pictures, the world file and the recorded games. Sourced by .ci/run and .ci/arm64.sh.
# shellcheck shell=bash disable=SC2034
pinned_tests=(core_maths core_simd_four core_simd_portable core_system landscape_noise
    landscape_version raycast_pictures game_saves games_nightfall games_sheeponia_playing)
# These hold only with one build of ODE. Debian's for arm64 fuses multiplies with adds.
pinned_with_ode=(games_forge)

# run_tests BUILD_FOLDER TEST...
run_tests() {
    local names
    names=$(tr ' ' '|' <<<"${*:2}")
    (cd "$1" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)" -R "^($names)\$")
}
