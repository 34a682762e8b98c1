#include "core/platform.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_BLOCK (4 << 20) /* bytes; a picture of the usual size is smaller */
#endif

#ifdef G_OS_WIN32

#include <io.h>
#include <windows.h>

#define LONGEST_PATH 4096

static UINT console_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}

GStrv bl_platform_start(G_GNUC_UNUSED char **argv)
{
    setlocale(LC_ALL, "");
    for (int stream = 0; stream < 3; stream++)
        if (_get_osfhandle(stream) >= 0 && !_isatty(stream))
            _setmode(stream, _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    DWORD mode = 0; /* a progress line is erased with an escape sequence */
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode))
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return g_win32_get_command_line();
}

gboolean bl_windows_prefers_dark(void)
{
    DWORD is_light = 1;
    DWORD size = sizeof is_light;
    RegGetValueW(HKEY_CURRENT_USER,
                 L"Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize",
                 L"AppsUseLightTheme", RRF_RT_REG_DWORD, NULL, &is_light, &size);
    return !is_light;
}

char *bl_path_resolve(G_GNUC_UNUSED const char *path)
{
    return NULL;
}

char *bl_standard_input_path(void)
{
    wchar_t path[LONGEST_PATH];
    const DWORD length = GetFinalPathNameByHandleW(GetStdHandle(STD_INPUT_HANDLE), path,
                                                   LONGEST_PATH, FILE_NAME_NORMALIZED);
    if (length == 0 || length >= LONGEST_PATH)
        return g_strdup("CONIN$");
    /* GIO takes a file's drive from the letter that follows the prefix \\?\. */
    return g_utf16_to_utf8(path + (path[5] == L':' ? 4 : 0), -1, NULL, NULL, NULL);
}

int bl_open_locked(const char *path)
{
    const int file = g_open(path, O_RDWR | O_CREAT | O_BINARY | O_NOINHERIT, 0600);
    /* A locked byte cannot be read, so lock one far past the end. */
    if (file < 0 || LockFile((HANDLE)_get_osfhandle(file), 0, 1, 1, 0))
        return file;
    g_close(file, NULL);
    return -1;
}

char *bl_call_in_c_locale(char *(*function)(gconstpointer data), gconstpointer data)
{
    g_autofree char *previous = g_strdup(setlocale(LC_ALL, NULL));
    const int sharing = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    char *text = function(data);
    setlocale(LC_ALL, previous);
    _configthreadlocale(sharing);
    return text;
}

/* Here gettext translates in the C locale too, so the linker sends its callers through these. */
const char *__real_libintl_gettext(const char *text);
const char *__wrap_libintl_gettext(const char *text);
const char *__real_libintl_ngettext(const char *one, const char *many, unsigned long count);
const char *__wrap_libintl_ngettext(const char *one, const char *many, unsigned long count);

static gboolean is_c_locale(void)
{
    return g_str_equal(setlocale(LC_NUMERIC, NULL), "C");
}

const char *__wrap_libintl_gettext(const char *text)
{
    return is_c_locale() ? text : __real_libintl_gettext(text);
}

const char *__wrap_libintl_ngettext(const char *one, const char *many, unsigned long count)
{
    if (is_c_locale())
        return count == 1 ? one : many;
    return __real_libintl_ngettext(one, many, count);
}

#else

#include <signal.h>
#include <sys/file.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

GStrv bl_platform_start(char **argv)
{
    setlocale(LC_ALL, "");
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file size is a failed write, not a crash */
    return g_strdupv(argv);
}

char *bl_path_resolve(const char *path)
{
    return realpath(path, NULL);
}

char *bl_standard_input_path(void)
{
    char *redirected = realpath("/dev/stdin", NULL);
    return redirected ? redirected : g_strdup("/dev/stdin");
}

int bl_open_locked(const char *path)
{
    const int file = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0)
        return file;
    g_close(file, NULL);
    return -1;
}

char *bl_call_in_c_locale(char *(*function)(gconstpointer data), gconstpointer data)
{
    const locale_t neutral = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t previous = uselocale(neutral);
    char *text = function(data);
    uselocale(previous);
    freelocale(neutral);
    return text;
}

#endif

void bl_platform_trim_heap(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
#endif
}

void bl_platform_expect_filling(G_GNUC_UNUSED void *block, G_GNUC_UNUSED gsize bytes)
{
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    const gsize page = (gsize)sysconf(_SC_PAGESIZE);
    const gsize skipped = page - GPOINTER_TO_SIZE(block) % page;
    if (bytes > LARGE_BLOCK)
        madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#endif
}
