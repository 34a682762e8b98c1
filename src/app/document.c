#include "app/document.h"

#include "app/history.h"
#include "app/worker.h"
#include "core/error.h"
#include "io/file.h"
#include "io/number.h"
#include "io/scene-file.h"

#include <glib/gi18n.h>
#include <locale.h>

struct _BlDocument {
    GObject parent;
    BlHistory history;
    BlStage stage;
    BlPanel panel;
    BlWorker *analyst;
    BlAnalysis *analysis;
    BlScene *saved; /* as last opened or saved; NULL when it is nowhere on disk */
    char *path;
    char *version_on_disk; /* the file's entity tag when it was opened or saved */
    GPtrArray *protected_paths;
};

G_DEFINE_FINAL_TYPE(BlDocument, bl_document, G_TYPE_OBJECT)

enum {
    CHANGED,
    ANALYSED,
    OPENED,
    COMPLAINT,
    N_SIGNALS,
};
static guint signals[N_SIGNALS];

typedef struct {
    BlScene *scene;
    BlStage stage;
} Request;

static void free_request(gpointer data)
{
    bl_scene_unref(((Request *)data)->scene);
    g_free(data);
}

static gpointer analyse(gconstpointer data, gpointer *previous, GCancellable *cancellable)
{
    const Request *request = data;
    BlAnalysis *analysis = bl_analyse(request->scene, request->stage, *previous, cancellable);
    if (analysis) {
        g_clear_pointer(previous, bl_analysis_unref);
        *previous = bl_analysis_ref(analysis);
    }
    return analysis;
}

static void on_analysed(gpointer owner, gpointer analysis)
{
    BlDocument *self = owner;
    g_clear_pointer(&self->analysis, bl_analysis_unref);
    self->analysis = analysis;
    g_signal_emit(self, signals[ANALYSED], 0);
}

static void announce(BlDocument *self)
{
    const BlScene *scene = bl_document_scene(self);
    if (!scene->learner->mistake_driven)
        self->stage.step = BL_NO_STEP;
    Request *request = g_new(Request, 1);
    *request = (Request){bl_scene_ref(scene), self->stage};
    bl_worker_submit(self->analyst, request);
    g_signal_emit(self, signals[CHANGED], 0);
}

static void bl_document_finalize(GObject *object)
{
    BlDocument *self = BL_DOCUMENT(object);
    bl_worker_free(self->analyst);
    bl_history_clear(&self->history);
    g_clear_pointer(&self->analysis, bl_analysis_unref);
    g_clear_pointer(&self->saved, bl_scene_unref);
    g_free(self->path);
    g_free(self->version_on_disk);
    g_ptr_array_unref(self->protected_paths);
    G_OBJECT_CLASS(bl_document_parent_class)->finalize(object);
}

static void bl_document_class_init(BlDocumentClass *class)
{
    static const char *const names[N_SIGNALS] = {"changed", "analysed", "opened", "complaint"};
    G_OBJECT_CLASS(class)->finalize = bl_document_finalize;
    for (int i = 0; i < N_SIGNALS; i++)
        signals[i] = g_signal_new(names[i], BL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, i == COMPLAINT, G_TYPE_STRING);
}

static void bl_document_init(BlDocument *self)
{
    static const BlWorkerType type = {analyse, free_request, (GDestroyNotify)bl_analysis_unref,
                                      (GDestroyNotify)bl_analysis_unref};
    self->analyst = bl_worker_new(&type, on_analysed, self);
    self->protected_paths = g_ptr_array_new_with_free_func(g_free);
}

BlDocument *bl_document_new(const BlScene *scene)
{
    BlDocument *self = g_object_new(BL_TYPE_DOCUMENT, NULL);
    self->history = bl_history_new(scene);
    bl_document_open(self, scene, NULL);
    return self;
}

const BlScene *bl_document_scene(BlDocument *self)
{
    return bl_history_current(&self->history);
}

