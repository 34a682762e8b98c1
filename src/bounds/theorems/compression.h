#pragma once

#include "bounds/bound.h"

/* Bound (7) at the observed ratio p̂ and the expected ratio p. It is false for p̂ > ½. */
double bl_prior_formula(int sample_size, double observed, double expected, double delta);
/* The form that (7) is loosened from. It holds for every p̂ < 1. */
double bl_prior_exact_formula(int sample_size, double observed, double expected, double delta);
