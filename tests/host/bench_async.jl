# What a call costs from each kind of Julia task:
#   julia -t 2 tests/host/bench_async.jl build/lib/libclBLAS.so
# The call enters the library's Go code and does next to nothing there.
const libclblas = abspath(ARGS[1])
include("../../bindings/julia/src/raw.jl")

function nanoseconds_per_call(calls=2000)
    best = minimum(1:10) do _
        @elapsed for _ in 1:calls
            clblasMatrixSizeInfo(clblasRowMajor, 1, 1, 4, 0, C_NULL, C_NULL)
        end
    end
    return round(Int, 1e9 * best / calls)
end

root = nanoseconds_per_call()
println("root task: $root ns")
for (name, cost) in ("@async" => fetch(@async nanoseconds_per_call()),
                     "@spawn" => fetch(Threads.@spawn nanoseconds_per_call()))
    println("$name:    $cost ns, $(cost - root) ns more")
end