const BlAnalysis *bl_document_analysis(BlDocument *self)
{
    return self->analysis;
}

gboolean bl_document_is_busy(BlDocument *self)
{
    return bl_worker_is_busy(self->analyst);
}

BlScene *bl_document_draft(BlDocument *self)
{
    BlScene *draft = bl_scene_copy(bl_document_scene(self));
    draft->panel = self->panel;
    return draft;
}

void bl_document_continue_gesture(BlDocument *self, BlScene *draft)
{
    g_autoptr(BlScene) scene = draft;
    if (bl_scene_equal(scene, bl_document_scene(self)))
        return;
    bl_history_continue_gesture(&self->history, scene);
    announce(self);
}

void bl_document_end_gesture(BlDocument *self)
{
    if (!self->history.in_gesture)
        return;
    bl_history_end_gesture(&self->history);
    g_signal_emit(self, signals[CHANGED], 0);
}

void bl_document_cancel_gesture(BlDocument *self)
{
    bl_history_cancel_gesture(&self->history);
    announce(self);
}

void bl_document_commit(BlDocument *self, BlScene *draft)
{
    bl_document_end_gesture(self);
    bl_document_continue_gesture(self, draft);
    bl_document_end_gesture(self);
}

void bl_document_adjust(BlDocument *self, BlSettingId id, double value)
{
    if (bl_document_scene(self)->settings.value[id] == value)
        return;
    BlScene *draft = bl_document_draft(self);
    const gboolean was_edited = draft->edited;
    draft->settings.value[id] = value;
    if (draft->source && (id == BL_SETTING_SEED || (BL_SOURCE_SETTINGS & BL_SETTING_BIT(id))))
        bl_scene_draw_points(draft, draft->source);
    const gboolean loses_edits = was_edited && !draft->edited;
    bl_document_continue_gesture(self, draft);
    if (loses_edits)
        bl_document_complain(self, _("A new sample replaced your points"));
}

/* Either mark can be the decimal one. In 1,000 it is not, if the setting is a count or the user's
 * locale has the other. */
static char *as_flag_value(BlSettingId id, const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    const gboolean comma_is_decimal = bl_setting(id)->kind >= BL_VALUE_WHOLE
                                          ? !strchr(text, ',')
                                          : *localeconv()->decimal_point == ',';
    const BlNumber number =
        bl_number_read(text, comma_is_decimal ? BL_DECIMAL_COMMA : BL_DECIMAL_POINT);
    GString *plain = g_string_new(number.valid ? "" : g_str_equal(text, "∞") ? "inf" : text);
    if (number.valid)
        bl_number_append(plain, number.value);
    return g_string_free(plain, FALSE);
}

void bl_document_type_setting(BlDocument *self, BlSettingId id, const char *text)
{
    const BlScene *scene = bl_document_scene(self);
    g_autofree char *plain = as_flag_value(id, text);
    g_autoptr(GError) error = NULL;
    BlSettings settings = scene->settings;
    if (!bl_setting_parse(id, plain, &settings.value[id], &error) ||
        (scene->source &&
         !bl_distribution_check(bl_distribution(scene->source, &settings), &error))) {
        bl_document_complain(self, error->message);
        return;
    }
    bl_document_end_gesture(self);
    bl_document_adjust(self, id, settings.value[id]);
    bl_document_end_gesture(self);
}

void bl_document_complain(BlDocument *self, const char *sentence)
{
    g_signal_emit(self, signals[COMPLAINT], 0, sentence);
}

gboolean bl_document_can_travel(BlDocument *self, int direction)
{
    return bl_history_can_move(&self->history, direction);
}

void bl_document_travel(BlDocument *self, int direction)
{
    bl_history_move(&self->history, direction);
    announce(self);
}

BlStage bl_document_stage(BlDocument *self)
{
    return self->stage;
}

