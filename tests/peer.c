#include "peer.h"

#include <libsvm/svm.h>

typedef struct svm_node Row[3];

struct Peer {
    struct svm_problem problem;
    Row *rows;
    struct svm_model *model;
    int sign; /* LIBSVM's decision value is positive for whichever label it lists first */
};

static void stay_quiet(G_GNUC_UNUSED const char *text)
{
}

static void fill_row(Row row, BlVec at)
{
    row[0] = (struct svm_node){1, at.x};
    row[1] = (struct svm_node){2, at.y};
    row[2] = (struct svm_node){-1, 0};
}

Peer *peer_train(const BlSample *sample, BlKernel kernel, double cost, double tolerance)
{
    static const int types[] = {
        [BL_KERNEL_LINEAR] = LINEAR, [BL_KERNEL_POLY] = POLY, [BL_KERNEL_RBF] = RBF};
    Peer *peer = g_new0(Peer, 1);
    peer->rows = g_new(Row, sample->count);
    peer->problem = (struct svm_problem){sample->count, g_new(double, sample->count),
                                         g_new(struct svm_node *, sample->count)};
    for (int i = 0; i < sample->count; i++) {
        fill_row(peer->rows[i], sample->points[i].at);
        peer->problem.x[i] = peer->rows[i];
        peer->problem.y[i] = sample->points[i].label;
    }
    const struct svm_parameter parameters = {
        .svm_type = C_SVC,
        .kernel_type = types[kernel.kind],
        .degree = kernel.degree,
        .gamma = kernel.kind == BL_KERNEL_RBF ? 0.5 / (kernel.sigma * kernel.sigma) : 1,
        .coef0 = 1,
        .cache_size = 500,
        .eps = tolerance,
        .C = cost,
        .shrinking = TRUE,
    };
    svm_set_print_string_function(stay_quiet);
    peer->model = svm_train(&peer->problem, &parameters);
    peer->sign = peer->model->label[0];
    return peer;
}

void peer_free(Peer *peer)
{
    svm_free_and_destroy_model(&peer->model);
    g_free(peer->problem.x);
    g_free(peer->problem.y);
    g_free(peer->rows);
    g_free(peer);
}

double peer_decide(const Peer *peer, BlVec at)
{
    Row row;
    double decision = 0;
    fill_row(row, at);
    svm_predict_values(peer->model, row, &decision);
    return peer->sign * decision;
}

double *peer_coefficients(const Peer *peer)
{
    double *coefficients = g_new0(double, peer->problem.l);
    for (int i = 0; i < peer->model->l; i++)
        coefficients[peer->model->sv_indices[i] - 1] = peer->sign * peer->model->sv_coef[0][i];
    return coefficients;
}

double dual_objective(const BlSample *sample, BlKernel kernel, const double *coefficients)
{
    double objective = 0;
    for (int i = 0; i < sample->count; i++) {
        for (int j = 0; j < sample->count && coefficients[i] != 0; j++)
            if (coefficients[j] != 0)
                objective += coefficients[i] * coefficients[j] *
                             bl_kernel_at(kernel, sample->points[i].at, sample->points[j].at) / 2;
        objective -= fabs(coefficients[i]);
    }
    return objective;
}
