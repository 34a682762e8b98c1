/* The export dialog. */
#include "command.h"
#include "driver.h"
#include "gate.h"

#include "app/controls/work-bar.h"
#include "app/export/export-dialog.h"

static GtkWindow *dialog;

static gboolean has_title(GtkWidget *widget, gconstpointer title)
{
    return ADW_IS_PREFERENCES_ROW(widget) &&
           g_str_equal(adw_preferences_row_get_title(ADW_PREFERENCES_ROW(widget)), title);
}

static gpointer row_named(const char *title)
{
    driver_wait_until(find_where(dialog, has_title, title));
    return find_where(dialog, has_title, title);
}

static void choose(const char *title, const char *choice)
{
    AdwComboRow *row = row_named(title);
    guint position = 0;
    while (g_strcmp0(
               gtk_string_list_get_string(GTK_STRING_LIST(adw_combo_row_get_model(row)), position),
               choice) != 0)
        g_assert_cmpuint(++position, <, 100);
    adw_combo_row_set_selected(row, position);
}

static void open_dialog(void)
{
    driver_key(XK_Control_L, XK_e);
    dialog = driver_wait_for_dialog(BL_TYPE_EXPORT_DIALOG);
}

static void wait_for_words(const char *words)
{
    driver_wait_until(find_words(dialog, words) && !find_of_type(dialog, GTK_TYPE_SPINNER, 0));
}

static void export_to(const char *name)
{
    g_autofree char *path = scratch_path(name);
    g_signal_emit_by_name(gtk_window_get_default_widget(dialog), "clicked");
    driver_choose_file(path);
}

static void assert_command_makes_the_same(const char *command, const char *its_file)
{
    export_to("from-window");
    driver_wait_for_no_dialog(BL_TYPE_EXPORT_DIALOG);
    g_autofree char *script =
        g_strdup_printf("%s; cmp from-window.* %s; rm from-window.*", command, its_file);
    g_free(shell_output(script));
}

static void test_the_usual_export(void)
{
    open_dialog();
    wait_for_words("boundlab export");
    g_assert_cmpstr(
        gtk_string_object_get_string(adw_combo_row_get_selected_item(row_named("Start from"))), ==,
        "Screen");
    assert_command_makes_the_same("boundlab export --source moons --what boundary -o same.png",
                                  "same.png");
}

static void test_choices_become_the_command(void)
{
    open_dialog();
    choose("What", "Learning curve");
    choose("Start from", "Two-column paper");
    choose("Unit", "Millimetres");
    adw_action_row_activate(row_named("Greyscale"));
    adw_expander_row_set_expanded(row_named("Bounds"), TRUE);
    adw_action_row_activate(row_named("Kept points, in order"));
    wait_for_words("compression-sequence");
    wait_for_words("--greyscale"); /* a switch turns when its animation ends */
    g_autofree char *command =
        g_strdup(gtk_label_get_label(GTK_LABEL(find_words(dialog, "boundlab export"))));
    assert_contains(command, "--greyscale");
    assert_command_makes_the_same(command, "learning-curve.png");

    /* The next figure of the same paper gets the same page. */
    open_dialog();
    wait_for_words("--greyscale");
    driver_cancel_dialog(BL_TYPE_EXPORT_DIALOG);
}

static void test_a_typed_number_is_copied(void)
{
    open_dialog();
    choose("Start from", "Two-column paper");
    wait_for_words("two-column");
    GtkWidget *width = find_of_type(row_named("Width"), GTK_TYPE_SPIN_BUTTON, 0);
    gtk_widget_grab_focus(width);
    gtk_editable_set_text(GTK_EDITABLE(width), "8,5");
    g_signal_emit_by_name(
        gtk_widget_get_ancestor(find_words(dialog, "Copy Command"), GTK_TYPE_BUTTON), "clicked");
    g_auto(GValue) copied = G_VALUE_INIT;
    g_value_init(&copied, G_TYPE_STRING);
    g_assert_true(gdk_content_provider_get_value(
        gdk_clipboard_get_content(gtk_widget_get_clipboard(width)), &copied, NULL));
    assert_contains(g_value_get_string(&copied), "--size 8.5cm");
    driver_cancel_dialog(BL_TYPE_EXPORT_DIALOG);
}

static void start_held_animation(void)
{
    g_free(shell_output("rm -rf frames; mkdir frames"));
    open_dialog();
    choose("Animate", "Width σ");
    wait_for_words("--animate sigma");
    gate_close(GATE_TRAINING);
    export_to("frames/frame");
    driver_wait_until(gate_held(GATE_TRAINING) > 0 &&
                      find_of_type(dialog, GTK_TYPE_PROGRESS_BAR, 0));
}

static char *frame_files(void)
{
    return shell_output("ls -A frames");
}

static void test_stopping_an_animation(void)
{
    start_held_animation();
    g_signal_emit_by_name(
        gtk_widget_get_ancestor(find_words(find_of_type(dialog, BL_TYPE_WORK_BAR, 0), "Cancel"),
                                GTK_TYPE_BUTTON),
        "clicked");
    gate_open(GATE_TRAINING);
    wait_for_words("--animate sigma");
    g_assert_cmpint(gate_cancelled(GATE_TRAINING), >, 0);
    driver_wait_until(!find_of_type(dialog, GTK_TYPE_PROGRESS_BAR, 0));
    g_autofree char *left = frame_files();
    g_assert_cmpstr(left, ==, "");

    GtkWidget *frames = row_named("Frames");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(find_of_type(frames, GTK_TYPE_CHECK_BUTTON, 0)),
                                FALSE);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(find_of_type(frames, GTK_TYPE_SPIN_BUTTON, 0)), 2);
    wait_for_words("--frames 2");
    export_to("frames/frame");
    driver_wait_for_no_dialog(BL_TYPE_EXPORT_DIALOG);
    g_autofree char *written = frame_files();
    g_assert_cmpstr(written, ==, "frame-001.png\nframe-002.png\n");
    driver_wait_until(find_words(driver_window(), "Exported “frame-001.png” and the frames"));
}

static void test_closing_during_an_animation(void)
{
    start_held_animation();
    driver_cancel_dialog(BL_TYPE_EXPORT_DIALOG);
    gate_open(GATE_TRAINING);
    driver_wait_until(gate_cancelled(GATE_TRAINING) > 0);
    g_autofree char *left = frame_files();
    g_assert_cmpstr(left, ==, "");
}

static void test_a_range_beyond_all_numbers(void)
{
    g_autofree char *path = write_scratch("vast.csv", "1.7e308,0,a\n-1.7e308,1,b\n");
    driver_act("open-file", path);
    driver_key(0, XK_minus);
    g_assert_nonnull(bl_canvas_zoomed_view(bl_window_canvas(driver_window())));
    open_dialog();
    wait_for_words("boundlab export");
    g_assert_null(find_words(dialog, "--range"));
    driver_cancel_dialog(BL_TYPE_EXPORT_DIALOG);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/chooser/usual", test_the_usual_export);
    driver_add_test("/chooser/command", test_choices_become_the_command);
    driver_add_test("/vast", test_a_range_beyond_all_numbers);
    driver_add_test("/typed", test_a_typed_number_is_copied);
    driver_add_test("/chooser/stopping", test_stopping_an_animation);
    driver_add_test("/chooser/closing", test_closing_during_an_animation);
    return driver_run();
}
