/* How exact a computed risk is. */
#pragma once

#include <math.h>

/* The largest error that it may have: 2e-5, or 2% of its excess over the noise if that is more. */
static inline double bl_risk_error(double risk, double noise)
{
    return fmax(2e-5, 0.02 * fabs(risk - noise));
}
