/* Environment variables, and the log. */
#include "host.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void log_to_file(void) { REQUIRE(dup2(open("log", O_WRONLY | O_CREAT | O_TRUNC, 0600), 2) == 2); }

static off_t log_size(void) {
  struct stat file;
  REQUIRE(stat("log", &file) == 0);
  return file.st_size;
}

/* Go reads the environment that the process began with, so the scenario starts over with these. */
static void variables_for_go_are_ignored(void) {
  if (!getenv("GOMEMLIMIT")) {
    setenv("GOMEMLIMIT", "1G", 1);
    setenv("GOGC", "0", 1);
    setenv("GOMAXPROCS", "2000000000", 1);
    setenv("GOTRACEBACK", "all", 1);
    setenv("GODEBUG", "gctrace=1,inittrace=1,schedtrace=1,cgocheck=2,cpu.nothing=on,fips140=maybe", 1);
    execl("/proc/self/exe", "host", library_path, __func__, NULL);
  }
  log_to_file();
  load();
  make_refused_calls(MANY);
  REQUIRE(log_size() == 0);
}

const scenario environment_scenarios[] = {
    SCENARIO(variables_for_go_are_ignored),
    {0},
};
