/* Environment variables, and the log. */
#include "host.h"

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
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

static bool exists(const char *path) { return access(path, F_OK) == 0; }

static bool log_says(const char *words) {
  static char text[4096];
  FILE *log = fopen("log", "r");
  REQUIRE(log);
  text[fread(text, 1, sizeof text - 1, log)] = '\0';
  fclose(log);
  return strstr(text, words) != NULL;
}

/* Both Go and the C in front of it write to the log. */
static void log_two_failures(void) {
  setenv("CLBLAS_LOG", "error", 1);
  load();
  make_refused_calls(1);
  REQUIRE(CALL(clblasSetMathMode)((clblasMathMode)7) == clblasInvalidValue);
}

static void log_to_a_closed_pipe(void) {
  int ends[2];
  REQUIRE(pipe(ends) == 0 && dup2(ends[1], 2) == 2 && close(ends[0]) == 0);
  log_two_failures();
}

static void a_closed_stderr_pipe_costs_only_the_log(void) {
  signal(SIGPIPE, SIG_IGN);
  REQUIRE(in_child(log_to_a_closed_pipe) == 0);
  signal(SIGPIPE, SIG_DFL);
  REQUIRE(in_child(log_to_a_closed_pipe) == 0);
}

static void a_limit_on_file_size_costs_only_the_log(void) {
  log_to_file();
  REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, 10}) == 0);
  log_two_failures();
  REQUIRE(log_size() == 10);
}

static void on_starts_the_log_and_it_names_what_is_ignored(void) {
  log_to_file();
  load();
  setenv("CLBLAS_LOG", " 1 ", 1);
  setenv("CLBLAS_WORKSPACE_MB", "1G", 1);
  setenv("CLBLAS_MATH", "exact", 1);
  make_refused_calls(1);
  REQUIRE(log_says("clblasMatrixSizeInfo") && log_says("CLBLAS_MATH") && !log_says("CLBLAS_WORKSPACE_MB"));
}

static void the_cache_follows_the_hosts_setenv(void) {
  char folder[PATH_MAX];
  load();
  open_device();
  make_refused_calls(1);
  setenv("XDG_CACHE_HOME", getcwd(folder, sizeof folder), 1);
  setenv("CLBLAS_CACHE_PATH", "OFF", 1);
  CALL(clblasTeardown)();
  REQUIRE(saxpy() == clblasSuccess && !exists("OFF") && !exists("clblas"));
  unsetenv("CLBLAS_CACHE_PATH");
  CALL(clblasTeardown)();
  REQUIRE(saxpy() == clblasSuccess && exists("clblas"));
}

const scenario environment_scenarios[] = {
    SCENARIO(variables_for_go_are_ignored),
    SCENARIO(a_closed_stderr_pipe_costs_only_the_log),
    SCENARIO(a_limit_on_file_size_costs_only_the_log),
    SCENARIO(on_starts_the_log_and_it_names_what_is_ignored),
    SCENARIO(the_cache_follows_the_hosts_setenv),
    {0},
};
