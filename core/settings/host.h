/* The part of the settings that is written in C, because the library also needs it where Go cannot
 * be entered, as in a forked child. */
#ifndef CLBLAS_SETTINGS_HOST_H
#define CLBLAS_SETTINGS_HOST_H

enum { SETTINGS_UNKNOWN = -1, SETTINGS_LOG_NOTHING, SETTINGS_LOG_ERRORS, SETTINGS_LOG_EVERYTHING };

/* Returns 1 for a spelling of on, 0 for a spelling of off, and otherwise SETTINGS_UNKNOWN. */
int settings_parse_switch(const char *text);

/* Returns the level that a value of CLBLAS_LOG asks for, or SETTINGS_UNKNOWN. */
int settings_parse_level(const char *text);

/* Says whether CLBLAS_LOG, as it is now, asks for errors. */
int settings_logs_errors(void);

/* Writes to stderr. If that fails, the text is lost and the host is none the wiser. */
void settings_write_log(const char *text);

#endif
