#pragma once

#include <glib.h>

#define BL_ERROR (bl_error_quark())

typedef enum {
    BL_ERROR_DATA,     /* the input is damaged, or past a limit */
    BL_ERROR_CHOICE,   /* the input is valid, but the user must say which part of it to use */
    BL_ERROR_ENCODING, /* the input may be text, but the user must say in which encoding */
    BL_ERROR_HAND_IN,  /* the input is a student's work, which needs its lesson */
    BL_ERROR_USAGE,    /* a flag or a setting is wrong */
} BlErrorCode;

GQuark bl_error_quark(void);

/* These set the error from a format, and are FALSE. */
#define bl_data_error(error, ...) (g_set_error(error, BL_ERROR, BL_ERROR_DATA, __VA_ARGS__), FALSE)
#define bl_usage_error(error, ...)                                                                 \
    (g_set_error(error, BL_ERROR, BL_ERROR_USAGE, __VA_ARGS__), FALSE)
