#include "app/stage/layout-memory.h"

#include "app/views/appearance.h"
#include "views/view.h"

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

static gboolean is_stars(const BlViewField *field)
{
    return field->offset == G_STRUCT_OFFSET(BlViewState, starred);
}

/* Stars are recalled apart from the rest, as a page may bring only one of the two. */
static void recall(GSettings *preferences, BlViewState *state, gboolean stars)
{
    for (int i = 0; bl_view_field_at(i); i++) {
        const BlViewField *field = bl_view_field_at(i);
        g_autoptr(GVariant) value = field->is_remembered && is_stars(field) == stars
                                        ? g_settings_get_value(preferences, field->key)
                                        : NULL;
        bl_view_field_set(field, state, value);
    }
}

static void recall_layout(GSettings *preferences, BlViewState *state)
{
    recall(preferences, state, FALSE);
    state->is_default = FALSE;
    if (state->panel->needs.remedy) /* it suits few scenes, so it would start empty */
        state->panel = &bl_view_prior;
    /* A window starts with its points in sight. */
    if (!bl_view_state_is_staged(state, &bl_view_boundary)) {
        state->stage[1] = state->stage[0];
        state->stage[0] = &bl_view_boundary;
    }
}

static void on_opened(Memory *memory)
{
    memory->known = *bl_document_view(memory->document);
    if (memory->known.is_default)
        recall_layout(memory->preferences, &memory->known);
    if (memory->known.starred == 0 && !bl_document_is_in_lesson(memory->document))
        recall(memory->preferences, &memory->known, TRUE);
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
    const gboolean is_presenting = gtk_widget_has_css_class(memory->window, BL_PRESENTING);
    for (int i = 0; bl_view_field_at(i); i++) {
        const BlViewField *field = bl_view_field_at(i);
        if (field->is_remembered && bl_view_field_differs(field, new, &old) &&
            (is_stars(field) || !is_presenting))
            g_settings_set_value(preferences, field->key, bl_view_field_get(field, new));
    }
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
