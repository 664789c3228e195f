! A Fortran program that knows nothing of the library. Its data are small integers, so its results are exact.
program products
  implicit none
  integer, parameter :: m = 40, n = 30, k = 20, dp = kind(1d0)
  real(dp) :: a(m, k), b(k, n), c(m, n), t(m, m), want(m, n)
  complex :: z(k, n), h(n, n), gram(n, n)
  integer :: i, j

  a = reshape([(mod(7 * i, 11) - 5, i = 1, m * k)], shape(a))
  b = reshape([(mod(5 * i, 7) - 3, i = 1, k * n)], shape(b))
  c = 1
  want = 2 * matmul(a, b) + 3 * c
  call dgemm('No transpose', 'n', m, n, k, 2d0, a, m, b, k, 3d0, c, m)
  if (any(abs(c - want) > 0)) error stop 'dgemm is wrong'

  t = reshape([((merge(1, 0, i == j .or. i == j + 1), i = 1, m), j = 1, m)], shape(t))
  c = matmul(t, want)
  call dtrsm('Left', 'Lower', 'No transpose', 'Unit', m, n, 1d0, t, m, c, m)
  if (any(abs(c - want) > 0)) error stop 'dtrsm is wrong'

  z = cmplx(b, 1 - b, kind(1.0))
  gram = matmul(conjg(transpose(z)), z)
  h = 7
  call cherk('u', 'c', n, k, 1.0, z, k, 0.0, h, n)
  if (any([((abs(h(i, j) - merge(gram(i, j), (7.0, 0.0), i <= j)) > 0, i = 1, n), j = 1, n)])) error stop 'cherk is wrong'
end program
