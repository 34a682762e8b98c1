/* A libFuzzer harness for the arithmetic in answers. `./dev fuzz expression` builds and runs it. */
#include "io/expression.h"

#include <math.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static gboolean look_up(const char *name, G_GNUC_UNUSED gconstpointer data, double *value)
{
    *value = (double)strlen(name);
    return *name != 'x';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    const BlDecimalMark mark = (BlDecimalMark)(size % 3);
    const BlNames *names = size % 2 ? &(const BlNames){look_up, NULL} : NULL;
    g_autoptr(GError) error = NULL;
    double value = 0;
    if (!bl_expression_evaluate(text, mark, names, &value, &error)) {
        g_assert(error && g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    /* Space round it changes nothing. */
    g_autofree char *spaced = g_strconcat(" ", text, " ", NULL);
    double again = 0;
    if (bl_expression_evaluate(spaced, mark, names, &again, NULL))
        g_assert(again == value || (isnan(again) && isnan(value)));
    return 0;
}
