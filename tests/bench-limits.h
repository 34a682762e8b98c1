/* How the SVM and nearest neighbours fare at the limit of the sample's size. */
#pragma once

void bench_linear(void);
void bench_rbf_scaling(void);
void bench_neighbours(void);
void bench_discs(void);
