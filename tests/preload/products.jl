# Julia, whose threads collect garbage by a signal handler that the driver must not take.
using LinearAlgebra

a, b = Float64.(rand(-3:3, 50, 30)), Float64.(rand(-3:3, 30, 40))
by_hand(x, y) = [sum(x[i, :] .* y[:, j]) for i in axes(x, 1), j in axes(y, 2)]
@assert a * b == by_hand(a, b)
@assert a * a' == by_hand(a, a')
Threads.@threads for _ in 1:8
    @assert a * b == by_hand(a, b)
    GC.gc(false)
end
