#pragma once

#include "figures/figure.h"

/* The p under a place in the prior figure, as the window draws it in this area. */
double bl_prior_chart_p_at(BlRect area, BlVec at);
