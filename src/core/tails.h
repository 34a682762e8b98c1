/* Tail probabilities and their inverses. Logarithms are natural. */
#pragma once

/* ln C(n, k) */
double bl_log_choose(int n, int k);

/* F, the upper tail of the standard normal; its logarithm, which never underflows; and F⁻¹. */
double bl_normal_tail(double z);
double bl_log_normal_tail(double z);
double bl_normal_tail_inverse(double probability);

/* The mean of F(slope · u) for a standard normal u that is conditioned on u > μ. It takes the
 * midpoint rule with so many nodes, from μ to μ + reach. */
double bl_mean_tail_beyond(double mu, double slope, double reach, int nodes);

/* kl⁻¹: the largest p ≥ rate with kl(rate ‖ p) ≤ divergence; 1 when rate ≥ 1. */
double bl_kl_inverse(double rate, double divergence);

/* For B ~ Binomial(n, p) with 0 < p < 1: ln P(B = k) and ln P(B ≤ k). */
double bl_log_binomial_mass(int n, int k, double p);
double bl_log_binomial_cdf(int n, int k, double p);
/* Bin⁻¹: the largest p with P(B ≤ k) ≥ δ. It takes ln δ, as δ can be e⁻⁵⁰⁰⁰. */
double bl_binomial_inverse(int n, int k, double log_delta);

/* Where a function that is positive at `low` and not at `high` changes sign, rounded up. Neither
 * end is evaluated. */
double bl_bisect(double (*function)(double x, const void *data), const void *data, double low,
                 double high);
