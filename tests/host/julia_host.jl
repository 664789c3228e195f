# Calls from tasks on several threads, while Julia collects garbage.
include("device.jl")

function work(id)
    for round in 1:20
        x = ComplexF32[id + round * im, 1]
        X, y = upload(x), similar(x)
        @assert clblasCscal(2, 2 - 3im, X, 0, 1, 1, Ref(queue), 0, C_NULL, C_NULL) == clblasSuccess
        yield()
        @assert sum(length, [zeros(1000) for _ in 1:200]) == 200_000
        round % 5 == 0 && GC.gc(false)
        @assert clblasReadVector(2, 8, X, 0, y, 0, queue, 0, C_NULL) == clblasSuccess
        @assert y == (2 - 3im) * x
        release(X)
    end
end

@sync for id in 1:16
    Threads.@spawn work(id)
    @async work(-id)
end
GC.gc()

# Julia finds a stack overflow through its own signal handler.
descend(n) = descend(n + 1) + 1
@assert (try descend(0) catch error error end) isa StackOverflowError
work(0)
