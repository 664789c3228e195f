! Solves a system by ScaLAPACK's LU on a grid of four ranks.
program scalapack_lu
  implicit none
  integer, parameter :: n = 256, nb = 32, local = n / 2, dp = kind(1d0)
  integer :: grid, rows, cols, row, col, desc_a(9), desc_b(9), pivots(local + nb), info, i, j
  real(dp) :: whole(n, n), a(local, local), b(local, 1)
  integer, external :: indxl2g

  call blacs_get(-1, 0, grid)
  call blacs_gridinit(grid, 'Row', 2, 2)
  call blacs_gridinfo(grid, rows, cols, row, col)
  call descinit(desc_a, n, n, nb, nb, 0, 0, grid, local, info)
  call descinit(desc_b, n, 1, nb, nb, 0, 0, grid, local, info)

  ! The large elements lie off the diagonal, so rows must be interchanged. The solution is all ones.
  whole = reshape([((sin(real(i * j + i, dp)) + merge(n, 0, i + j == n + 1), i = 1, n), j = 1, n)], shape(whole))
  do i = 1, local
    b(i, 1) = sum(whole(indxl2g(i, nb, row, 0, rows), :))
    do j = 1, local
      a(i, j) = whole(indxl2g(i, nb, row, 0, rows), indxl2g(j, nb, col, 0, cols))
    end do
  end do

  call pdgesv(n, 1, a, 1, 1, desc_a, pivots, b, 1, 1, desc_b, info)
  if (info /= 0 .or. (col == 0 .and. .not. all(abs(b - 1) < 1d-12))) error stop 'the solution is wrong'
  call blacs_exit(0)
end program
