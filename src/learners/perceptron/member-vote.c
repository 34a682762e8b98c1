#include "learners/perceptron/member-vote.h"

#include "core/kernels/vector.h"

/* Lattices and grids make members quick to trace, but each member needs its own. */
#define MOST_ON_GRID 40
#define MOST_MEMBER_BYTES (8 << 20)
#define SMOOTH_CELLS 16 /* in σ, for a member to be nearly straight across one */

static const BlExpansion *member_at(const BlMemberVote *vote, guint index)
{
    return g_array_index(vote->members, BlMember, index).expansion;
}

static int label_of(const BlExpansion *member, double decision)
{
    return (decision > member->base.dead_zone) - (decision < -member->base.dead_zone);
}

static BL_VECTORISED(double, weigh, (const double *row, const gint32 *alpha, int count),
                     (row, alpha, count))
{
    double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(16)
    for (int i = 0; i < count; i++)
        sum += row[i] * alpha[i];
    return sum;
}

void bl_member_vote_predict(const BlMemberVote *vote, BlVec at, int *labels)
{
    const BlExpansion *first = member_at(vote, 0);
    /* RBF members share one row of exponentials. */
    g_autofree double *row =
        first->kernel.kind == BL_KERNEL_RBF ? g_new(double, vote->support.count + 1) : NULL;
    if (row)
        bl_kernel_row(first->kernel, 0, at, &vote->support, row);
    for (guint i = 0; i < vote->members->len; i++) {
        const double sum =
            row ? weigh(row, g_array_index(vote->members, BlMember, i).alpha, vote->support.count)
                : bl_polynomial_at(&g_array_index(vote->sums, BlPolynomial, i), at);
        labels[i] = label_of(first, sum + g_array_index(vote->biases, double, i));
    }
}

BlExpansion *bl_member_expansion(const BlFit *fit, guint index)
{
    const BlMemberVote *vote = (const BlMemberVote *)fit->classifier;
    const BlMember *member = &g_array_index(fit->members, BlMember, index);
    if (member->expansion)
        return (BlExpansion *)bl_classifier_ref(&member->expansion->base);
    g_autofree double *alpha = g_new(double, vote->support.count + 1);
    for (int i = 0; i < vote->support.count; i++)
        alpha[i] = member->alpha[i];
    BlExpansion *expansion =
        bl_expansion_new_homogeneous(member_at(vote, 0)->kernel, vote->points, alpha);
    expansion->base.dead_zone = member_at(vote, 0)->base.dead_zone;
    return expansion;
}

static double decide(const BlClassifier *classifier, BlVec at)
{
    const BlMemberVote *vote = (const BlMemberVote *)classifier;
    g_autofree int *labels = g_new(int, vote->members->len);
    bl_member_vote_predict(vote, at, labels);
    int sum = 0;
    for (guint i = 0; i < vote->members->len; i++)
        sum += labels[i];
    return (double)sum / vote->members->len;
}

/* Each member's values on a grid, and at the ends of the edge that was last asked about. */
typedef struct {
    const BlMemberVote *vote;
    BlRbfGrid *members[MOST_ON_GRID];
    BlNode ends[2];
    double values[MOST_ON_GRID][2];
} VoteGrid;

static double decide_at_node(gpointer cache, int column, int row)
{
    const VoteGrid *grid = cache;
    int sum = 0;
    for (guint i = 0; i < grid->vote->members->len; i++)
        sum += label_of(member_at(grid->vote, i), bl_rbf_grid_at(grid->members[i], column, row));
    return (double)sum / grid->vote->members->len;
}

