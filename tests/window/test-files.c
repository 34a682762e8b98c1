/* Opening, saving and exporting. */
#include "command.h"
#include "driver.h"

#include "app/data/guess-editor.h"
#include "app/data/import-dialog.h"
#include "app/data/mapping-editor.h"
#include "app/installation.h"
#include "input/input.h"

#include <glib/gstdio.h>
#include <utime.h>

#define WIDE_TABLE "a,b,c,kind\n10,2,3,p\n40,5,6,q\n70,9,8,r\n"

static void assert_file_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static void assert_saved_in(const char *path)
{
    g_autoptr(BlInput) saved = bl_input_from_path(path, NULL, NULL);
    g_assert_nonnull(saved);
    g_assert_true(bl_scene_equal(saved->page.scene, driver_scene()));
    g_assert_false(bl_document_is_modified(driver_document()));
}

static void test_bad_data(void)
{
    g_autofree char *bad = write_scratch("bad.csv", "1,2,0\n3,<b>,1\n4,5,1\n");
    driver_act("open-file", bad);
    driver_answer("Line 2: “<b>”", "Close");
    g_assert_cmpint(driver_scene()->data.points->count, ==, 200);
}

static GtkDropDown *list_in(gpointer root, int index)
{
    return GTK_DROP_DOWN(
        find_of_type(find_of_type(root, BL_TYPE_MAPPING_EDITOR, 0), GTK_TYPE_DROP_DOWN, index));
}

static gboolean is_pair(GtkWidget *widget, G_GNUC_UNUSED gconstpointer data)
{
    return gtk_widget_has_css_class(widget, "pair");
}

static void test_sheets_pairs_and_the_sidebar(void)
{
    g_autofree char *book =
        g_test_build_filename(G_TEST_DIST, "data", "workbooks", "birds.ods", NULL);
    driver_act("open-file", book);
    GtkWindow *dialog = driver_wait_for_dialog(BL_TYPE_IMPORT_DIALOG);
    driver_wait_until(find_of_type(dialog, GTK_TYPE_DROP_DOWN, 0));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(find_of_type(dialog, GTK_TYPE_DROP_DOWN, 0)), 1);
    driver_wait_until(find_where(dialog, is_pair, NULL));
    g_signal_emit_by_name(find_where(dialog, is_pair, NULL), "clicked");
    driver_key(0, XK_Return); /* at once, before the preview has caught up */
    driver_wait_for_no_dialog(BL_TYPE_IMPORT_DIALOG);
    g_autoptr(BlScene) opened = bl_scene_ref(driver_scene());
    g_assert_cmpstr(opened->data.names[BL_NAME_Y], ==, "tail");
    g_assert_cmpint(driver_shown()->facts->axis_choices, ==, 4);

    GtkWidget *window = GTK_WIDGET(driver_window());
    gtk_drop_down_set_selected(list_in(window, 3), gtk_drop_down_get_selected(list_in(window, 4)));
    driver_wait_until(
        g_strcmp0(driver_scene()->data.mapping.positive, opened->data.mapping.negative) == 0);
    g_assert_cmpstr(driver_scene()->data.mapping.negative, ==, opened->data.mapping.positive);
    gtk_drop_down_set_selected(list_in(window, 0), opened->data.mapping.width);
    driver_wait_until(driver_scene()->data.projection);
    driver_settle();
    g_assert_cmpint(driver_shown()->results->leading, ==, bl_bound_index("test-set"));
    g_assert_cmpint(driver_shown()->facts->test_size, >, 0);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(gtk_widget_get_ancestor(
                                    find_words(window, "Scale to Fit"), GTK_TYPE_CHECK_BUTTON)),
                                FALSE);
    g_assert_true(bl_frame_is_identity(driver_scene()->data.frame));

    for (int i = 0; i < 3; i++)
        driver_act("undo", NULL);
    g_assert_true(bl_scene_equal(driver_scene(), opened));
    g_assert_cmpuint(gtk_drop_down_get_selected(list_in(window, 0)), ==,
                     opened->data.mapping.columns.column[BL_ROLE_X]);
}

