#include "app/files/opener.h"

#include "app/data/import-dialog.h"
#include "app/files/dialogs.h"

#include "app/files/recent.h"
#include "core/error.h"
#include "core/text.h"
#include "io/file.h"

#include "editing/actions/actions.h"
#include "readers/test-set.h"
#include "views/registry.h"

#include <glib/gi18n.h>

#define LONGEST_NOTICE 80 /* characters; longer notes get a dialog, so that none is missed */

typedef enum {
    AS_DATA,
    AS_TEST,
    AS_UNLABELLED,
} Purpose;

struct _BlOpener {
    GObject parent;
    GtkWindow *window;
    BlDocument *document;
    BlSaver *saver;
    GSettings *preferences;
    Purpose choosing;   /* of the file chooser that is open */
    BlJob *reading;     /* weak */
    char *etag_at_load; /* the document's own, when the last file began to be read */
};

G_DEFINE_FINAL_TYPE(BlOpener, bl_opener, G_TYPE_OBJECT)

static guint lesson_signal, hand_in_signal;

typedef struct {
    /* One of these: */
    char *path;
    char *pasted;
    Purpose purpose;
    BlScene *scene; /* the window's, whose columns and classes further points follow */
    /* The outcome: */
    GFile *file;
    BlInput *input;
    BlDataset *dataset;
    BlSample *unlabelled;
    GError *error;
} Load;

static void clear_load(gpointer data)
{
    Load *load = data;
    g_free(load->path);
    g_free(load->pasted);
    g_clear_pointer(&load->scene, bl_scene_unref);
    g_clear_pointer(&load->unlabelled, bl_sample_unref);
    g_clear_object(&load->file);
    g_clear_pointer(&load->input, bl_input_free);
    g_clear_pointer(&load->dataset, bl_dataset_free);
    g_clear_error(&load->error);
}

/* A file that goes with the data is most likely in the data's encoding. */
static void read_in_encoding_of_data(Load *load, GCancellable *cancellable)
{
    const BlTable *trained = load->scene->data.backing.table;
    const gboolean is_in_doubt = load->input
                                     ? load->input->table && load->input->table->is_encoding_guessed
                                     : g_error_matches(load->error, BL_ERROR, BL_ERROR_ENCODING);
    BlInput *input =
        is_in_doubt && load->file && trained && trained->encoding
            ? bl_input_from_file(load->file, &(BlReading){.encoding = trained->encoding},
                                 cancellable, NULL)
            : NULL;
    if (!input)
        return;
    g_clear_pointer(&load->input, bl_input_free);
    g_clear_error(&load->error);
    load->input = input;
}

static void read_input(gpointer data, const BlWork *work)
{
    Load *load = data;
    load->file = load->path ? bl_file_for_path(load->path) : NULL;
    load->input =
        load->file
            ? bl_input_from_file(load->file,
                                 &(BlReading){.sheet.wants_all = load->purpose != AS_UNLABELLED},
                                 work->cancellable, &load->error)
            : bl_input_from_text(load->pasted, &load->error);
    if (load->purpose != AS_DATA)
        read_in_encoding_of_data(load, work->cancellable);
    const BlTable *table = load->input ? load->input->table : NULL;
    if (load->input && load->purpose == AS_UNLABELLED)
        load->unlabelled = bl_input_as_unlabelled(load->input, &load->scene->data, &(BlChoices){0},
                                                  load->input->notes, &load->error);
    else if (table)
        load->dataset = load->purpose == AS_TEST
                            ? bl_dataset_new_test_for(table, &load->scene->data, NULL, &load->error)
                            : bl_dataset_new(table, &(BlChoices){0}, &load->error);
}

void bl_opener_replace_reading(BlOpener *self, BlJob *reading)
{
    bl_job_cancel(self->reading);
    g_set_weak_pointer(&self->reading, reading);
    g_free(self->etag_at_load);
    self->etag_at_load = g_strdup(bl_document_origin(self->document)->etag);
}

static void on_loaded(gpointer owner, gpointer data);

static void on_cancelled(gpointer self)
{
    bl_document_notify(BL_OPENER(self)->document, _("The file was not opened"));
}