void bl_document_set_stage(BlDocument *self, BlStage stage)
{
    if (stage.step == self->stage.step && stage.rebuild == self->stage.rebuild)
        return;
    self->stage = stage;
    announce(self);
}

BlPanel bl_document_panel(BlDocument *self)
{
    return self->panel;
}

void bl_document_set_panel(BlDocument *self, BlPanel panel)
{
    if (panel == self->panel)
        return;
    self->panel = panel;
    g_signal_emit(self, signals[CHANGED], 0);
}

static char *version_of(const char *path)
{
    g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
    g_autoptr(GFileInfo) info =
        file ? g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL) : NULL;
    return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

gboolean bl_document_file_changed(BlDocument *self)
{
    g_autofree char *version = version_of(self->path);
    return version && g_strcmp0(version, self->version_on_disk) != 0;
}

static void mark_saved(BlDocument *self, const char *path)
{
    char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    g_free(self->path);
    self->path = absolute;
    g_free(self->version_on_disk);
    self->version_on_disk = version_of(absolute);
    g_clear_pointer(&self->saved, bl_scene_unref);
    self->saved = bl_scene_ref(bl_document_scene(self));
}

void bl_document_open(BlDocument *self, const BlScene *scene, const char *path)
{
    /* Undo reaches back past an opening, unless Save would then overwrite a file with other work.
     */
    if (path) {
        bl_history_clear(&self->history);
        self->history = bl_history_new(scene);
    } else {
        bl_history_end_gesture(&self->history);
        bl_history_continue_gesture(&self->history, scene);
        bl_history_end_gesture(&self->history);
    }
    mark_saved(self, path);
    self->stage = BL_PLAIN_STAGE;
    self->panel = scene->panel;
    announce(self);
    g_signal_emit(self, signals[OPENED], 0);
}

const char *bl_document_path(BlDocument *self)
{
    return self->path;
}

gboolean bl_document_is_modified(BlDocument *self)
{
    return !self->saved || !bl_scene_equal(self->saved, bl_document_scene(self));
}

gboolean bl_document_has_handiwork(BlDocument *self)
{
    const BlScene *scene = bl_document_scene(self);
    if (!self->saved || self->path || scene->edited || !scene->source)
        return TRUE;
    for (BlTextId id = 0; id < BL_N_TEXTS; id++)
        if (scene->text[id] && g_strcmp0(scene->text[id], self->saved->text[id]) != 0)
            return TRUE;
    const int last = scene->pin_count - 1;
    return last >= 0 &&
           (last >= self->saved->pin_count || scene->pins[last] != self->saved->pins[last]);
}

const GPtrArray *bl_document_protected_paths(BlDocument *self)
{
    return self->protected_paths;
}

void bl_document_mark_unsaved(BlDocument *self)
{
    g_clear_pointer(&self->saved, bl_scene_unref);
    g_signal_emit(self, signals[CHANGED], 0);
}

void bl_document_protect(BlDocument *self, const char *path)
{
    if (path)
        g_ptr_array_add(self->protected_paths, g_canonicalize_filename(path, NULL));
}

gboolean bl_document_write_file(BlDocument *self, const char *path, GBytes *contents,
                                GError **error)
{
    for (guint i = 0; i < self->protected_paths->len; i++) {
        if (bl_file_is_same(path, self->protected_paths->pdata[i])) {
            g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                        _("That would overwrite the data file. Choose another name"));
            return FALSE;
        }
    }
    return bl_file_write(path, contents, error);
}

gboolean bl_document_save(BlDocument *self, const char *path, GError **error)
{
    g_autoptr(BlScene) scene = bl_document_draft(self);
    g_autoptr(GBytes) contents = bl_text_to_bytes(bl_scene_write(scene));
    if (!bl_document_write_file(self, path, contents, error))
        return FALSE;
    mark_saved(self, path);
    g_signal_emit(self, signals[CHANGED], 0);
    return TRUE;
}