static void test_choosing_columns(void)
{
    g_autofree char *wide = write_scratch("wide.csv", WIDE_TABLE);
    driver_act("open-file", wide);
    GtkWindow *dialog = driver_wait_for_dialog(BL_TYPE_IMPORT_DIALOG);
    gtk_drop_down_set_selected(list_in(dialog, 1), 2);
    driver_wait_until(
        gtk_picture_get_paintable(GTK_PICTURE(find_of_type(dialog, GTK_TYPE_PICTURE, 0))));
    driver_key(0, XK_Return);
    driver_wait_for_no_dialog(BL_TYPE_IMPORT_DIALOG);
    g_assert_cmpint(driver_scene()->data.points->count, ==, 3);
    g_assert_cmpstr(driver_scene()->data.names[BL_NAME_Y], ==, "c");

    g_free(driver_save_as("wide.csv"));
    driver_answer("overwrite the data", "Close");
    assert_file_holds(wide, WIDE_TABLE);
    driver_act("open-test-file", wide);
    g_assert_cmpint(driver_shown()->facts->test_size, ==, 3);
}

static void test_pasting(void)
{
    driver_click((BlVec){0.9, 0.9}, 1);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(driver_window())),
                           "x\ty\tk\r\n1,5\t2\t=1+1\r\n3\t4,5\tb\r\n");
    driver_key(XK_Control_L, XK_v);
    driver_answer("not saved", "Cancel");
    g_assert_cmpint(driver_scene()->data.points->count, ==, 201);
    driver_key(XK_Control_L, XK_v);
    driver_answer("not saved", "Discard");
    g_assert_true(bl_vec_equal(driver_scene()->data.points->points[0].at, (BlVec){1.5, 2}));
}

static void test_dropping_and_recent_files(void)
{
    g_autofree char *path = write_scratch("dropped.libsvm", "+1 1:0.5\n-1\n");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_set_object(g_value_init(&value, G_TYPE_FILE), file);
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(driver_window()));
    gboolean accepted = FALSE;
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &accepted);
    }
    driver_settle();
    g_assert_true(accepted);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 2);

    g_autoptr(GSettings) preferences = bl_preferences_new();
    g_auto(GStrv) recent = g_settings_get_strv(preferences, "recent-files");
    driver_act("lesson", "order");
    driver_act("open-file", recent[0]);
    g_assert_cmpstr(bl_scene_title(driver_scene()), ==, "dropped.libsvm");
}

static void test_typed_words_are_work(void)
{
    driver_act("words", NULL);
    driver_wait_for_dialog(GTK_TYPE_WINDOW);
    driver_type("mine");
    driver_key(0, XK_Return);
    driver_wait_for_no_dialog(GTK_TYPE_WINDOW);
    driver_act("lesson", "order");
    driver_answer("not saved", "Cancel");
    g_assert_cmpstr(driver_scene()->words.text[BL_WORDS_TITLE], ==, "mine");
}

static void test_reopening_what_is_then_saved(void)
{
    g_autofree char *path = driver_save_as("again.boundlab");
    driver_act("set", "m=44");
    driver_act("open-file", path);
    driver_answer("not saved", "Save");
    driver_settle();
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 44);
    assert_saved_in(path);
}

static void test_saving_keeps_links_and_mode(void)
{
    g_autofree char *path = driver_save_as("linked.boundlab");
    g_autofree char *hard = scratch_path("hard.boundlab");
    g_autofree char *soft = scratch_path("soft.boundlab");
    g_assert_no_errno(link(path, hard));
    g_assert_no_errno(symlink(path, soft));
    g_assert_no_errno(g_chmod(path, 0640));
    driver_act("open-file", soft);
    for (int time = 0; time < 2; time++) { /* the second needs the version that the first wrote */
        driver_act("resample", NULL);
        driver_act("save", NULL);
        assert_saved_in(hard);
    }
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
    g_assert_true(g_file_test(soft, G_FILE_TEST_IS_SYMLINK));
}

