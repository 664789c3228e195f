/* Processes that share the disk cache, for run.sh to start. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>

#include "../faults/job.h"

/* Returns how many of the kernels had to be compiled. */
static long use_three_kernels(void) {
  static const char *const names[] = {"Saxpy", "Scopy", "Sdot"};
  for (size_t i = 0; i < COUNT(names); i++) {
    struct job j = new_job(find_routine(subject = names[i]), square_call(50), &shared);
    check_job(&j);
    free_job(&j);
  }
  return take_census().compilations;
}

TEST(process_with_any_cache) { use_three_kernels(); }
TEST(process_that_compiles_all) { CHECK(use_three_kernels() == 3); }
TEST(process_that_compiles_nothing) { CHECK(use_three_kernels() == 0); }

/* The system kills the process within the very call that makes such a change to the folder. */
static void die_at(int change) {
  int folder = open(getenv("CLBLAS_CACHE_PATH"), O_RDONLY);
  CHECK(fcntl(folder, F_SETSIG, SIGKILL) == 0 && fcntl(folder, F_NOTIFY, change) == 0);
  use_three_kernels();
}

TEST(process_that_dies_creating_a_file) { die_at(DN_CREATE); }
TEST(process_that_dies_writing_a_file) { die_at(DN_MODIFY); }
