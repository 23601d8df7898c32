// An allowance that refills at a steady rate. One that is {0} starts full.
#ifndef NET_BASE_RATE_H
#define NET_BASE_RATE_H
#include <stdbool.h>

typedef struct {
    double full_at; // When all that was spent will have come back.
} NetRate;

// Spends `seconds` of refilling, out of at most `capacity` seconds. False, with nothing spent, if
// too little is left.
static inline bool net_rate_spend(NetRate *rate, double now, double seconds, double capacity) {
    const double full_at = (rate->full_at > now ? rate->full_at : now) + seconds;
    if (full_at > now + capacity) return false;
    rate->full_at = full_at;
    return true;
}
#endif
