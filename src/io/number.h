/* Numbers as people and programs write them, whatever the locale. */
#pragma once

#include <glib.h>

typedef enum {
    BL_MARK_UNKNOWN = 0,
    BL_DECIMAL_POINT = 1,
    BL_DECIMAL_COMMA = 2,
} BlDecimalMark;

typedef struct {
    gboolean valid; /* and finite */
    double value;
    BlDecimalMark shows; /* the decimal mark that the text leaves no doubt about */
    gboolean ambiguous;  /* such as 1,234; read as `assumed` says, or else as a decimal fraction */
} BlNumber;

/* Takes either decimal mark, grouped thousands, exponents and the Unicode minus sign. */
BlNumber bl_number_read(const char *text, BlDecimalMark assumed);
/* The shortest text with a decimal point that reads back as exactly this value. */
void bl_number_append(GString *text, double value);
