/* Every action of the window, its keys, and when it is enabled. */
#include "app/window-private.h"

#include "app/export-dialog.h"
#include "app/look.h"
#include "app/words-dialog.h"

#include <glib/gi18n.h>

#define ZOOM_STEP 1.3

typedef struct {
    const char *name;
    void (*run)(BlWindow *self, int argument);
    int argument;
    void (*run_with_text)(BlWindow *self, const char *text);
    /* An action with one of these has a state, which it shows and does not keep. */
    gboolean (*is_on)(BlWindow *self, int argument);
    gboolean (*is_enabled)(BlWindow *self, int argument);
} Action;

static const BlScene *scene_of(BlWindow *self)
{
    return bl_document_scene(self->document);
}

static void paste(BlWindow *self, G_GNUC_UNUSED int unused)
{
    bl_window_paste(self);
}

static void copy(BlWindow *self, G_GNUC_UNUSED int unused)
{
    bl_window_copy_picture(self);
}

static void export(BlWindow *self, G_GNUC_UNUSED int unused)
{
    bl_export_dialog_present(self);
}

static void edit_words(BlWindow *self, G_GNUC_UNUSED int unused)
{
    bl_words_dialog_present(GTK_WINDOW(self), self->document);
}

static void open_file(BlWindow *self, const char *path_or_uri)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(path_or_uri);
    bl_window_open_path(self, g_file_peek_path(file) ? g_file_peek_path(file) : path_or_uri);
}

static void travel(BlWindow *self, int direction)
{
    bl_document_travel(self->document, direction);
}

static gboolean can_travel(BlWindow *self, int direction)
{
    return bl_document_can_travel(self->document, direction);
}

static void clear(BlWindow *self, G_GNUC_UNUSED int unused)
{
    BlScene *draft = bl_document_draft(self->document);
    bl_scene_forget_data(draft);
    bl_document_commit(self->document, draft);
    bl_window_toast(self, _("Cleared the points"), TRUE);
}

static gboolean has_points(BlWindow *self, int least)
{
    return scene_of(self)->points->count >= least;
}

static void remove_test(BlWindow *self, G_GNUC_UNUSED int unused)
{
    BlScene *draft = bl_document_draft(self->document);
    bl_scene_take_test(draft, bl_sample_new(0));
    bl_document_commit(self->document, draft);
}

static gboolean has_test(BlWindow *self, G_GNUC_UNUSED int unused)
{
    return scene_of(self)->test->count > 0;
}

static void resample(BlWindow *self, G_GNUC_UNUSED int unused)
{
    BlScene *draft = bl_document_draft(self->document);
    const gboolean loses_edits = draft->edited;
    draft->settings.value[BL_SETTING_SEED] =
        fmod(draft->settings.value[BL_SETTING_SEED] + 1, G_MAXINT32);
    bl_scene_draw_points(draft, draft->source);
    bl_document_commit(self->document, draft);
    if (loses_edits)
        bl_window_toast(self, _("A new sample replaced your points"), TRUE);
}

static gboolean has_source(BlWindow *self, G_GNUC_UNUSED int unused)
{
    return scene_of(self)->source != NULL;
}

static void shuffle(BlWindow *self, G_GNUC_UNUSED int unused)
{
    g_autoptr(GRand) random = g_rand_new();
    BlScene *draft = bl_document_draft(self->document);
    bl_scene_shuffle(draft, random);
    bl_document_commit(self->document, draft);
    bl_window_toast(self, _("Shuffled: the same points in a new order"), TRUE);
}

static void choose_source(BlWindow *self, const char *id)
{
    g_autoptr(GError) error = NULL;
    const BlSource *source = *id ? bl_source_find(id, &error) : NULL;
    if (error) {
        bl_document_complain(self->document, error->message);
        return;
    }
    BlScene *draft = bl_document_draft(self->document);
    const gboolean loses_points =
        source && draft->points->count > 0 && (draft->edited || !draft->source);
    if (source) {
        draft->settings.value[BL_SETTING_HOLD_OUT] = 0;
        bl_scene_draw_points(draft, source);
    } else {
        bl_scene_forget_source(draft);
    }
    bl_document_commit(self->document, draft);
    if (loses_points)
        bl_window_toast(self, _("A new sample replaced your points"), TRUE);
}

