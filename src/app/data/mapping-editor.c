#include "app/data/mapping-editor.h"

#include "app/views/appearance.h"
#include "core/text.h"
#include "editing/signals.h"
#include "readers/classes.h"

#include <glib/gi18n.h>

#define MAX_LABELS 200
#define FEW_ENTRIES 12 /* a longer list can be searched */

typedef enum {
    ACROSS = BL_ROLE_X,
    UP = BL_ROLE_Y,
    LABEL = BL_ROLE_LABEL,
    POSITIVE,
    NEGATIVE,
    N_LISTS,
} List;

struct _BlMappingEditor {
    AdwBin parent;
    BlTable *table;
    GPtrArray *labels; /* in the order of the lists of classes, with NULL for all the rest */
    GtkDropDown *lists[N_LISTS];
    guint chosen[N_LISTS]; /* an axis at the table's width is a principal component */
    gboolean is_showing;
    gboolean has_users_classes;
};

G_DEFINE_FINAL_TYPE(BlMappingEditor, bl_mapping_editor, ADW_TYPE_BIN)

static guint changed_signal;

char *bl_column_title(const BlTable *table, int column)
{
    const char *name = bl_table_name(table, column);
    if (table->first_feature >= 0)
        return column == table->width - 1
                   ? g_strdup(_("Label"))
                   : g_strdup_printf(_("Feature %d"), column + table->first_feature);
    return *name ? bl_text_excerpt(name) : g_strdup_printf(_("Column %d"), column + 1);
}

static void set_up_entry(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item,
                         gpointer is_narrow)
{
    gtk_list_item_set_child(
        item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                           is_narrow ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE,
                           "max-width-chars", is_narrow ? 1 : -1, "hexpand", TRUE, NULL));
}

static void bind_entry(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    gtk_label_set_label(GTK_LABEL(gtk_list_item_get_child(item)), text);
    gtk_widget_set_tooltip_text(gtk_list_item_get_child(item), text);
}

static GtkListItemFactory *entry_factory_new(gboolean is_narrow)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_entry), is_narrow ? factory : NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_entry), NULL);
    return factory;
}

