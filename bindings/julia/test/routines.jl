# Every routine against dense arithmetic on the host, with random flags, sizes and layouts.

# How try_routine moves an array to where the routine is to find it.
const MOVE = Base.ScopedValues.ScopedValue{Any}(CLArray)

# Calls f with its arrays placed in larger ones. `changes` pairs each output with its new value.
function try_routine(f, @nospecialize(arguments), @nospecialize(changes::Pair...); exact=true)
    placed = Any[a isa Array ? Placed(a, MOVE[]) : a for a in arguments]
    result = f(Any[p isa Placed ? p.array : p for p in placed]...)
    for (before, p) in zip(collect(Any, arguments), placed)
        p isa Placed || continue
        i = findfirst(change -> change.first === before, collect(Pair, changes))
        found = Array(p.whole)
        wanted = fill!(similar(found), GUARD)
        wanted[p.ranges...] = isnothing(i) ? before : changes[i].second
        @test exact || isnothing(i) ? found == wanted : isapprox(found[p.ranges...], wanted[p.ranges...])
    end
    return result isa CLArray ? Array(result) : result
end

op(t, A) = t == 'N' ? A : t == 'T' ? permutedims(A) : conj(permutedims(A))
in_band(A, kl, ku) = [-ku <= i - j <= kl ? A[i, j] : zero(eltype(A)) for i in axes(A, 1), j in axes(A, 2)]
in_triangle(uplo, i, j) = uplo == 'U' ? i <= j : i >= j

to_band(A, kl, ku) = eltype(A)[get(A, (r + j - ku - 1, j), 77) for r in 1:kl+ku+1, j in axes(A, 2)]
to_full(uplo, A) = eltype(A)[in_triangle(uplo, i, j) ? A[i, j] : 77 for i in axes(A, 1), j in axes(A, 2)]
to_packed(uplo, A) = eltype(A)[A[i, j] for j in axes(A, 2) for i in axes(A, 1) if in_triangle(uplo, i, j)]

# The arguments that store a square matrix, by the second letter of a routine's name.
stored(name, uplo, k, A) = name[2] == 'p' ? (to_packed(uplo, A),) :
    name[2] == 'b' ? (k, uplo == 'U' ? to_band(A, 0, k) : to_band(A, k, 0)) : (to_full(uplo, A),)

mirror(name, A) = op(name[1] == 'h' ? 'C' : 'T', A)
routine(name) = getglobal(CLBLAS, Symbol(name))
column(x) = reshape(x, length(x), 1)

function mirrored_matrix(T, name, n, k=n)
    A = in_band(integers(T, n, n), k, k)
    return A + mirror(name, A)
end

# The matrix, and what is stored for it.
function triangular_matrix(T, uplo, diag, n, k=n)
    A = in_band(integers(T, n, n), (uplo == 'U' ? (0, k) : (k, 0))...)
    A[diagind(A)] .= 4
    meant = copy(A)
    diag == 'U' && (meant[diagind(A)] .= 1)
    return meant, A
end

function level1(T, n, alpha)
    x, y = integers(T, n), integers(T, n)
    sizes = abs.(real(x)) + abs.(imag(x))
    try_routine(CLBLAS.scal!, (alpha, x), x => alpha * x)
    try_routine(CLBLAS.axpy!, (alpha, x, y), y => alpha * x + y)
    try_routine(CLBLAS.axpby!, (alpha, x, 2, y), y => alpha * x + 2y)
    try_routine(CLBLAS.blascopy!, (x, y), y => x)
    @test try_routine(CLBLAS.scal, (alpha, x)) == alpha * x
    @test try_routine(CLBLAS.dot, (x, y)) === promote_type(T, Float32)(sum(conj(x) .* y))
    @test try_routine(CLBLAS.dotu, (x, y)) == sum(x .* y)
    @test try_routine(CLBLAS.asum, (x,)) == sum(sizes)
    T == Float16 && return
    try_routine(CLBLAS.swap!, (x, y), x => y, y => x)
    try_routine(CLBLAS.rot!, (x, y, 2, 3), x => 2x + 3y, y => 2y - 3x)
    T <: Real && try_routine(CLBLAS.rotm!, (x, y, T[-1, 2, 3, 4, 5]), x => 2x + 4y, y => 3x + 5y)
    @test try_routine(CLBLAS.nrm2, (x,)) ≈ norm(x)
    @test try_routine(CLBLAS.iamax, (x,)) == (n == 0 ? 0 : argmax(sizes))
    @test try_routine(CLBLAS.iamin, (x,)) == (n == 0 ? 0 : argmin(sizes))
end

function general_level3(T, m, n, k, alpha, beta)
    (tA, tB), A, B, C = rand("NTC", 2), integers(T, m, k), integers(T, k, n), integers(T, m, n)
    try_routine(CLBLAS.gemm!, (tA, tB, alpha, op(tA, A), op(tB, B), beta, C), C => alpha * A * B + beta * C)
    @test try_routine(CLBLAS.gemm, (tA, tB, op(tA, A), op(tB, B))) == A * B