static void choose_learner(BlWindow *self, const char *id)
{
    g_autoptr(GError) error = NULL;
    const BlLearner *learner = bl_learner_find(id, &error);
    if (!learner) {
        bl_document_complain(self->document, error->message);
        return;
    }
    BlScene *draft = bl_document_draft(self->document);
    draft->learner = learner;
    bl_document_commit(self->document, draft);
}

static void set_setting(BlWindow *self, const char *assignment)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++) {
        if (g_strcmp0(parts[0], bl_setting(id)->key) == 0 && parts[1]) {
            bl_document_type_setting(self->document, id, parts[1]);
            return;
        }
    }
    bl_document_complain(self->document, _("Expected a setting and its value, as in sigma=0.2"));
}

static void show_panel(BlWindow *self, const char *id)
{
    for (BlPanel panel = 0; panel < BL_N_PANELS; panel++)
        if (g_str_equal(id, bl_panel_ids[panel]))
            bl_document_set_panel(self->document, panel);
}

static void toggle_overlay(BlWindow *self, int overlay)
{
    BlScene *draft = bl_document_draft(self->document);
    draft->overlay[overlay] = !draft->overlay[overlay];
    bl_document_commit(self->document, draft);
}

static gboolean shows_overlay(BlWindow *self, int overlay)
{
    return bl_scene_shows_overlay(scene_of(self), overlay);
}

static gboolean offers_overlay(BlWindow *self, int overlay)
{
    return bl_scene_offers_overlay(scene_of(self), overlay);
}

static void pin(BlWindow *self, int adding)
{
    BlScene *draft = bl_document_draft(self->document);
    if (adding)
        bl_scene_pin_self(draft);
    else
        bl_scene_clear_pins(draft);
    bl_document_commit(self->document, draft);
}

static gboolean can_pin(BlWindow *self, int adding)
{
    return adding ? has_points(self, 1) : scene_of(self)->pin_count > 0;
}

static gboolean is_rebuilding(BlWindow *self, G_GNUC_UNUSED int unused)
{
    return bl_document_stage(self->document).rebuild;
}

static void toggle_rebuilding(BlWindow *self, G_GNUC_UNUSED int unused)
{
    BlStage stage = bl_document_stage(self->document);
    stage.rebuild = !stage.rebuild;
    bl_document_set_stage(self->document, stage);
}

static gboolean can_rebuild(BlWindow *self, G_GNUC_UNUSED int unused)
{
    const BlAnalysis *analysis = bl_document_analysis(self->document);
    return is_rebuilding(self, 0) ||
           (analysis && has_points(self, 1) && bl_can_rebuild(analysis->learned));
}

static gboolean is_stepping(BlWindow *self, G_GNUC_UNUSED int unused)
{
    return bl_document_stage(self->document).step != BL_NO_STEP;
}

static void toggle_stepping(BlWindow *self, G_GNUC_UNUSED int unused)
{
    BlStage stage = bl_document_stage(self->document);
    stage.step = stage.step == BL_NO_STEP ? 1 : BL_NO_STEP;
    bl_document_set_stage(self->document, stage);
}

static gboolean can_step(BlWindow *self, G_GNUC_UNUSED int unused)
{
    return scene_of(self)->learner->mistake_driven;
}

/* 0 plays or pauses. */
static void step(BlWindow *self, int steps)
{
    if (steps == 0)
        bl_stepper_toggle_playing(self->stepper);
    else
        bl_stepper_advance(self->stepper, steps);
}

