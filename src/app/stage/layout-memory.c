#include "app/stage/layout-memory.h"

#include "app/views/appearance.h"
#include "views/registry.h"
#include "views/set-names.h"

typedef struct {
    GtkWidget *window;
    BlDocument *document;
    GSettings *preferences;
    BlViewState known; /* as last opened or remembered */
} Memory;

static void free_memory(gpointer data)
{
    Memory *memory = data;
    g_signal_handlers_disconnect_by_data(memory->document, memory);
    g_object_unref(memory->document);
    g_object_unref(memory->preferences);
    g_free(memory);
}

static void recall_layout(GSettings *preferences, BlViewState *state)
{
    g_auto(GStrv) stage = g_settings_get_strv(preferences, "stage");
    for (int pane = 0; pane < BL_STAGE_PANES && stage[pane]; pane++) {
        const BlView *view = bl_view_find(stage[pane]);
        if (view && !view->placing.off_stage)
            bl_view_state_stage(state, pane, view);
    }
    g_autofree char *panel_id = g_settings_get_string(preferences, "panel");
    const BlView *panel = bl_view_find(panel_id);
    if (panel && panel->placing.fits_panel)
        state->panel = panel;
    state->inspecting = g_settings_get_boolean(preferences, "inspector");
    state->logarithmic = g_settings_get_boolean(preferences, "log-axis");
    state->is_default = FALSE;
    /* A window starts with its points in sight. */
    if (!bl_view_state_is_staged(state, &bl_view_boundary)) {
        state->stage[1] = state->stage[0];
        state->stage[0] = &bl_view_boundary;
    }
}

static void recall_stars(GSettings *preferences, BlViewState *state)
{
    g_auto(GStrv) ids = g_settings_get_strv(preferences, "stars");
    for (int i = 0; ids[i]; i++)
        if (bl_bound_index(ids[i]) >= 0)
            bl_set_put(&state->starred, bl_bound_index(ids[i]), TRUE);
}

static void on_opened(Memory *memory)
{
    memory->known = *bl_document_view(memory->document);
    if (memory->known.is_default)
        recall_layout(memory->preferences, &memory->known);
    if (memory->known.starred == 0 && !bl_document_is_in_lesson(memory->document))
        recall_stars(memory->preferences, &memory->known);
    bl_document_set_view(memory->document, &memory->known);
}

/* Only what the user changes is remembered, and not what a lesson brings with it. */
static void on_view_changed(Memory *memory)
{
    const BlViewState old = memory->known;
    const BlViewState *new = bl_document_view(memory->document);
    GSettings *preferences = memory->preferences;
    memory->known = *new;
    if (bl_document_is_opening(memory->document) || bl_document_is_in_lesson(memory->document))
        return;
    if (new->starred != old.starred) {
        g_auto(GStrv) ids = bl_set_ids(bl_bound_id_at, new->starred);
        g_settings_set_strv(preferences, "stars", (const char *const *)ids);
    }
    if (gtk_widget_has_css_class(memory->window, BL_PRESENTING))
        return;
    if (new->stage[0] != old.stage[0] || new->stage[1] != old.stage[1])
        g_settings_set_strv(
            preferences, "stage",
            (const char *[]){new->stage[0]->id, new->stage[1] ? new->stage[1]->id : NULL, NULL});
    if (new->panel != old.panel)
        g_settings_set_string(preferences, "panel", new->panel->id);
    if (new->inspecting != old.inspecting)
        g_settings_set_boolean(preferences, "inspector", new->inspecting);
    if (new->logarithmic != old.logarithmic)
        g_settings_set_boolean(preferences, "log-axis", new->logarithmic);
}

void bl_remember_layout(GtkWidget *window, BlDocument *document, GSettings *preferences)
{
    Memory *memory = g_new(Memory, 1);
    *memory = (Memory){.window = window,
                       .document = g_object_ref(document),
                       .preferences = g_object_ref(preferences)};
    g_object_set_data_full(G_OBJECT(window), "layout-memory", memory, free_memory);
    on_opened(memory);
    g_signal_connect_swapped(document, "opened", G_CALLBACK(on_opened), memory);
    g_signal_connect_swapped(document, "notify::view", G_CALLBACK(on_view_changed), memory);
}
