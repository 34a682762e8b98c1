#pragma once

#include "learners/svm/svm-solver.h"

#define BL_SVM_ON_MARGIN 1e-5

/* Of identical points on the margin, keeps only the first k, and moves the others' coefficients to
 * them. k is the least of 1, 2, 4, … at which the kept points still give the same classifier. One k
 * serves all places, so that the rule does not depend on how the solver shared the coefficients
 * out. */
void bl_svm_drop_copies(const BlSvmProblem *problem, BlSvmSolution *solution, gboolean *kept);
