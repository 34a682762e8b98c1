#include "core/tails.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_erf.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

typedef struct {
    int n, k;
    double log_delta;
} BinomialTail;

double bl_log_choose(int n, int k)
{
    return gsl_sf_lnchoose(n, k);
}

double bl_normal_tail(double z)
{
    return erfc(z / M_SQRT2) / 2;
}

double bl_log_normal_tail(double z)
{
    if (z > 1e4) /* GSL overflows far out, where the leading terms are exact anyway */
        return -z * z / 2 - log(z * sqrt(2 * M_PI));
    return gsl_sf_log_erfc(z / M_SQRT2) - M_LN2;
}

double bl_normal_tail_inverse(double probability)
{
    return gsl_cdf_ugaussian_Qinv(probability);
}

double bl_kl_inverse(double rate, double divergence)
{
    if (rate >= 1)
        return 1;
    if (rate <= 0)
        return -expm1(-divergence);
    if (divergence <= 0)
        return rate;
    /* In t = −ln(1 − p), kl is convex and nearly straight, so Newton's method approaches the root
     * from above and never understates it. */
    const double entropy = -rate * log(rate) - (1 - rate) * log1p(-rate);
    double t = (divergence + entropy) / (1 - rate);
    for (int i = 0; i < 100; i++) {
        const double p = -expm1(-t);
        const double excess = (1 - rate) * t - rate * log(p) - entropy - divergence;
        const double step = excess / (1 - rate / p);
        if (!(step > 1e-13 * t))
            break;
        t -= step;
    }
    return -expm1(-t);
}

double bl_log_binomial_mass(int n, int k, double p)
{
    return bl_log_choose(n, k) + k * log(p) + (n - k) * log1p(-p);
}

/* k must be below the mode, so that each term is smaller than the last. */
static double log_lower_tail(int n, int k, double p)
{
    double sum = 1;
    double term = 1;
    for (int j = k; j > 0 && term > DBL_EPSILON * sum; j--) {
        term *= j * (1 - p) / ((n - j + 1) * p);
        sum += term;
    }
    return bl_log_binomial_mass(n, k, p) + log(sum);
}

double bl_log_binomial_cdf(int n, int k, double p)
{
    if (k >= n)
        return 0;
    if (k < (n + 1) * p)
        return log_lower_tail(n, k, p);
    return log1p(-exp(log_lower_tail(n, n - k - 1, 1 - p)));
}

static double tail_surplus(double p, const void *data)
{
    const BinomialTail *tail = data;
    return bl_log_binomial_cdf(tail->n, tail->k, p) - tail->log_delta;
}

double bl_binomial_inverse(int n, int k, double log_delta)
{
    return k >= n ? 1 : bl_bisect(tail_surplus, &(BinomialTail){n, k, log_delta}, 0, 1);
}

double bl_bisect(double (*function)(double x, const void *data), const void *data, double low,
                 double high)
{
    for (int i = 0; i < 48; i++) {
        const double middle = (low + high) / 2;
        if (function(middle, data) > 0)
            low = middle;
        else
            high = middle;
    }
    return high;
}

double bl_mean_tail_beyond(double mu, double slope, double reach, int nodes)
{
    const double step = reach / nodes;
    double sum = 0;
    double total = 0;
    for (int i = 0; i < nodes; i++) {
        const double beyond = (i + 0.5) * step;
        const double weight = exp(-beyond * (mu + beyond / 2));
        sum += weight * bl_normal_tail((mu + beyond) * slope);
        total += weight;
    }
    return sum / total;
}
