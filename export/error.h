/* Each thread's last failure. */
#ifndef CLBLAS_EXPORT_ERROR_H
#define CLBLAS_EXPORT_ERROR_H

/* The message, or "". */
const char *last_error(void);

/* Keeps a copy of the message. */
void set_last_error(const char *message);

/* Records a failure that core has not seen, logs it if CLBLAS_LOG asks, and returns status. */
int refuse(int status, const char *routine, const char *reason);

#endif