static void start_loading(BlOpener *self, const char *path, const char *pasted, Purpose purpose)
{
    static const BlJobType type = {sizeof(Load), read_input,   clear_load, N_("Opening"),
                                   on_loaded,    on_cancelled, FALSE};
    /* The window has no standard input to read. */
    const Load load = {.path = g_strdup(g_strcmp0(path, "-") == 0 ? "./-" : path),
                       .pasted = g_strdup(pasted ? pasted : ""),
                       .purpose = purpose,
                       .scene = bl_scene_ref(bl_document_scene(self->document))};
    bl_opener_replace_reading(self,
                              bl_job_start(&type, &load, bl_document_jobs(self->document), self));
}

static void show_notes(BlOpener *self, const char *notes)
{
    if (strchr(notes, '\n') || g_utf8_strlen(notes, -1) > LONGEST_NOTICE)
        bl_show_message(self->window, _("About this data"), notes);
    else if (*notes)
        bl_document_notify(self->document, notes);
}

/* A page that is ready to replace the window's. */
typedef struct {
    BlOpener *opener;
    BlPage page;
    BlOrigin origin;
    GFile *recent;
    char *notes;
} Opening;

static Opening *opening_new(BlOpener *self, const BlPage *page, const BlOrigin *origin,
                            GFile *data_file, const GPtrArray *notes)
{
    GFile *recent = origin->file ? origin->file : data_file;
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){self, bl_page_copy(page), bl_origin_copy(origin),
                         recent ? g_object_ref(recent) : NULL, bl_text_join_lines(notes)};
    if (data_file)
        g_ptr_array_add(opening->origin.inputs, g_object_ref(data_file));
    return opening;
}

static void free_opening(gpointer data)
{
    Opening *opening = data;
    bl_page_clear(&opening->page);
    bl_origin_clear(&opening->origin);
    g_clear_object(&opening->recent);
    g_free(opening->notes);
    g_free(opening);
}

static void apply_opening(gpointer data)
{
    const Opening *opening = data;
    BlOpener *self = opening->opener;
    /* Work that was saved since the file was read may have gone into that very file. */
    if (opening->origin.file &&
        g_strcmp0(self->etag_at_load, bl_document_origin(self->document)->etag) != 0) {
        start_loading(self, g_file_peek_path(opening->origin.file), NULL, AS_DATA);
        return;
    }
    bl_document_open(self->document, &opening->page, &opening->origin);
    bl_recent_add(self->preferences, opening->recent);
    show_notes(self, opening->notes);
}

/* Takes ownership of the opening. */
static void open_when_saved(Opening *opening)
{
    bl_saver_protect(opening->opener->saver, apply_opening, opening, free_opening);
}

static void open_table(BlOpener *self, const BlScene *scene, GFile *file, BlImportKind kind,
                       const GPtrArray *notes)
{
    g_auto(BlPage) page = {bl_scene_copy(scene), bl_document_is_in_lesson(self->document)
                                                     ? bl_view_state_initial()
                                                     : *bl_document_view(self->document)};
    if (kind == BL_IMPORT_NEW) {
        page.view.selected_late = FALSE;
        if (!bl_view_state_is_staged(&page.view, &bl_view_boundary))
            page.view.stage[0] = &bl_view_boundary;
        open_when_saved(opening_new(self, &page, &(BlOrigin){0}, file, notes));
        return;
    }
    g_autofree char *text = bl_text_join_lines(notes);
    bl_document_add_input(self->document, file);
    bl_document_commit(self->document, g_steal_pointer(&page.scene));
    show_notes(self, text);
}

/* The dialog has already shown the notes. */
static void on_columns_chosen(gpointer self, const BlScene *scene, GFile *file, BlImportKind kind)
{
    open_table(self, scene, file, kind, NULL);
}

/* `input` is NULL if the file's encoding has to be chosen first. */
static void choose_columns(BlOpener *self, const BlInput *input, GFile *file, const char *pasted,
                           BlImportKind kind)
{
    BlImport import = {
        .kind = kind, .file = file, .pasted = pasted, .scene = bl_document_scene(self->document)};
    if (input) {
        import.tables = input->sheets ? (BlTable **)input->sheets->pdata : &input->table;
        import.table_count = input->sheets ? input->sheets->len : 1;
    }
    bl_import_dialog_present(self->window, &import, on_columns_chosen, self);
}

static gboolean needs_chooser(const Load *load)
{
    const BlInput *input = load->input;
    if (!input)
        return load->file && g_error_matches(load->error, BL_ERROR, BL_ERROR_ENCODING);
    return g_error_matches(load->error, BL_ERROR, BL_ERROR_CHOICE) ||
           (input->sheets && input->sheets->len > 1) ||
           (input->table && bl_table_was_guessed(input->table));
}

