#include "editing/document/analyser.h"

#define STILL_TIME 120 /* milliseconds without a change, after which a gesture is taken to rest */

/* The latest analysis, from which the next starts warm. Jobs share it as a reference-counted box,
 * and only one of them uses it at a time. */
typedef struct {
    BlAnalysis *analysis;
} WarmStart;

struct BlAnalyser {
    BlAnalyserClient client;
    BlWorker *quick, *completer;
    WarmStart *warm_start;
    BlDemo demo; /* of the newest request, as is the next */
    gboolean transient;
    BlAnalysis *incomplete; /* for that request, until it is completed */
    guint still_timer;
};

typedef struct {
    BlScene *scene;
    BlDemo demo;
    gboolean transient;
    BlPace pace;
    WarmStart *warm_start;
    BlAnalysis *result;
} Request;

static void clear_warm_start(gpointer warm_start)
{
    g_clear_pointer(&((WarmStart *)warm_start)->analysis, bl_analysis_unref);
}

static void clear_request(gpointer data)
{
    Request *request = data;
    bl_scene_unref(request->scene);
    g_rc_box_release_full(request->warm_start, clear_warm_start);
    g_clear_pointer(&request->result, bl_analysis_unref);
}

static void analyse(gpointer data, const BlWork *work)
{
    Request *request = data;
    request->result = bl_analyse_at_pace(
        request->scene, request->demo, request->warm_start->analysis, request->pace,
        &(BlWork){work->cache, work->cancellable, request->transient});
    if (request->result && request->pace != BL_WITHOUT_TRAINING) {
        clear_warm_start(request->warm_start);
        request->warm_start->analysis = bl_analysis_ref(request->result);
    }
}

static void start_completing(gpointer data)
{
    BlAnalyser *self = data;
    self->still_timer = 0;
    WarmStart *trained = g_rc_box_new(WarmStart);
    trained->analysis = bl_analysis_ref(self->incomplete);
    bl_worker_submit(self->completer, &(Request){bl_scene_ref(self->incomplete->scene), self->demo,
                                                 self->transient, BL_IN_FULL, trained, NULL});
}

static void stop_completing(BlAnalyser *self)
{
    g_clear_handle_id(&self->still_timer, g_source_remove);
    g_clear_pointer(&self->incomplete, bl_analysis_unref);
    bl_worker_cancel(self->completer);
}

static void on_analysed(gpointer owner, gpointer data)
{
    BlAnalyser *self = owner;
    const BlAnalysis *analysis = ((const Request *)data)->result;
    stop_completing(self);
    if (!bl_worker_is_busy(self->quick) && bl_analysis_is_pending(analysis)) {
        self->incomplete = bl_analysis_ref(analysis);
        self->still_timer =
            g_timeout_add_once(self->transient ? STILL_TIME : 0, start_completing, self);
    }
    self->client.deliver(self->client.owner, analysis);
}

static void on_cancelled(gpointer owner)
{
    const BlAnalyser *self = owner;
    self->client.cancelled(self->client.owner);
}

BlAnalyser *bl_analyser_new(const BlAnalyserClient *client, GListStore *shown)
{
    static const BlJobType type = {sizeof(Request), analyse, clear_request, .done = on_analysed,
                                   .cancelled = on_cancelled};
    BlAnalyser *self = g_new0(BlAnalyser, 1);
    self->client = *client;
    self->warm_start = g_rc_box_new0(WarmStart);
    self->quick = bl_worker_new(&type, shown, self);
    self->completer = bl_worker_new(&type, shown, self);
    return self;
}

void bl_analyser_free(BlAnalyser *self)
{
    stop_completing(self);
    bl_worker_free(self->quick);
    bl_worker_free(self->completer);
    g_rc_box_release_full(self->warm_start, clear_warm_start);
    g_free(self);
}

void bl_analyser_submit(BlAnalyser *self, const BlScene *scene, BlDemo demo, BlPace pace,
                        gboolean transient)
{
    stop_completing(self);
    if (pace != BL_QUICKLY)
        bl_worker_cancel(self->quick);
    self->demo = demo;
    self->transient = transient;
    bl_worker_submit(self->quick, &(Request){bl_scene_ref(scene), demo, transient, pace,
                                             g_rc_box_acquire(self->warm_start), NULL});
}

gboolean bl_analyser_is_busy(const BlAnalyser *self)
{
    return bl_worker_is_busy(self->quick);
}

gboolean bl_analyser_is_completing(const BlAnalyser *self)
{
    return self->incomplete != NULL;
}