/* The vote has steps, but each member is smooth and can be interpolated. */
static double decide_between_nodes(gpointer cache, BlNode from, BlNode to, double t)
{
    VoteGrid *grid = cache;
    const BlNode ends[] = {from, to};
    const gboolean is_new = memcmp(ends, grid->ends, sizeof ends) != 0;
    memcpy(grid->ends, ends, sizeof ends);
    int sum = 0;
    for (guint i = 0; i < grid->vote->members->len; i++) {
        double *values = grid->values[i];
        for (int end = 0; is_new && end < 2; end++)
            values[end] = bl_rbf_grid_at(grid->members[i], ends[end].column, ends[end].row);
        sum += label_of(member_at(grid->vote, i), values[0] + t * (values[1] - values[0]));
    }
    return (double)sum / grid->vote->members->len;
}

static void free_grid(gpointer cache)
{
    VoteGrid *grid = cache;
    for (guint i = 0; i < grid->vote->members->len; i++)
        bl_rbf_grid_free(grid->members[i]);
    g_free(grid);
}

static void describe_surface(const BlClassifier *classifier, const BlGrid *grid, BlSurface *surface)
{
    const BlMemberVote *vote = (const BlMemberVote *)classifier;
    const BlKernel kernel = member_at(vote, 0)->kernel;
    if (kernel.kind != BL_KERNEL_RBF || kernel.sigma < SMOOTH_CELLS * grid->cell ||
        vote->members->len > MOST_ON_GRID || vote->member_bytes > MOST_MEMBER_BYTES)
        return;
    VoteGrid *cache = g_new0(VoteGrid, 1);
    cache->vote = vote;
    for (guint i = 0; i < vote->members->len; i++)
        cache->members[i] = bl_rbf_grid_new(member_at(vote, i), grid);
    surface->at_node = decide_at_node;
    surface->between_nodes = decide_between_nodes;
    surface->cache = cache;
    surface->free_cache = free_grid;
}

static void clear_vote(gpointer classifier)
{
    BlMemberVote *vote = classifier;
    g_array_unref(vote->members);
    g_array_unref(vote->sums);
    g_array_unref(vote->biases);
    bl_sample_unref(vote->points);
    bl_places_clear(&vote->support);
}

static void clear_member(gpointer data)
{
    BlMember *member = data;
    g_clear_pointer(&member->expansion, bl_expansion_unref);
    g_free(member->alpha);
}

static gboolean is_duplicate(const BlMemberVote *vote, const gint32 *alpha)
{
    for (guint i = 0; i < vote->members->len; i++)
        if (memcmp(g_array_index(vote->members, BlMember, i).alpha, alpha,
                   vote->support.count * sizeof *alpha) == 0)
            return TRUE;
    return FALSE;
}

BlMemberVote *bl_member_vote_new(const BlSample *support)
{
    static const BlClassifierType type = {
        .decide = decide, .describe_surface = describe_surface, .clear = clear_vote};
    BlMemberVote *vote = bl_classifier_alloc(&type, sizeof *vote);
    vote->members = g_array_new(FALSE, FALSE, sizeof(BlMember));
    g_array_set_clear_func(vote->members, clear_member);
    vote->sums = g_array_new(FALSE, FALSE, sizeof(BlPolynomial));
    vote->biases = g_array_new(FALSE, FALSE, sizeof(double));
    vote->points = bl_sample_ref(support);
    vote->support = bl_places_of(support);
    return vote;
}

void bl_member_vote_add(BlMemberVote *vote, BlExpansion *member, gint32 *alpha)
{
    BlMember added = {member, alpha, .sparsity = member->support.count};
    if (is_duplicate(vote, alpha)) {
        clear_member(&added);
        return;
    }
    g_array_append_val(vote->biases, member->bias);
    if (member->kernel.kind != BL_KERNEL_RBF)
        g_array_append_val(vote->sums, member->polynomial);
    vote->member_bytes += bl_expansion_size(member);
    if (vote->members->len >= BL_MOST_DRAWN_MEMBERS)
        g_clear_pointer(&added.expansion, bl_expansion_unref);
    else if (vote->member_bytes > MOST_MEMBER_BYTES)
        bl_expansion_drop_short_cuts(member);
    g_array_append_val(vote->members, added);
}