static void report_failure(BlOpener *self, GFile *file, const GError *error)
{
    g_autofree char *name = file ? bl_file_display_name(file) : NULL;
    g_autofree char *heading = name ? g_strdup_printf(_("Could not open “%s”"), name)
                                    : g_strdup(_("Could not read the pasted cells"));
    bl_show_message(self->window, heading, error->message);
}

static void add_unlabelled(BlOpener *self, const Load *load)
{
    if (g_error_matches(load->error, BL_ERROR, BL_ERROR_CHOICE)) {
        bl_show_message(self->window, _("Which columns hold the points?"),
                        _("Give the file just two columns, or name two as the axes are named."));
        return;
    }
    if (load->error) {
        report_failure(self, load->file, load->error);
        return;
    }
    const int count = load->unlabelled->count;
    g_ptr_array_insert(
        load->input->notes, 0,
        g_strdup_printf(ngettext("Read %d unlabelled point, for the bound “Disagreement”.",
                                 "Read %d unlabelled points, for the bound “Disagreement”.", count),
                        count));
    g_autofree char *notes = bl_text_join_lines(load->input->notes);
    BlScene *draft = bl_document_draft(self->document);
    bl_data_take_unlabelled(&draft->data, bl_sample_ref(load->unlabelled));
    BlViewState state = *bl_document_view(self->document);
    state.selected = bl_bound_index("disagreement");
    bl_document_set_view(self->document, &state);
    bl_document_add_input(self->document, load->file);
    bl_document_commit(self->document, draft);
    show_notes(self, notes);
}

static gboolean is_taken_as_hand_in(BlOpener *self, const Load *load)
{
    gboolean is_taken = FALSE;
    if (load->file && load->purpose == AS_DATA &&
        g_error_matches(load->error, BL_ERROR, BL_ERROR_HAND_IN))
        g_signal_emit(self, hand_in_signal, 0, load->file, &is_taken);
    return is_taken;
}

static void on_loaded(gpointer owner, gpointer data)
{
    BlOpener *self = owner;
    const Load *load = data;
    BlInput *input = load->input;
    const gboolean as_test = load->purpose == AS_TEST;
    const BlImportKind kind = as_test ? BL_IMPORT_TEST : BL_IMPORT_NEW;
    if (is_taken_as_hand_in(self, load))
        return;
    if (load->purpose == AS_UNLABELLED) {
        add_unlabelled(self, load);
    } else if (needs_chooser(load)) {
        choose_columns(self, input, load->file, load->file ? NULL : load->pasted, kind);
    } else if (load->dataset) {
        g_autoptr(BlScene) scene = bl_scene_with_dataset(bl_document_scene(self->document),
                                                         load->dataset, load->file, kind);
        open_table(self, scene, load->file, kind, load->dataset->notes);
    } else if (!input || load->error) {
        report_failure(self, load->file, load->error);
    } else if (input->lesson && as_test) {
        bl_document_notify(self->document, _("A lesson cannot be a test set"));
    } else if (input->lesson) {
        g_autofree char *notes = bl_text_join_lines(input->notes);
        bl_document_add_input(self->document, load->file);
        g_signal_emit(self, lesson_signal, 0, input->lesson, load->file);
        show_notes(self, notes);
    } else if (as_test && load->scene->data.projection) {
        bl_document_notify(
            self->document,
            _("Principal components need a test file with the same columns, and not a scene"));
    } else if (as_test) {
        BlScene *draft = bl_document_draft(self->document);
        bl_data_take_test(&draft->data,
                          bl_data_as_test_for(&input->page.scene->data, &draft->data));
        bl_document_commit(self->document, draft);
    } else {
        open_when_saved(opening_new(self, &input->page, &(BlOrigin){load->file, input->etag, NULL},
                                    NULL, input->notes));
    }
}

static Purpose purpose_of(GSimpleAction *action)
{
    const char *name = g_action_get_name(G_ACTION(action));
    return strstr(name, "test") ? AS_TEST : strstr(name, "unlabelled") ? AS_UNLABELLED : AS_DATA;
}

static void on_file_chosen(gpointer owner, GFile *file)
{
    BlOpener *self = owner;
    if (file)
        start_loading(self, g_file_peek_path(file), NULL, self->choosing);
}

