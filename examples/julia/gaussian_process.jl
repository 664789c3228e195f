# Regression by a Gaussian process, on the device in single precision. The same code, on the host in double
# precision, checks it.
#   julia --project=bindings/julia examples/julia/gaussian_process.jl
using CLBLAS, LinearAlgebra, Random

# The rational quadratic kernel, between each point of s and each of t.
covariance(s, t) = inv.(1 .+ (s .- t') .^ 2 ./ 2)

# The mean and the variance at the query points, and the log likelihood of the observations.
function posterior(points, observed, noise, queries)
    F = cholesky(Symmetric(covariance(points, points) + noise^2 * I))
    weights = F \ observed
    cross = covariance(points, queries)
    mean = cross' * weights
    variance = 1 .- vec(sum(abs2, F.L \ cross; dims=1))
    likelihood = -(dot(observed, weights) + logdet(F) + length(points) * log(2π)) / 2
    return mean, variance, likelihood
end

rng, noise = Xoshiro(1), 0.1f0
points, queries = 10rand(rng, 50), collect(range(1, 9, 12))
observed = sin.(points) + noise * randn(rng, length(points))

on_device = CLArray{Float32}
mean, variance, likelihood = posterior(on_device(points), on_device(observed), noise, on_device(queries))
host_mean, host_variance, host_likelihood = posterior(points, observed, noise, queries)

println("The log likelihood is $likelihood on the device, and $host_likelihood on the host")
@assert isapprox(Array(mean), host_mean; rtol=1e-4) && isapprox(Array(variance), host_variance; rtol=1e-3)
@assert isapprox(likelihood, host_likelihood; rtol=1e-3)
@assert maximum(abs, Array(mean) - sin.(queries)) < 3noise