end

function general(T, m, n, k, alpha, beta)
    general_level3(T, m, n, k, alpha, beta)
    tA, tB = rand("NTC", 2)
    A, B, C, x, y = integers(T, m, k), integers(T, k, n), integers(T, m, n), integers(T, k), integers(T, m)
    try_routine(CLBLAS.gemv!, (tA, alpha, op(tA, A), x, beta, y), y => alpha * A * x + beta * y)
    @test try_routine(CLBLAS.gemv, (tA, op(tA, A), x)) == A * x

    D, E = integers(T, m, n), integers(T, m, n)
    try_routine(CLBLAS.geam!, (tA, tB, alpha, op(tA, D), beta, op(tB, E), C), C => alpha * D + beta * E)
    try_routine(CLBLAS.hadamard!, (alpha, D, E, beta, C), C => alpha * D .* E + beta * C)
    try_routine(CLBLAS.dgmm!, ('L', D, y, C), C => y .* D)

    count = rand(0:3)
    As, Cs, xs, ys = integers(T, m, k, count), integers(T, m, n, count), integers(T, k, count), integers(T, m, count)
    products, images = copy(Cs), copy(ys)
    for i in 1:count
        products[:, :, i] = alpha * As[:, :, i] * B + beta * Cs[:, :, i]
        images[:, i] = alpha * As[:, :, i] * xs[:, i] + beta * ys[:, i]
    end
    try_routine(CLBLAS.gemm_strided_batched!, ('N', tB, alpha, As, op(tB, B), beta, Cs), Cs => products)
    T == Float16 && return
    try_routine(CLBLAS.gemv_strided_batched!, ('N', alpha, As, xs, beta, ys), ys => images)

    try_routine(CLBLAS.ger!, (alpha, y, x, A), A => A + alpha * column(y) * op('C', column(x)))
    try_routine(CLBLAS.geru!, (alpha, y, x, A), A => A + alpha * column(y) * op('T', column(x)))
    S = in_band(op(tA, A), 1, 2)
    band = (tA, size(S, 1), 1, 2, alpha, to_band(S, 1, 2), x)
    try_routine(CLBLAS.gbmv!, (band..., beta, y), y => alpha * op(tA, S) * x + beta * y)
    @test try_routine(CLBLAS.gbmv, band) == alpha * op(tA, S) * x
end

function mirrored_level2(T, name, n, k, alpha, beta)
    uplo, x, y = rand("UL"), integers(T, n), integers(T, n)
    A = mirrored_matrix(T, name, n, name[2] == 'b' ? k : n)
    width..., S = stored(name, uplo, k, A)
    try_routine(routine(name * "mv!"), (uplo, width..., alpha, S, x, beta, y), y => alpha * A * x + beta * y)
    name[2] == 'p' || @test try_routine(routine(name * "mv"), (uplo, width..., S, x)) == A * x
    name[2] == 'b' && return
    updated(P) = S => only(stored(name, uplo, k, A + P))
    P = alpha * column(x) * mirror(name, column(y))
    try_routine(routine(name * "r2!"), (uplo, alpha, x, y, S), updated(P + mirror(name, P)))
    try_routine(routine(name * "r!"), (uplo, 2, x, S), updated(2 * column(x) * mirror(name, column(x))))
end

function mirrored_level3(T, name, m, n, k, alpha, beta)
    uplo, side, trans = rand("UL"), rand("LR"), rand(('N', name == "he" ? 'C' : 'T'))
    A, B, C = mirrored_matrix(T, name, side == 'L' ? m : n), integers(T, m, n), integers(T, m, n)
    product = side == 'L' ? A * B : B * A
    try_routine(routine(name * "mm!"), (side, uplo, alpha, to_full(uplo, A), B, beta, C),
        C => alpha * product + beta * C)
    @test try_routine(routine(name * "mm"), (side, uplo, to_full(uplo, A), B)) == product

    A, B, C = integers(T, n, k), integers(T, n, k), mirrored_matrix(T, name, n)
    S, P = to_full(uplo, C), alpha * A * mirror(name, B)
    try_routine(routine(name * "r2k!"), (uplo, trans, alpha, op(trans, A), op(trans, B), 3, S),
        S => to_full(uplo, P + mirror(name, P) + 3C))
    try_routine(routine(name * "rk!"), (uplo, trans, 2, op(trans, A), 3, S),
        S => to_full(uplo, 2A * mirror(name, A) + 3C))
    @test try_routine(routine(name * "rk"), (uplo, trans, op(trans, A))) ==
          (uplo == 'U' ? triu : tril)(A * mirror(name, A))
end

