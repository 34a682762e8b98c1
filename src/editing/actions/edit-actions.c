/* The actions that change the scene. */
#include "editing/actions/actions.h"
#include "editing/document/setting-edits.h"
#include "study/world.h"
#include "views/set-names.h"

#include <glib/gi18n.h>

static void on_undo(BL_ACTION_ONLY, gpointer document)
{
    bl_document_undo(document);
}

static void on_redo(BL_ACTION_ONLY, gpointer document)
{
    bl_document_redo(document);
}

static void on_clear(BL_ACTION_ONLY, gpointer document)
{
    BlScene *draft = bl_document_draft(document);
    bl_data_forget(&draft->data);
    bl_scene_set(draft, &bl_setting_tries, 1);
    bl_document_commit(document, draft);
    bl_document_notify_undoable(document, _("Cleared the points"));
}

static void on_remove_test(BL_ACTION_ONLY, gpointer document)
{
    BlScene *draft = bl_document_draft(document);
    bl_data_take_test(&draft->data, bl_sample_new(0));
    bl_document_commit(document, draft);
}

static void on_remove_unlabelled(BL_ACTION_ONLY, gpointer document)
{
    BlScene *draft = bl_document_draft(document);
    bl_data_take_unlabelled(&draft->data, bl_sample_new(0));
    bl_document_commit(document, draft);
}

/* What the user is to know about a change of the points; or NULL. */
static const char *news_of(const BlData *old, const BlData *new)
{
    const gboolean had_population = old->population->count > 0;
    if (!new->source)
        return had_population ? _("These are all your points again") : NULL;
    if (new->population->count > 0 && !had_population)
        return _("Your points are now a world, and this is a random sample from it");
    if (old->test->count > new->test->count)
        return _("A new sample replaced your points and test set");
    const gboolean loses_points = (old->points->count > 0 && (old->edited || !old->source)) ||
                                  (had_population && new->population->count == 0);
    return loses_points ? _("A new sample replaced your points") : NULL;
}

/* Takes the draft. */
static void commit_points(BlDocument *document, BlScene *draft)
{
    const char *news = news_of(&bl_document_scene(document)->data, &draft->data);
    bl_document_commit(document, draft);
    if (news)
        bl_document_notify_undoable(document, news);
}

static void on_resample(BL_ACTION_ONLY, gpointer document)
{
    BlScene *draft = bl_document_draft(document);
    bl_scene_resample(draft);
    commit_points(document, draft);
}

void bl_make_world(BlDocument *document)
{
    const char *obstacle = bl_world_obstacle(bl_document_scene(document));
    if (obstacle) {
        bl_document_notify(document, obstacle);
        return;
    }
    BlViewState state = *bl_document_view(document);
    state.edits_sample = FALSE;
    bl_document_set_view(document, &state);
    BlScene *draft = bl_document_draft(document);
    bl_scene_make_world(draft);
    bl_document_commit(document, draft);
    bl_document_notify_undoable(
        document,
        _("Each point is now a disc. Drag one towards the other class, and watch the bounds"));
}

static void on_make_world(BL_ACTION_ONLY, gpointer document)
{
    if (!bl_document_is_in_lesson(document))
        bl_make_world(document);
    else if (bl_document_permits(document, BL_CONTROL_SOURCE))
        bl_document_notify(document, _("Within a lesson, choose the world in the menu of sources"));
}

static void on_shuffle(BL_ACTION_ONLY, gpointer document)
{
    g_autoptr(GRand) random = g_rand_new();
    BlScene *draft = bl_document_draft(document);
    bl_data_shuffle(&draft->data, random);
    bl_document_commit(document, draft);
    bl_document_notify_undoable(document, _("Shuffled: the same points in a new order"));
}

/* The empty id keeps the points, as the user's own. */
static void on_source(G_GNUC_UNUSED GSimpleAction *action, GVariant *parameter, gpointer document)
{
    const char *id = g_variant_get_string(parameter, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BlScene) draft = bl_document_draft(document);
    if (*id && !draft->data.source) /* a hold-out stood in for the true risk, which is now known */
        bl_scene_set(draft, &bl_setting_hold_out, 0);
    /* No setting has been tried on another formula's points. The user's own stay the same. */
    const BlSource *formula = bl_source_find(id, NULL);
    if (formula && formula != draft->data.source && !bl_document_is_in_lesson(document))
        bl_scene_set(draft, &bl_setting_tries, 1);
    if (bl_data_choose_source(&draft->data, id, &error))
        commit_points(document, g_steal_pointer(&draft));
    else
        bl_document_notify(document, error->message);
}

