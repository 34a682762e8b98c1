/* The files that `export` writes for figures and animations. */
#include "command.h"
#include "support.h"

#include <cairo.h>
#include <gif_lib.h>

#define STEPS                                                                                      \
    "boundlab export --source line --m 40 --kernel linear --learner perceptron --animate steps "   \
    "--size 320x240 "
#define STEP_COUNT 6

static cairo_surface_t *read_png(const char *name)
{
    g_autofree char *path = scratch_path(name);
    cairo_surface_t *picture = cairo_image_surface_create_from_png(path);
    g_assert_cmpint(cairo_surface_status(picture), ==, CAIRO_STATUS_SUCCESS);
    return picture;
}

static guint32 pixel_at(cairo_surface_t *picture, int x, int y)
{
    return ((const guint32 *)(cairo_image_surface_get_data(picture) +
                              (gsize)y * cairo_image_surface_get_stride(picture)))[x];
}

static void assert_prints(const char *script, const char *expected)
{
    g_autofree char *output = shell_output(script);
    g_assert_cmpstr(g_strstrip(output), ==, expected);
}

static void test_physical_sizes(void)
{
    /* 300 dots an inch are 11,811 a metre, which is 2e23 in hexadecimal. */
    assert_prints("boundlab export --source moons --what boundary --size 4inx3in -o a.png; od -An "
                  "-tx1 -j37 -N13 a.png",
                  "70 48 59 73 00 00 2e 23 00 00 2e 23 01");
    cairo_surface_t *picture = read_png("a.png");
    g_assert_cmpint(cairo_image_surface_get_width(picture), ==, 1200);
    g_assert_cmpint(cairo_image_surface_get_height(picture), ==, 900);
    cairo_surface_destroy(picture);

    assert_prints("boundlab export --source moons --what boundary --size 4inx3in -o a.svg; grep -o "
                  "-m1 'width=\"[0-9a-z]*\" height=\"[0-9a-z]*\"' a.svg",
                  "width=\"288pt\" height=\"216pt\"");
    assert_prints("boundlab export --source moons --what boundary --size 384x288 -o a.pdf; grep -a "
                  "-o 'MediaBox.*' a.pdf",
                  "MediaBox [ 0 0 288 216 ]");
}

static int count_coloured(const char *flags)
{
    g_autofree char *script = g_strconcat(
        "boundlab export --source line --m 30 --kernel linear --runs 3 --size 640x480 -o a.png ",
        flags, NULL);
    g_free(shell_output(script));
    cairo_surface_t *picture = read_png("a.png");
    int coloured = 0;
    for (int i = 0; i < 640 * 480; i++) {
        const guint32 pixel = pixel_at(picture, i % 640, i / 640);
        coloured += (pixel & 0xffffff) != (pixel & 0xff) * 0x010101;
    }
    cairo_surface_destroy(picture);
    return coloured;
}

static void test_greyscale(void)
{
    static const char *const views[] = {"sheet",   "terms",      "feature-space", "weight-space",
                                        "margins", "experiment", "sweep",         "compare"};
    g_assert_cmpint(count_coloured("--what sheet"), >, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        g_autofree char *flags = g_strconcat("--greyscale --what ", views[i], NULL);
        g_assert_cmpint(count_coloured(flags), ==, 0);
    }
}

static void test_three_forms_of_an_animation(void)
{
    assert_prints(STEPS "-o s.pdf; grep -a -c '/Type /Page\\b' s.pdf", G_STRINGIFY(STEP_COUNT));
    assert_prints("mkdir frames; " STEPS "--frames 3 -o frames/s-%02d.png; ls -A frames",
                  "s-01.png\ns-02.png\ns-03.png");
    g_free(shell_output(STEPS "--frame-rate 4 -o s.gif"));
    g_autofree char *path = scratch_path("s.gif");
    GifFileType *gif = DGifOpenFileName(path, NULL);
    g_assert_cmpint(DGifSlurp(gif), ==, GIF_OK);
    g_assert_cmpint(gif->ImageCount, ==, STEP_COUNT);
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(gif, 1, &control);
    g_assert_cmpint(control.DelayTime, ==, 25);

    /* Its last frame is the last PNG, but for the palette. */
    cairo_surface_t *exact = read_png("frames/s-03.png");
    const SavedImage *last = &gif->SavedImages[STEP_COUNT - 1];
    double error = 0;
    for (int i = 0; i < 320 * 240; i++)
        error += ABS(last->ImageDesc.ColorMap->Colors[last->RasterBits[i]].Blue -
                     (int)(pixel_at(exact, i % 320, i / 320) & 0xff));
    g_assert_cmpfloat(error / (320 * 240), <, 1);
    cairo_surface_destroy(exact);
    DGifCloseFile(gif, NULL);
}