function triangular_level2(T, n, k)
    uplo, trans, diag = rand("UL"), rand("NTC"), rand("NU")
    x = integers(T, n)
    for name in ("tr", "tb", "tp")
        A, S = triangular_matrix(T, uplo, diag, n, name == "tb" ? k : n)
        flags, b = (uplo, trans, diag, stored(name, uplo, k, S)...), op(trans, A) * x
        try_routine(routine(name * "mv!"), (flags..., x), x => b)
        try_routine(routine(name * "sv!"), (flags..., b), b => x; exact=false)
        name == "tr" && @test try_routine(CLBLAS.trmv, (flags..., x)) == b
        name == "tr" && @test try_routine(CLBLAS.trsv, (flags..., b)) ≈ x
    end
end

function triangular_level3(T, m, n, alpha)
    uplo, trans, diag, side = rand("UL"), rand("NTC"), rand("NU"), rand("LR")
    (A, S), X = triangular_matrix(T, uplo, diag, side == 'L' ? m : n), integers(T, m, n)
    flags, B = (side, uplo, trans, diag, alpha, to_full(uplo, S)), side == 'L' ? op(trans, A) * X : X * op(trans, A)
    try_routine(CLBLAS.trmm!, (flags..., X), X => alpha * B)
    try_routine(CLBLAS.trsm!, (flags..., B), B => alpha * X; exact=false)
    @test try_routine(CLBLAS.trsm, (flags..., B)) ≈ alpha * X
end

function rotations(T)
    a, b = T <: Real ? T[3, 4] : T[3 + im, 4 - 2im]
    r = CLArray([a])
    c, s = only.(Array.(CLBLAS.rotg!(r, CLArray([b]))))
    @test c isa Real && c * a + s * b ≈ only(Array(r)) && c * b ≈ conj(s) * a && c^2 + abs2(s) ≈ 1
    T <: Real || return
    x, y = CLArray(T[4]), CLArray(T[5])
    x1 = copy(x)
    CLBLAS.rotm!(x, y, CLBLAS.rotmg!(CLArray(T[2]), CLArray(T[3]), x1, y))
    @test [Array(x); Array(y)] ≈ [Array(x1); 0]
end

const SIZES = [fill([1, 2, 3, 5], LONG ? 12 : 4); fill([0, 0, 3], LONG ? 6 : 2)]

@testset "$T" for T in (Float64, ComplexF32)
    for sizes in SIZES
        (m, n, k), (alpha, beta) = rand(sizes, 3), integers(T, 2)
        level1(T, n, alpha)
        general(T, m, n, k, alpha, beta)
        for name in (T <: Real ? ("sy", "sb", "sp", "he", "hb", "hp") : ("sy", "he", "hb", "hp"))
            mirrored_level2(T, name, n, k, alpha, beta)
        end
        foreach(name -> mirrored_level3(T, name, m, n, k, alpha, beta), ("sy", "he"))
        triangular_level2(T, n, k)
        triangular_level3(T, m, n, alpha)
    end
    rotations(T)
end

@testset "level 3 on the host" begin
    for T in (Float64, ComplexF32), (m, n, k) in ((3, 5, 2), T <: Real ? (2, 1, 0) : (0, 2, 2))
        alpha, beta = integers(T, 2)
        Base.ScopedValues.with(MOVE => identity) do
            general_level3(T, m, n, k, alpha, beta)
            foreach(name -> mirrored_level3(T, name, m, n, k, alpha, beta), ("sy", "he"))
            triangular_level3(T, m, n, alpha)
        end
    end
    a = integers(Float64, 4, 4)
    @test a * a + a == CLBLAS.gemm!('N', 'N', 1, a, a, 1, a)
    @test_throws "all on the device or all on the host" CLBLAS.gemm('N', 'N', a, CLArray(a))
    @test_throws "must all hold one of" CLBLAS.gemm('N', 'N', a, Float32.(a))
end

@testset "Float16" for sizes in SIZES
    (m, n, k), (alpha, beta) = rand(sizes, 3), integers(Float16, 2)
    level1(Float16, n, alpha)
    general(Float16, m, n, k, alpha, beta)
end

# Each type costs a set of kernel builds, and the methods are the same for all. So the other two
# get a few routines, and a check that every routine has its C function.
@testset "$T" for (T, twin) in (Float32 => Float64, ComplexF64 => ComplexF32)
    A, x, y = integers(T, 3, 3), integers(T, 3), integers(T, 3)
    try_routine(CLBLAS.axpy!, (x[1], x, y), y => x[1] * x + y)
    try_routine(CLBLAS.gemm!, ('C', 'N', x[1], A, x, x[2], y), y => x[1] * A' * x + x[2] * y)
    @test try_routine(CLBLAS.nrm2, (x,)) ≈ norm(x)

    function_of(name, T) = try CLBLAS.c_function(Symbol(rstrip(string(name), '!')), T) catch; nothing end
    for name in [names(CLBLAS); :copy; :gerc; :gemmStridedBatched; :gemvStridedBatched]
        ours, theirs = function_of(name, T), function_of(name, twin)
        isnothing(theirs) || @test ours != theirs && CLBLAS.LETTERS[T][1] in uppercase(string(nameof(ours))[7:8])
    end
end