static void on_open(GSimpleAction *action, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    static const char *const titles[] = {N_("Open Data or a Scene"), N_("Open a Test Set"),
                                         N_("Open Unlabelled Points")};
    BlOpener *self = data;
    self->choosing = purpose_of(action);
    if (self->choosing == AS_UNLABELLED && bl_document_scene(self->document)->data.source)
        bl_document_notify(self->document, _("The source gives unlabelled points by itself"));
    else
        bl_choose_file_to_open(self->window, _(titles[self->choosing]), on_file_chosen, self);
}

static void on_open_file(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const char *path_or_uri = g_variant_get_string(parameter, NULL);
    g_autofree char *from_uri = g_filename_from_uri(path_or_uri, NULL, NULL);
    start_loading(self, from_uri ? from_uri : path_or_uri, NULL, purpose_of(action));
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autofree BlOpener **self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (*self)
        start_loading(*self, NULL, text, AS_DATA);
    g_clear_weak_pointer(self);
}

static void on_paste(BL_ACTION_ONLY, gpointer data)
{
    BlOpener *self = data;
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self->window));
    if (!gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), G_TYPE_STRING)) {
        bl_document_notify(self->document,
                           _("The clipboard holds no text. Copy cells from a spreadsheet first"));
        return;
    }
    BlOpener **weak = g_new0(BlOpener *, 1);
    g_set_weak_pointer(weak, self);
    gdk_clipboard_read_text_async(clipboard, NULL, on_pasted, weak);
}

static gboolean on_drop(BlOpener *self, const GValue *value)
{
    if (G_VALUE_HOLDS_STRING(value)) {
        start_loading(self, NULL, g_value_get_string(value), AS_DATA);
        return TRUE;
    }
    const char *path = g_file_peek_path(g_value_get_object(value));
    if (path)
        start_loading(self, path, NULL, AS_DATA);
    return path != NULL;
}

void bl_opener_follow_launch(BlOpener *self, BlOpened *opened, const GError *error)
{
    for (guint i = 0; i < opened->inputs->len; i++)
        bl_document_add_input(self->document, opened->inputs->pdata[i]);
    if (opened->needs_chooser)
        choose_columns(self, opened->undecided, opened->data_file, NULL, BL_IMPORT_NEW);
    else if (error)
        bl_show_message(self->window, _("Could not open the input"), error->message);
    else
        open_when_saved(opening_new(self, &opened->page,
                                    &(BlOrigin){opened->file, opened->etag, NULL},
                                    opened->data_file, opened->notes));
}

BlOpener *bl_opener_new(GtkWindow *window, BlDocument *document, BlSaver *saver,
                        GSettings *preferences)
{
    static const GActionEntry actions[] = {
        {.name = "open", .activate = on_open},
        {.name = "open-test", .activate = on_open},
        {.name = "open-file", .activate = on_open_file, .parameter_type = "s"},
        {.name = "open-test-file", .activate = on_open_file, .parameter_type = "s"},

        {.name = "open-unlabelled", .activate = on_open},
        {.name = "open-unlabelled-file", .activate = on_open_file, .parameter_type = "s"},
        {.name = "paste", .activate = on_paste},
    };
    BlOpener *self = g_object_new(BL_TYPE_OPENER, NULL);
    self->window = window;
    self->document = g_object_ref(document);
    self->saver = g_object_ref(saver);
    self->preferences = g_object_ref(preferences);
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);

    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){G_TYPE_FILE, G_TYPE_STRING}, 2);
    bl_watch(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
    return self;
}

static void bl_opener_finalize(GObject *object)
{
    BlOpener *self = BL_OPENER(object);
    bl_opener_replace_reading(self, NULL);
    g_free(self->etag_at_load);
    g_object_unref(self->preferences);
    g_object_unref(self->saver);
    g_object_unref(self->document);
    G_OBJECT_CLASS(bl_opener_parent_class)->finalize(object);
}

static void bl_opener_class_init(BlOpenerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_opener_finalize;
    hand_in_signal = g_signal_new("hand-in-read", BL_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_BOOLEAN, 1, G_TYPE_FILE);
    lesson_signal = g_signal_new("lesson-read", BL_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_FILE);
}

static void bl_opener_init(G_GNUC_UNUSED BlOpener *self)
{
}