static void test_changed_on_disk(void)
{
    g_autofree char *path = driver_save_as("shared.boundlab");
    g_autofree char *other = scratch_path("mine.boundlab");
    g_free(write_scratch("shared.boundlab", "someone else's work"));
    g_assert_no_errno(utime(path, &(struct utimbuf){1, 1})); /* however coarse the disk's clock */
    driver_act("resample", NULL);
    driver_act("save", NULL);
    assert_contains(gtk_window_get_title(driver_wait_for_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG)),
                    "Changed on Disk");
    driver_cancel_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    g_assert_true(bl_document_is_modified(driver_document()));

    driver_act("save", NULL);
    driver_choose_file(other);
    driver_settle();
    assert_saved_in(other);
    assert_file_holds(path, "someone else's work");
}

/* The chooser asks only about the name that was typed. */
static void test_added_extension_asks(void)
{
    g_autofree char *path = write_scratch("taken.boundlab", "earlier work");
    g_autofree char *typed = scratch_path("taken");
    driver_act("save-as", NULL);
    driver_choose_file(typed);
    driver_answer("exists already", "Cancel");
    assert_file_holds(path, "earlier work");
    driver_act("save-as", NULL);
    driver_choose_file(typed);
    driver_answer("exists already", "Replace");
    driver_wait_until(bl_document_origin(driver_document())->file);
    assert_saved_in(path);
}

static void test_correcting_guesses(void)
{
    /* Windows-1252, with a last row whose label is “Größe”. */
    g_autofree char *path =
        write_scratch("sizes.csv", "x,y,Art\n1,2,K\xe4"
                                   "fer\n2,1,K\xe4"
                                   "fer\n3,3,K\xe4"
                                   "fer\n7,9,Wal\n8,8,Wal\n9,7,Wal\n4,4,Gr\xf6\xdf"
                                   "e\n");
    driver_act("open-file", path);
    GtkWindow *dialog = driver_wait_for_dialog(BL_TYPE_IMPORT_DIALOG);
    GtkWidget *guesses = find_of_type(dialog, BL_TYPE_GUESS_EDITOR, 0);
    GtkDropDown *encodings = GTK_DROP_DOWN(find_of_type(guesses, GTK_TYPE_DROP_DOWN, 0));
    gtk_drop_down_set_selected(encodings, 5);
    driver_wait_until(find_words(guesses, "4 | 4 | GrцЯe"));
    gtk_drop_down_set_selected(encodings, 1);
    driver_wait_until(find_words(guesses, "4 | 4 | Größe"));
    driver_click_on(find_of_type(guesses, GTK_TYPE_CHECK_BUTTON, 0));
    g_signal_emit_by_name(gtk_window_get_default_widget(dialog), "clicked");
    driver_wait_for_no_dialog(BL_TYPE_IMPORT_DIALOG);
    g_assert_cmpint(driver_scene()->data.points->count, ==, 6);
    g_assert_cmpstr(driver_scene()->data.names[BL_NAME_NEGATIVE], ==, "Käfer");
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/bad-data", test_bad_data);
    driver_add_test("/choosing-columns", test_choosing_columns);
    driver_add_test("/sheets-pairs-and-sidebar", test_sheets_pairs_and_the_sidebar);
    driver_add_test("/correcting-guesses", test_correcting_guesses);
    driver_add_test("/pasting", test_pasting);
    driver_add_test("/dropping-and-recent-files", test_dropping_and_recent_files);
    driver_add_test("/typed-words-are-work", test_typed_words_are_work);
    driver_add_test("/reopening-what-is-then-saved", test_reopening_what_is_then_saved);
    driver_add_test("/saving-keeps-links-and-mode", test_saving_keeps_links_and_mode);
    driver_add_test("/chooser/changed-on-disk", test_changed_on_disk);
    driver_add_test("/chooser/added-extension", test_added_extension_asks);
    return driver_run();
}
