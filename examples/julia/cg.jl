# Solves A*x = b by preconditioned conjugate gradients. The matrix and the vectors stay on the device, and
# the host sees only dot products. The solver is generic: the same code checks the result on the host.
#   julia --project=bindings/julia examples/julia/cg.jl
using CLBLAS, LinearAlgebra, Random

# The preconditioner approximates the inverse of A.
function conjugate_gradients(A, b, preconditioner; tolerance=1f-6)
    x, r, q = zero(b), copy(b), similar(b)
    z = preconditioner * r
    p, rz = copy(z), dot(r, z)
    goal = tolerance^2 * rz
    for step in 1:length(b)
        mul!(q, A, p)
        alpha = rz / dot(p, q)
        x .+= alpha .* p
        r .-= alpha .* q
        mul!(z, preconditioner, r)
        rz, previous = dot(r, z), rz
        rz <= goal && return x, step
        p .= z .+ (rz / previous) .* p
    end
    error("no convergence")
end

# A positive definite matrix with badly scaled rows and columns, which Jacobi's preconditioner mends.
n, rng = 60, Xoshiro(1)
g, scales = randn(rng, Float32, n, n), Diagonal(Float32.(logrange(1, 100, n)))
a, b = scales * (g'g / n + I) * scales, randn(rng, Float32, n)

A = Symmetric(CLArray(a))
x, steps = conjugate_gradients(A, CLArray(b), inv(Diagonal(diag(A))))
on_host, host_steps = conjugate_gradients(Symmetric(a), b, inv(Diagonal(a)))

println("Solved in $steps steps on the device, and $host_steps on the host")
@assert abs(steps - host_steps) <= 1
@assert isapprox(Array(x), on_host; rtol=1e-5) && isapprox(Array(x), a \ b; rtol=1e-4)
