/* The version of the legacy interface in clAmdBlas.h. */
#ifndef CLAMDBLAS_VERSION_H_
#define CLAMDBLAS_VERSION_H_

#define clAmdBlasVersionMajor 2
#define clAmdBlasVersionMinor 0
#define clAmdBlasVersionPatch 0

#endif
