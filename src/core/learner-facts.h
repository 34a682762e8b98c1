/* What a learner tells the bounds that only it has. Other learners leave its part zero. */
#pragma once

#include <glib.h>

typedef struct {
    struct {
        gboolean ran;
        double mistake_limit; /* infinite if it did not converge */
        double longest_point;
    } perceptron;
    struct {
        int lines, lines_left;
    } halving;
    struct {
        double lambda, least_error_rate, rarity;
        int lambdas_tried;
    } gibbs;
    struct {
        gboolean ran;
        int count, candidates;
        int points, points_wrong; /* that name the balls */
    } balls;
    struct {
        gboolean ran;
        int start_size; /* these points fix a fitted frame by themselves */
        int left_wrong;
    } pick;
} BlLearnerFacts;
