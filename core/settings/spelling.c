#include "host.h"

#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#endif

static const char spaces[] = " \t\n\v\f\r";

/* tolower follows the host's locale, and in Turkish it does not take I to i. */
static char lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static int spells(const char *text, const char *word) {
  text += strspn(text, spaces);
  for (; *word; word++, text++)
    if (lower(*text) != *word) return 0;
  return text[strspn(text, spaces)] == '\0';
}

int settings_parse_switch(const char *text) {
  static const struct { const char *off, *on; } pairs[] = {
      {"0", "1"}, {"off", "on"}, {"no", "yes"}, {"n", "y"}, {"false", "true"},
      {"disable", "enable"}, {"disabled", "enabled"},
  };
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
    if (spells(text, pairs[i].off)) return 0;
    if (spells(text, pairs[i].on)) return 1;
  }
  return spells(text, "none") ? 0 : SETTINGS_UNKNOWN;
}

int settings_parse_level(const char *text) {
  int state = settings_parse_switch(text);
  if (state == 0) return SETTINGS_LOG_NOTHING;
  if (state == 1 || spells(text, "error")) return SETTINGS_LOG_ERRORS;
  return spells(text, "debug") ? SETTINGS_LOG_EVERYTHING : SETTINGS_UNKNOWN;
}

int settings_logs_errors(void) {
#ifdef _WIN32
  char text[64] = "";
  if (GetEnvironmentVariableA("CLBLAS_LOG", text, sizeof text) >= sizeof text) return 0;
#else
  const char *text = getenv("CLBLAS_LOG");
  if (!text) return 0;
#endif
  return settings_parse_level(text) >= SETTINGS_LOG_ERRORS;
}
