/* C = A*B over many devices and machines, with one rank to a device. Each rank gets a share of the
 * rows of A and all of B, and returns its rows of C.
 *   mpicc mpi.c $(pkg-config --cflags --libs clBLAS) -lOpenCL && mpiexec -n 2 ./a.out */
#include <mpi.h>

#include "common.h"

enum { ROWS = 64, N = 128 }; /* ROWS for each rank */

/* The ranks on one machine count from 0, and each takes the device with its number. */
static unsigned rank_on_machine(void) {
  MPI_Comm machine;
  int rank;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &rank);
  MPI_Comm_free(&machine);
  return rank;
}

static void multiply(float *a, float *b, float *c) {
  device d = open_device(rank_on_machine());
  size_t share = ROWS * N * sizeof *a;
  cl_mem A = upload(&d, a, share), B = upload(&d, b, N * N * sizeof *b), C = upload(&d, c, share);
  CHECK(clblasSgemm(clblasRowMajor, clblasNoTrans, clblasNoTrans, ROWS, N, N,
                    1, A, 0, N, B, 0, N, 0, C, 0, N, 1, &d.queue, 0, NULL, NULL));
  download(&d, C, c, share);
  clReleaseMemObject(A);
  clReleaseMemObject(B);
  clReleaseMemObject(C);
  close_device(&d);
}

int main(int argc, char **argv) {
  static float a[ROWS * N], b[N * N], c[ROWS * N];
  int rank, ranks, wrong = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  /* With A(i, k) = i and B(k, j) = j, C(i, j) is N*i*j. */
  int total = rank == 0 ? ranks * ROWS * N : 0;
  float *whole = malloc((total + 1) * sizeof *whole);
  if (!whole) MPI_Abort(MPI_COMM_WORLD, 1);
  for (int e = 0; e < total; e++) whole[e] = e / N;
  for (int e = 0; rank == 0 && e < N * N; e++) b[e] = e % N;

  MPI_Scatter(whole, ROWS * N, MPI_FLOAT, a, ROWS * N, MPI_FLOAT, 0, MPI_COMM_WORLD);
  MPI_Bcast(b, N * N, MPI_FLOAT, 0, MPI_COMM_WORLD);
  multiply(a, b, c);
  MPI_Gather(c, ROWS * N, MPI_FLOAT, whole, ROWS * N, MPI_FLOAT, 0, MPI_COMM_WORLD);

  for (int e = 0; e < total; e++) wrong += whole[e] != (float)N * (e / N) * (e % N);
  if (rank == 0) printf("%s on %d ranks\n", wrong ? "WRONG" : "Right", ranks);
  free(whole);
  MPI_Finalize();
  return wrong != 0;
}
