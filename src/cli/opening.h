/* Opens the input that the arguments name. */
#pragma once

#include "cli/arguments.h"
#include "input/input.h"

typedef struct {
    BlPage page;
    BlLesson *lesson;       /* that the page is of, if any */
    int page_index;         /* −1 unless --page names one */
    GFile *file;            /* the scene file that it came from, if any */
    char *etag;             /* the version of that file */
    GFile *data_file;       /* the data file that it came from, if any */
    GPtrArray *inputs;      /* GFile: every data file that was named, which nothing may overwrite */
    GPtrArray *notes;       /* what was skipped, guessed or ignored */
    gboolean needs_chooser; /* a window would ask about the file, or show what was guessed */
    BlInput *undecided;     /* then what was read of it, if anything */
} BlOpened;

void bl_opened_clear(BlOpened *opened);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlOpened, bl_opened_clear)

/* Makes the scene that the arguments describe: without an input, the example. Even on failure,
 * `opened` holds a scene with the learner and settings, if those were valid. */
gboolean bl_arguments_open(const BlArguments *arguments, BlOpened *opened, GError **error);