static void run_experiment(BlWindow *self, G_GNUC_UNUSED int unused)
{
    bl_panels_toggle_experiment(self->panels);
}

static void edit_point(BlWindow *self, int flip)
{
    if (flip)
        bl_canvas_flip_point(self->canvas);
    else
        bl_canvas_delete_point(self->canvas);
}

/* 0 shows everything again. */
static void zoom(BlWindow *self, int direction)
{
    if (direction == 0)
        bl_canvas_reset_view(self->canvas);
    else
        bl_canvas_zoom(self->canvas, pow(ZOOM_STEP, direction));
}

static void choose_tool(BlWindow *self, int tool)
{
    bl_canvas_set_tool(self->canvas, tool);
}

static gboolean is_tool(BlWindow *self, int tool)
{
    return bl_canvas_tool(self->canvas) == (BlTool)tool;
}

static void choose_class(BlWindow *self, int label)
{
    bl_canvas_set_label(self->canvas, label);
}

static gboolean is_class(BlWindow *self, int label)
{
    return bl_canvas_label(self->canvas) == label;
}

static gboolean is_presenting(BlWindow *self, G_GNUC_UNUSED int unused)
{
    return gtk_widget_has_css_class(GTK_WIDGET(self), BL_PRESENTING);
}

static void toggle_presenting(BlWindow *self, G_GNUC_UNUSED int unused)
{
    bl_window_set_presenting(self, !is_presenting(self, 0));
}

static const Action actions[] = {
    {"open", bl_window_choose_and_open, .argument = FALSE},
    {"open-test", bl_window_choose_and_open, .argument = TRUE},
    {"open-file", .run_with_text = open_file},
    {"open-test-file", .run_with_text = bl_window_open_test_path},
    {"remove-test", remove_test, .is_enabled = has_test},
    {"lesson", .run_with_text = bl_window_open_lesson},
    {"paste", .run = paste},
    {"copy", .run = copy},
    {"save", bl_window_save, .argument = FALSE},
    {"save-as", bl_window_save, .argument = TRUE},
    {"export", .run = export},
    {"words", .run = edit_words},
    {"undo", travel, -1, .is_enabled = can_travel},
    {"redo", travel, +1, .is_enabled = can_travel},
    {"clear", clear, 1, .is_enabled = has_points},
    {"resample", resample, .is_enabled = has_source},
    {"shuffle", shuffle, 2, .is_enabled = has_points},
    {"source", .run_with_text = choose_source},
    {"learner", .run_with_text = choose_learner},
    {"set", .run_with_text = set_setting},
    {"panel", .run_with_text = show_panel},
    {"show-truth", toggle_overlay, BL_OVERLAY_TRUTH, NULL, shows_overlay, offers_overlay},
    {"show-widest", toggle_overlay, BL_OVERLAY_WIDEST, NULL, shows_overlay, offers_overlay},
    {"show-voronoi", toggle_overlay, BL_OVERLAY_VORONOI, NULL, shows_overlay, offers_overlay},
    {"show-posterior", toggle_overlay, BL_OVERLAY_POSTERIOR, NULL, shows_overlay, offers_overlay},
    {"pin", pin, TRUE, .is_enabled = can_pin},
    {"unpin", pin, FALSE, .is_enabled = can_pin},
    {"reconstruct", toggle_rebuilding, .is_on = is_rebuilding, .is_enabled = can_rebuild},
    {"step-through", toggle_stepping, .is_on = is_stepping, .is_enabled = can_step},
    {"step-back", step, -1, .is_enabled = is_stepping},
    {"step-forward", step, +1, .is_enabled = is_stepping},
    {"play", step, 0, .is_enabled = is_stepping},
    {"experiment", run_experiment, .is_enabled = has_source},
    {"delete-point", edit_point, .argument = FALSE},
    {"flip-point", edit_point, .argument = TRUE},
    {"zoom-in", zoom, .argument = +1},
    {"zoom-out", zoom, .argument = -1},
    {"zoom-reset", zoom, .argument = 0},
    {"point-tool", choose_tool, BL_TOOL_POINT, .is_on = is_tool},
    {"brush", choose_tool, BL_TOOL_BRUSH, .is_on = is_tool},
    {"eraser", choose_tool, BL_TOOL_ERASER, .is_on = is_tool},
    {"positive-class", choose_class, +1, .is_on = is_class},
    {"negative-class", choose_class, -1, .is_on = is_class},
    {"present", toggle_presenting, .is_on = is_presenting},
    {"stop-presenting", toggle_presenting, .is_enabled = is_presenting},
};