/* Whether the two have the same pixels from this row down. */
static gboolean match_below(const char *name, const char *other_name, int top)
{
    cairo_surface_t *one = read_png(name);
    cairo_surface_t *other = read_png(other_name);
    gboolean match = TRUE;
    for (int y = top; y < cairo_image_surface_get_height(one); y++)
        for (int x = 0; x < cairo_image_surface_get_width(one); x++)
            match &= pixel_at(one, x, y) == pixel_at(other, x, y);
    cairo_surface_destroy(one);
    cairo_surface_destroy(other);
    return match;
}

static void test_axes_stay_still(void)
{
    /* Without a legend or notes, the foot of the picture is the horizontal axis. */
    g_free(shell_output("export='boundlab export --source moons --what margins --legend none "
                        "--notes off --size 680x440';"
                        "$export --sigma 0.05 -o still-1.png; $export --sigma 0.4 -o still-2.png;"
                        "$export --animate sigma --values 0.05,0.4 -o frame-%d.png"));
    g_assert_false(match_below("still-1.png", "still-2.png", 395));
    g_assert_true(match_below("frame-1.png", "frame-2.png", 395));
    g_assert_false(match_below("frame-1.png", "frame-2.png", 100));
}

static void test_stopping_leaves_nothing(void)
{
    static const char *const outputs[] = {"old.gif", "f-%03d.png"};
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *script = g_strdup_printf(
            "rm -rf stop; mkdir stop; cd stop; echo old >old.gif;"
            "TMPDIR=$PWD \"$BOUNDLAB\" export --source moons --m 20 --animate sigma --frames 300 "
            "--size "
            "320x240 -o %s &"
            "until ls boundlab-*/* >/dev/null 2>&1; do kill -0 $!; sleep 0.02; done;"
            "kill -INT $!; wait $! || echo $?; ls -A; cat old.gif",
            outputs[i]);
        assert_prints(script, "130\nold.gif\nold");
    }
}

static void test_a_full_disk_keeps_the_old_file(void)
{
    assert_prints("mkdir full; cd full; echo old >s.gif; (ulimit -f 8; " STEPS
                  "-o s.gif) 2>&1 | grep -c 'Could not write'; ls -A; cat s.gif",
                  "1\ns.gif\nold");
}

static void test_mistakes(void)
{
    static const struct {
        const char *flags, *words;
    } mistakes[] = {
        {"--animate m --frames 1000 -o x.gif", "limit of 1000 million pixels"},
        {"--animate m --frames 1001 -o x.gif", "--frames needs a whole number from 2 to 1000"},
        {"--animate m -o x.png", "frame-%03d.png"},
        {"--animate steps -o x.gif", "does not learn in steps"},
        {"--animate lift --what prior -o x.gif", "feature-space"},
        {"--animate stepz -o x.gif", "a proof, or a setting"},
        {"--animate reconstruct --values 1,2 -o x.gif", "--values needs"},
        {"--animate m --background transparent -o x.gif", "transparent"},
        {"--what boundary --frames 5 -o x.png", "need --animate"},
        {"--what boundary --size 8.5x6 -o x.png", "8.5cmx6cm"},
        {"--what boundary --font-size 2 -o x.png", "--font-size"},
        {"--what boundary --legend top -o x.png", "below, right, none"},
        {"--what boundary --layers kept,edge -o x.png", "no layer “edge”"},
        {"--what boundary --range 1,0,0,1 -o x.png", "four numbers"},
        {"--what boundary --caption x.doc -o x.png", ".txt or .tex"},
        {"--what bounds --caption x.tex -o x.tex", "different files"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *arguments =
            g_strconcat("export --source moons --m 20 ", mistakes[i].flags, NULL);
        g_auto(Outcome) outcome = run_boundlab(NULL, arguments);
        assert_contains(outcome.errors, mistakes[i].words);
        g_assert_cmpint(outcome.status, ==, 2);
    }
    assert_prints("ls -A | grep -c '^x\\.\\|^\\.boundlab' || true", "0");
}

static void test_the_gallery(void)
{
    assert_prints("docs=$G_TEST_SRCDIR/../docs; \"$docs/make-gallery\" \"$BOUNDLAB\" gallery; ls "
                  "gallery >made; ls \"$docs/gallery\" | diff - made",
                  "");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/physical-sizes", test_physical_sizes);
    g_test_add_func("/greyscale", test_greyscale);
    g_test_add_func("/three-forms", test_three_forms_of_an_animation);
    g_test_add_func("/still-axes", test_axes_stay_still);
    g_test_add_func("/stopping", test_stopping_leaves_nothing);
    g_test_add_func("/full-disk", test_a_full_disk_keeps_the_old_file);
    g_test_add_func("/mistakes", test_mistakes);
    g_test_add_func("/gallery", test_the_gallery);
    return g_test_run();
}