static void on_learner(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer document)
{
    g_autoptr(GError) error = NULL;
    const BlLearner *learner = bl_learner_find(g_variant_get_string(id, NULL), &error);
    if (!learner) {
        bl_document_notify(document, error->message);
        return;
    }
    BlScene *draft = bl_document_draft(document);
    bl_config_choose(&draft->config, learner);
    bl_document_commit(document, draft);
}

static void on_pick(G_GNUC_UNUSED GSimpleAction *action, GVariant *on, gpointer document)
{
    if (bl_document_permits(document, bl_set_index(bl_control_id_at, bl_setting_pick.key)))
        bl_set_setting(document, &bl_setting_pick, g_variant_get_boolean(on));
}

static void on_set(G_GNUC_UNUSED GSimpleAction *action, GVariant *assignment, gpointer document)
{
    g_auto(GStrv) parts = g_strsplit(g_variant_get_string(assignment, NULL), "=", 2);
    const BlSetting *setting = bl_setting_find(parts[0]);
    if (setting && parts[1])
        bl_type_setting(document, setting, parts[1]);
    else
        bl_document_notify(document, _("Expected a setting and its value, as in sigma=0.2"));
}

static void on_pin(BL_ACTION_ONLY, gpointer document)
{
    BlScene *draft = bl_document_draft(document);
    const gboolean drops_oldest = draft->pin_count == BL_MAX_PINS;
    bl_scene_pin(draft);
    bl_document_commit(document, draft);
    if (drops_oldest)
        bl_document_notify_undoable(document, _("The oldest pin made room for this one"));
}

static void on_unpin(BL_ACTION_ONLY, gpointer document)
{
    BlScene *draft = bl_document_draft(document);
    bl_scene_clear_pins(draft);
    bl_document_commit(document, draft);
}

static void enable_actions(GActionMap *map, G_GNUC_UNUSED GParamSpec *spec, BlDocument *document)
{
    const BlScene *scene = bl_document_scene(document);
    const int points = scene->data.points->count;
    bl_action_enable(map, "clear", points > 0 || scene->data.population->count > 0);
    bl_action_enable(map, "remove-test", scene->data.test->count > 0);
    bl_action_enable(map, "remove-unlabelled", scene->data.unlabelled->count > 0);
    bl_action_enable(map, "resample", scene->data.source != NULL);
    bl_action_show_value(map, "learner", g_variant_new_string(scene->config.learner->id));
    bl_action_show_state(map, "pick", bl_scene_get(scene, &bl_setting_pick) > 0);
    bl_action_enable(map, "shuffle", points > 1);
    bl_action_enable(map, "pin", points > 0);
    bl_action_enable(map, "unpin", scene->pin_count > 0);
}

void bl_add_edit_actions(GActionMap *map, BlDocument *document)
{
    static const GActionEntry actions[] = {
        {.name = "undo", .activate = on_undo},
        {.name = "redo", .activate = on_redo},
        {.name = "clear", .activate = on_clear},
        {.name = "remove-test", .activate = on_remove_test},
        {.name = "remove-unlabelled", .activate = on_remove_unlabelled},
        {.name = "resample", .activate = on_resample},
        {.name = "make-world", .activate = on_make_world},
        {.name = "shuffle", .activate = on_shuffle},
        {.name = "source", .activate = on_source, .parameter_type = "s"},
        {.name = "learner", .activate = on_learner, .parameter_type = "s", .state = "''"},
        {.name = "pick", .state = "false", .change_state = on_pick},
        {.name = "set", .activate = on_set, .parameter_type = "s"},
        {.name = "pin", .activate = on_pin},
        {.name = "unpin", .activate = on_unpin},
    };
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), document);
    g_object_bind_property(document, "can-undo", g_action_map_lookup_action(map, "undo"), "enabled",
                           G_BINDING_SYNC_CREATE);
    g_object_bind_property(document, "can-redo", g_action_map_lookup_action(map, "redo"), "enabled",
                           G_BINDING_SYNC_CREATE);
    bl_document_watch(document, "scene", G_CALLBACK(enable_actions), map);
    enable_actions(map, NULL, document);
}
