#include "core/random.h"

GRand *bl_random_new(int seed, BlStream stream, int draw)
{
    const guint32 key[] = {seed, stream, draw};
    return g_rand_new_with_seed_array(key, G_N_ELEMENTS(key));
}

int *bl_random_permutation(GRand *random, int count)
{
    int *order = g_new0(int, count);
    for (int i = 0; i < count; i++) {
        const int other = g_rand_int_range(random, 0, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}
