/* The log does not go through os.Stderr, because Go ends the process when that is a broken pipe. */
#include "host.h"

#include <string.h>

#ifdef _WIN32
#include <windows.h>

void settings_write_log(const char *text) {
  DWORD written;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, strlen(text), &written, NULL);
}
#else
#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* Returns 0, or the error. */
static int write_all(const char *text) {
  for (size_t left = strlen(text); left > 0;) {
    ssize_t written = write(STDERR_FILENO, text, left);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return errno;
    text += written;
    left -= written;
  }
  return 0;
}

/* A write to a broken pipe raises SIGPIPE, and one past `ulimit -f` raises SIGXFSZ. Both are blocked
 * meanwhile, and one that the write raised is taken before the host can see it. */
void settings_write_log(const char *text) {
  sigset_t both, host_mask, pending_before, pending_after;
  sigemptyset(&both);
  sigaddset(&both, SIGPIPE);
  sigaddset(&both, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &both, &host_mask);
  sigpending(&pending_before);

  int error = write_all(text);
  if (error == EPIPE || error == EFBIG) {
    int raised = error == EPIPE ? SIGPIPE : SIGXFSZ;
    sigpending(&pending_after);
    if (sigismember(&pending_after, raised) && !sigismember(&pending_before, raised)) {
      sigset_t one;
      sigemptyset(&one);
      sigaddset(&one, raised);
      sigwait(&one, &raised);
    }
  }
  pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
}
#endif