/* These reach the window only when the widget in focus, such as an entry, has no use for them. */
static const struct {
    const char *trigger, *action;
} keys[] = {
    {"<Control>o", "win.open"},
    {"<Control>s", "win.save"},
    {"<Control><Shift>s", "win.save-as"},
    {"<Control>e", "win.export"},
    {"<Control>c", "win.copy"},
    {"<Control>v", "win.paste"},
    {"<Control>z", "win.undo"},
    {"<Control><Shift>z|<Control>y", "win.redo"},
    {"<Control>w", "window.close"},
    {"<Control>Delete", "win.clear"},
    {"Delete|BackSpace", "win.delete-point"},
    {"f", "win.flip-point"},
    {"1", "win.positive-class"},
    {"2", "win.negative-class"},
    {"a", "win.point-tool"},
    {"b", "win.brush"},
    {"e", "win.eraser"},
    {"r", "win.resample"},
    {"s", "win.shuffle"},
    {"c", "win.reconstruct"},
    {"t", "win.show-truth"},
    {"p", "win.pin"},
    {"<Shift>p", "win.unpin"},
    {"m", "win.step-through"},
    {"comma", "win.step-back"},
    {"period", "win.step-forward"},
    {"k", "win.play"},
    {"x", "win.experiment"},
    {"plus|equal|<Control>plus|<Control>equal", "win.zoom-in"},
    {"minus|<Control>minus", "win.zoom-out"},
    {"0|<Control>0", "win.zoom-reset"},
    {"F5|F11", "win.present"},
    {"Escape", "win.stop-presenting"},
};

static void on_activate(GSimpleAction *action, GVariant *parameter, BlWindow *self)
{
    const Action *row = actions;
    while (!g_str_equal(row->name, g_action_get_name(G_ACTION(action))))
        row++;
    if (row->run)
        row->run(self, row->argument);
    else
        row->run_with_text(self, g_variant_get_string(parameter, NULL));
    bl_window_update_actions(self);
}

static void on_change_state(GSimpleAction *action, GVariant *wanted)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(action));
    if (!g_variant_equal(state, wanted))
        g_action_activate(G_ACTION(action), NULL);
}

void bl_window_update_actions(BlWindow *self)
{
    for (const Action *row = actions; row < actions + G_N_ELEMENTS(actions); row++) {
        GSimpleAction *action =
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), row->name));
        if (row->is_enabled)
            g_simple_action_set_enabled(action, row->is_enabled(self, row->argument));
        if (row->is_on)
            g_simple_action_set_state(action,
                                      g_variant_new_boolean(row->is_on(self, row->argument)));
    }
}

void bl_window_add_actions(BlWindow *self)
{
    for (const Action *row = actions; row < actions + G_N_ELEMENTS(actions); row++) {
        g_autoptr(GSimpleAction) action =
            row->is_on ? g_simple_action_new_stateful(row->name, NULL, g_variant_new_boolean(FALSE))
                       : g_simple_action_new(row->name, row->run ? NULL : G_VARIANT_TYPE_STRING);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), self, 0);
        g_signal_connect(action, "change-state", G_CALLBACK(on_change_state), NULL);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(shortcuts),
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i].trigger),
                             gtk_named_action_new(keys[i].action)));
    gtk_widget_add_controller(GTK_WIDGET(self), shortcuts);
}