GtkDropDown *bl_narrow_drop_down_new(const char *label)
{
    g_autoptr(GtkListItemFactory) narrow = entry_factory_new(TRUE);
    g_autoptr(GtkListItemFactory) whole = entry_factory_new(FALSE);
    GtkDropDown *list = GTK_DROP_DOWN(gtk_drop_down_new(
        NULL, gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string")));
    g_object_set(list, "factory", narrow, "list-factory", whole, "hexpand", TRUE, NULL);
    bl_set_accessible_label(list, label);
    return list;
}

static void set_entries(BlMappingEditor *self, List list, GtkStringList *entries)
{
    self->is_showing = TRUE;
    gtk_drop_down_set_model(self->lists[list], G_LIST_MODEL(entries));
    gtk_drop_down_set_enable_search(self->lists[list],
                                    g_list_model_get_n_items(G_LIST_MODEL(entries)) > FEW_ENTRIES);
    self->is_showing = FALSE;
}

static void show_chosen(BlMappingEditor *self)
{
    self->is_showing = TRUE;
    for (List list = 0; list < N_LISTS; list++)
        gtk_drop_down_set_selected(self->lists[list], self->chosen[list]);
    self->is_showing = FALSE;
}

static void list_columns(BlMappingEditor *self, const BlTable *table)
{
    const char *const components[] = {_("Principal component 1"), _("Principal component 2")};
    g_autoptr(BlTable) old = self->table;
    self->table = bl_table_ref(table);
    for (List list = ACROSS; list <= LABEL && table != old; list++) {
        g_autoptr(GtkStringList) entries = gtk_string_list_new(NULL);
        for (int column = 0; column < table->width; column++)
            gtk_string_list_take(entries, bl_column_title(table, column));
        if (list != LABEL)
            gtk_string_list_append(entries, components[list]);
        set_entries(self, list, entries);
    }
}

static guint position_of(GPtrArray *labels, const char *label)
{
    for (guint i = 0; i < labels->len; i++)
        if (g_strcmp0(labels->pdata[i], label) == 0)
            return i;
    g_ptr_array_add(labels, g_strdup(label));
    return labels->len - 1;
}

/* If no classes are chosen, it takes the usual pair, or else the last label against the rest. */
static void list_classes(BlMappingEditor *self, BlClassChoice choice)
{
    const int column = (int)self->chosen[LABEL];
    g_autoptr(BlLabels) labels =
        bl_labels_new(self->table, column, bl_table_height(self->table), MAX_LABELS);
    g_ptr_array_set_size(self->labels, 0);
    g_ptr_array_add(self->labels, NULL);
    for (int i = 0; i < bl_labels_count(labels); i++)
        position_of(self->labels, bl_labels_at(labels, i)->name);
    const guint last = self->labels->len - 1;
    for (guint i = 0; i < labels->missing->len; i++)
        position_of(self->labels, ((const BlLabel *)labels->missing->pdata[i])->name);

    BlClasses usual = {0};
    if (!choice.positive && !choice.negative && last <= 2 &&
        bl_classes_choose(self->table, column, labels, choice, &usual, NULL))
        choice = (BlClassChoice){usual.positive ? usual.positive->name : NULL,
                                 usual.negative ? usual.negative->name : NULL, FALSE};
    self->chosen[POSITIVE] =
        choice.positive || choice.negative ? position_of(self->labels, choice.positive) : last;
    self->chosen[NEGATIVE] = position_of(self->labels, choice.negative);

    g_autoptr(GtkStringList) entries =
        gtk_string_list_new((const char *[]){_("All the rest"), NULL});
    for (guint i = 1; i < self->labels->len; i++)
        gtk_string_list_take(entries, bl_text_excerpt(self->labels->pdata[i]));
    set_entries(self, POSITIVE, entries);
    set_entries(self, NEGATIVE, entries);
}

static void show_choices(BlMappingEditor *self, const BlTable *table, BlColumns columns,
                         BlClassChoice classes)
{
    list_columns(self, table);
    for (List list = ACROSS; list <= LABEL; list++)
        self->chosen[list] = columns.column[list] >= 0 ? columns.column[list] : table->width;
    list_classes(self, classes);
    show_chosen(self);
}

void bl_mapping_editor_show(BlMappingEditor *self, const BlData *data)
{
    show_choices(self, data->backing.table, data->mapping.columns,
                 (BlClassChoice){data->mapping.positive, data->mapping.negative, FALSE});
}

void bl_mapping_editor_guess(BlMappingEditor *self, const BlTable *table, const BlData *training)
{
    const char *wanted[BL_N_ROLES] = {0};
    for (BlRole role = 0; training && role < BL_N_ROLES; role++)
        wanted[role] = bl_column_if_named(table, training->mapping.names[role]);
    BlColumns guess;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    bl_columns_choose(table, wanted, &guess, notes, NULL);
    const gboolean projects = training && training->projection;
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        guess.column[role] = projects && role != BL_ROLE_LABEL ? -1
                             : guess.column[role] >= 0         ? guess.column[role]
                                                               : MIN((int)role, table->width - 1);
    gtk_widget_set_sensitive(GTK_WIDGET(self->lists[ACROSS]), !projects);
    gtk_widget_set_sensitive(GTK_WIDGET(self->lists[UP]), !projects);

    const BlClassChoice trained = {training ? training->mapping.positive : NULL,
                                   training ? training->mapping.negative : NULL, FALSE};
    const gboolean has_them =
        bl_classes_find_column(table, trained, &guess) == guess.column[BL_ROLE_LABEL];
    self->has_users_classes = has_them;
    show_choices(self, table, guess, has_them ? trained : (BlClassChoice){0});
}

/* The first column of numbers that has no role. */
static guint spare_column(BlMappingEditor *self)
{
    g_autoptr(GArray) numeric = bl_columns_numeric(self->table, (int)self->chosen[LABEL]);
    for (guint i = 0; i < numeric->len; i++) {
        const guint column = g_array_index(numeric, int, i);
        if (column != self->chosen[ACROSS] && column != self->chosen[UP])
            return column;
    }
    return 0;
}

/* An entry that another list has changes places with it, so that no single choice is a mistake. */
static void choose(BlMappingEditor *self, List list, guint position)
{
    const guint component = self->table->width;
    const guint before = self->chosen[list];
    const guint label = self->chosen[LABEL];
    self->chosen[list] = position;
    self->has_users_classes |= list > LABEL;
    for (List other = list <= LABEL ? ACROSS : POSITIVE;
         other <= (list <= LABEL ? LABEL : NEGATIVE); other++)
        if (other != list && self->chosen[other] == position &&
            (list > LABEL || before != component))
            self->chosen[other] = before;
    if (list <= UP && (position == component || before == component))
        self->chosen[ACROSS + UP - list] = position == component ? component : spare_column(self);
    if (self->chosen[LABEL] != label)
        list_classes(self, (BlClassChoice){0});
}

static void finish_change(BlMappingEditor *self)
{
    show_chosen(self);
    g_signal_emit(self, changed_signal, 0);
}

static void on_selected(BlMappingEditor *self, G_GNUC_UNUSED GParamSpec *spec, GtkDropDown *changed)
{
    const guint position = gtk_drop_down_get_selected(changed);
    for (List list = 0;
         list < N_LISTS && !self->is_showing && position != GTK_INVALID_LIST_POSITION; list++)
        if (self->lists[list] == changed && self->chosen[list] != position) {
            choose(self, list, position);
            finish_change(self);
        }
}

void bl_mapping_editor_choose_axes(BlMappingEditor *self, int x, int y)
{
    self->chosen[ACROSS] = x;
    self->chosen[UP] = y;
    finish_change(self);
}

void bl_mapping_editor_replace_table(BlMappingEditor *self, const BlTable *table)
{
    g_autoptr(BlOwnedChoices) old = bl_mapping_editor_choices(self);
    const BlColumns columns = bl_mapping_editor_columns(self);
    g_autoptr(BlLabels) labels =
        bl_labels_new(table, columns.column[BL_ROLE_LABEL], bl_table_height(table), MAX_LABELS);
    const gboolean keeps_classes = self->has_users_classes &&
                                   (!old->positive || bl_labels_find(labels, old->positive)) &&
                                   (!old->negative || bl_labels_find(labels, old->negative));
    show_choices(self, table, columns,
                 keeps_classes ? (BlClassChoice){old->positive, old->negative, FALSE}
                               : (BlClassChoice){0});
}

BlColumns bl_mapping_editor_columns(BlMappingEditor *self)
{
    BlColumns columns;
    for (List list = ACROSS; list <= LABEL; list++)
        columns.column[list] =
            (int)self->chosen[list] < self->table->width ? (int)self->chosen[list] : -1;
    return columns;
}

BlOwnedChoices *bl_mapping_editor_choices(BlMappingEditor *self)
{
    const BlColumns columns = bl_mapping_editor_columns(self);
    return bl_owned_choices_new(
        &columns, &(BlChoices){.positive = self->labels->pdata[self->chosen[POSITIVE]],
                               .negative = self->labels->pdata[self->chosen[NEGATIVE]],
                               .projects = columns.column[BL_ROLE_X] < 0});
}

static void bl_mapping_editor_finalize(GObject *object)
{
    BlMappingEditor *self = BL_MAPPING_EDITOR(object);
    g_clear_pointer(&self->table, bl_table_unref);
    g_ptr_array_unref(self->labels);
    G_OBJECT_CLASS(bl_mapping_editor_parent_class)->finalize(object);
}

static void bl_mapping_editor_dispose(GObject *object)
{
    BL_MAPPING_EDITOR(object)->is_showing = TRUE; /* the lists lose their entries as they go */
    G_OBJECT_CLASS(bl_mapping_editor_parent_class)->dispose(object);
}

static void bl_mapping_editor_class_init(BlMappingEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bl_mapping_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = bl_mapping_editor_finalize;
    changed_signal = bl_signal_new(BL_TYPE_MAPPING_EDITOR, "changed");
}

static void bl_mapping_editor_init(BlMappingEditor *self)
{
    const char *const titles[N_LISTS] = {_("Across"), _("Up"), _("Label"), _("Positive"),
                                         _("Negative")};
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 8, NULL);
    self->labels = g_ptr_array_new_with_free_func(g_free);
    for (List list = 0; list < N_LISTS; list++) {
        self->lists[list] = bl_narrow_drop_down_new(titles[list]);
        gtk_grid_attach(grid,
                        g_object_new(GTK_TYPE_LABEL, "label", titles[list], "xalign", 0.0, NULL), 0,
                        (int)list, 1, 1);
        gtk_grid_attach(grid, GTK_WIDGET(self->lists[list]), 1, (int)list, 1, 1);
        g_signal_connect_swapped(self->lists[list], "notify::selected", G_CALLBACK(on_selected),
                                 self);
    }
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(grid));
}
