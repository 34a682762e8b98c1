#include "study/posterior.h"

#include "core/random.h"
#include "core/tails.h"

#define WEDGE_NODES 4000

static double tail_above(double z, const void *log_probability)
{
    return bl_log_normal_tail(z) - *(const double *)log_probability;
}

static double open_unit_random(GRand *random)
{
    return g_rand_double_range(random, 1e-12, 1 - 1e-12);
}

int bl_posterior_bound(BlPosteriorKind kind)
{
    return bl_bound_index(kind == BL_POSTERIOR_CUT ? "margin-distribution" : "margin-gaussian");
}

BlPosterior bl_posterior_best(const BlAnalysis *analysis, BlPosteriorKind kind)
{
    return (BlPosterior){kind, analysis->results->items[bl_posterior_bound(kind)].posterior_mu};
}

double bl_posterior_cost(BlPosterior posterior)
{
    return posterior.kind == BL_POSTERIOR_CUT ? -bl_log_normal_tail(posterior.mu)
                                              : posterior.mu * posterior.mu / 2;
}

double bl_posterior_error(BlPosterior posterior, double margin)
{
    return (posterior.kind == BL_POSTERIOR_CUT ? bl_rectified_error
                                               : bl_gaussian_error)(posterior.mu, margin);
}

double bl_posterior_wedge(double mu, double margin)
{
    if (fabs(margin) >= 1)
        return margin < 0;
    return bl_mean_tail_beyond(mu, margin / sqrt(1 - margin * margin), MIN(8, 30 / mu),
                               WEDGE_NODES);
}

BlMarginOptimum bl_posterior_trade(BlPosterior posterior, const BlMargins *margins)
{
    return (posterior.kind == BL_POSTERIOR_CUT ? bl_margins_distribution_at
                                               : bl_margins_gaussian_at)(margins, posterior.mu);
}

/* In logarithms, as each factor alone can overflow. */
double bl_posterior_density(BlPosterior posterior, double cosine)
{
    const double mu = posterior.mu;
    if (posterior.kind == BL_POSTERIOR_SHIFTED) {
        const double a = mu * cosine;
        return 2 * (1 + a * a) * exp((a * a - mu * mu) / 2 + bl_log_normal_tail(-a)) +
               sqrt(2 / G_PI) * a * exp(-mu * mu / 2);
    }
    if (cosine <= 0)
        return 0;
    const double r = mu / cosine;
    const double log_share = bl_log_normal_tail(mu);
    return 2 * exp(bl_log_normal_tail(r) - log_share) +
           sqrt(2 / G_PI) * r * exp(-r * r / 2 - log_share);
}

void bl_posterior_draw(BlPosterior posterior, const BlAnalysis *analysis, BlVec3 axis,
                       BlVec3 *weights, int count)
{
    const double mu = posterior.mu;
    g_autoptr(GRand) random = bl_random_new(
        bl_settings_int(&analysis->scene->data.settings, &bl_setting_seed), BL_STREAM_POSTERIOR, 0);
    for (int i = 0; i < count; i++) {
        BlVec3 noise;
        noise.x = bl_normal_tail_inverse(open_unit_random(random));
        noise.y = bl_normal_tail_inverse(open_unit_random(random));
        noise.z = bl_normal_tail_inverse(open_unit_random(random));
        /* The cut replaces the noise's component along the axis with a draw from the tail beyond μ.
         */
        const double log_probability = bl_log_normal_tail(mu) + log(open_unit_random(random));
        const double along =
            posterior.kind == BL_POSTERIOR_SHIFTED
                ? mu
                : bl_bisect(tail_above, &log_probability, mu, mu + 8) - bl_vec3_dot(noise, axis);
        weights[i] = bl_vec3_combine(noise, 1, axis, along);
    }
}

GArray *bl_posterior_lines(const BlAnalysis *analysis, int count)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(BlLine));
    const BlMargins *margins = analysis->facts->margins;
    if (!margins || margins->first_positive == margins->count || !analysis->facts->uses_lines)
        return lines;

    const double mu = margins->stochastic.value < margins->distribution.value
                          ? margins->stochastic.mu
                          : margins->distribution.mu;
    g_autofree BlVec3 *weights = g_new(BlVec3, count);
    bl_posterior_draw((BlPosterior){BL_POSTERIOR_CUT, mu}, analysis, analysis->trained->line,
                      weights, count);
    for (int i = 0; i < count; i++) {
        const BlLine line = bl_line_in_plane(weights[i]);
        g_array_append_val(lines, line);
    }
    return lines;
}
