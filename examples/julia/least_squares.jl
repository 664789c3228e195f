# Least squares in single precision, at a condition number of 10⁴. `\` uses QR, whose error grows with the
# condition number. That of the normal equations grows with its square, which here leaves hardly a digit.
#   julia --project=bindings/julia examples/julia/least_squares.jl
using CLBLAS, LinearAlgebra, Random

m, n, condition, rng = 120, 20, 1e4, Xoshiro(1)
orthonormal(rows, columns) = Matrix(qr(randn(rng, rows, columns)).Q)
a = Float32.(orthonormal(m, n) * Diagonal(logrange(1, 1 / condition, n)) * orthonormal(n, n))
b = Float32.(a * randn(rng, n) + 1e-6randn(rng, m))

exact = Float64.(a) \ Float64.(b)
error_of(x) = norm(Array(x) - exact) / norm(exact)

A, B = CLArray(a), CLArray(b)
by_qr, by_normal_equations = error_of(A \ B), error_of((A'A) \ (A'B))

println("The relative error is $by_qr by QR, and $(error_of(a \ b)) by QR on the host")
println("It is $by_normal_equations by the normal equations")
@assert by_qr < condition * eps(Float32)
