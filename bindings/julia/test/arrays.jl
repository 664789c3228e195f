# The array type, and what the routines do with awkward or wrong arguments.

@testset "construction and transfer" begin
    a = integers(Float32, 4, 5)
    A = CLArray(a)
    @test A isa CLMatrix{Float32} && Array(A) == a && collect(A') == a'
    @test CLArray([1, 2]) isa CLVector{Float64}
    @test CLVector(1:3) == CLVector{Float32}([1, 2, 3])
    @test Array(CLArray{ComplexF32}(A)) == a
    @test Array(CLArray(a')) == a' && Array(CLArray(A')) == a'
    @test size(CLMatrix{Float16}(undef, 0, 3)) == (0, 3)
    @test copyto!(zeros(4, 5), A) == a
    @test Array(reshape(A, 2, :)) == reshape(a, 2, :)
    @test Array(A[2, end:-2:1]) == a[2, end:-2:1]
    @test Array(view(A, 2, 3))[] == a[2, 3]
    @test CLBLAS.handle(deepcopy(A)) != CLBLAS.handle(A)
    @test repr(A) == repr(a)
    @test endswith(repr("text/plain", A), last(split(repr("text/plain", a), ":")))
    @test Array(A[3:7]) == a[3:7] && Array(view(A, 2:3, :)[:]) == a[2:3, :][:] && Array(A[:, 2, 1]) == a[:, 2]
    @test convert(CLArray, A) === A && convert(CLArray, a) == A && Array(copy(A')) == a'
    for (X, x) in ((A, CLArray(1f0:4f0)), (a, 1f0:4f0))
        X[1:2:3, :] .= 7
        X[4, 1:2] = [8, 9]
        copyto!(view(X, 1:2, 4:-1:3), x)
    end
    @test Array(A) == a
    @test (zeros(4, 5) .= 2 .* A) == 2a && copyto!(view(zeros(4, 2), :, 2), view(A, :, 1)) == a[:, 1]
    @test Array(CLArray{Float32}(2I, 2, 3)) == [2 0 0; 0 2 0]
end

@testset "LinearAlgebra" begin
    a, b, x = integers(ComplexF32, 3, 3), integers(Float32, 3, 3), integers(ComplexF32, 3)
    A, B, X = CLArray(a), CLArray(b), CLArray(x)
    for f in (identity, transpose, adjoint)
        @test Array(f(A) * A) == f(a) * a && Array(A * f(A)) == a * f(a) && Array(f(A) * X) == f(a) * x
    end
    @test Array(B * A) == b * a && Array(B * X) == b * x
    @test Array(X * X') == x * x' && Array(X' * A) == x' * a
    @test X' * X == dot(X, X) == x' * x && transpose(X) * X == transpose(x) * x
    @test transpose(B[:, 1]) * B[:, 2] == dot(b[:, 1], b[:, 2])
    @test Array(im * B - A * 2 + A) == im * b - a
    @test Array(mul!(copy(A), A, A', 2, im)) == 2a * a' + im * a
    @test Array(axpy!(2, X, rmul!(lmul!(2, copy(X)), 3))) == 8x
    @test Array(-X) == -x && norm(CLVector{Float16}([3, 4])) === Float16(5)
    @test norm(view(A, 1:2, :)) ≈ norm(a[1:2, :])
end

@testset "counts and increments, as in BLAS" begin
    x, y = integers(Float32, 7), integers(Float32, 7)
    for (f, arguments) in (
        :scal! => (3, 2f0, x, 2), :blascopy! => (3, x, 2, y, -1), :axpy! => (3, 2f0, x, -3, y, 1),
        :dot => (4, x, 2, y, -1), :asum => (3, x, 2), :iamax => (3, x, 3), :rot! => (3, x, 1, y, 2, 2f0, 3f0),
    )
        ours = map(a -> a isa Array ? CLArray(a) : a, arguments)
        result, wanted = getglobal(CLBLAS, f)(ours...), getglobal(BLAS, f)(arguments...)
        @test map(a -> a isa CLArray ? Array(a) : a, ours) == arguments
        wanted isa Number && @test result == wanted
    end
    @test_throws BoundsError CLBLAS.nrm2(5, CLArray(x), 2)
end

@testset "scal! multiplies whatever it is given" begin
    @test isequal(Array(0 * CLArray([NaN, Inf, -2])), [NaN, NaN, -0.0])
    @test Array(false * CLArray([NaN, Inf])) == false * [NaN, Inf]
    @test Array(2 * CLArray([complex(Inf, 1)])) == [complex(Inf, 2)]
end

@testset "overlapping operands" begin
    a, x = integers(Float32, 40, 40), integers(Float32, 5000)
    A, X = CLArray(a), CLArray(x)
    @test Array(mul!(A, A, A)) == a * a
    for K in (UpperTriangular, Symmetric, Diagonal ∘ diagview)
        c = integers(ComplexF32, 5, 5)
        C = CLArray(c)
        @test Array(mul!(C, K(C), C)) == K(c) * c
    end
    @test Array(CLBLAS.axpy!(1, view(X, 5000:-1:1), X)) == (x += reverse(x))
    @test Array(copyto!(view(X, 2:5000), view(X, 1:4999))) == x[1:4999]
    before = Array(X)
    @test Array(CLBLAS.swap!(X, X)[1]) == before
    @test Array(CLBLAS.scal!(2, view(A, 1:2:5, 3:4))) == 2(a*a)[1:2:5, 3:4]

    repeated = CLBLAS.wrap(Float32, CLBLAS.handle(X), CLBLAS.queue(X), (3, 4); strides=(1, 0))
    @test Array(repeated * CLArray(ones(Float32, 4))) == 4before[1:3]
    @test_throws "overlap one another" CLBLAS.scal!(2, repeated)
end

@testset "errors" begin
    A, x = CLArray(ones(Float32, 2, 3)), CLArray(ones(Float32, 3))
    @test_throws DimensionMismatch A * A
    @test_throws "y has size 3, but the other arguments need 2" CLBLAS.gemv!('N', 1, A, x, 0, x)
    @test_throws "the band needs 3" CLBLAS.sbmv('U', 2, A, x)
    @test_throws "order 3 needs 6" CLBLAS.tpmv!('U', 'N', 'N', x, x)
    @test_throws "is a stack of 2" CLBLAS.gemv_strided_batched!('N', 1, A, similar(x, 3, 3), 0, similar(x, 2, 2))
    @test_throws "trans must be 'C', 'N' or 'T', not 'X'" CLBLAS.gemv('X', A, x)
    @test_throws "not Float32 and Float64" CLBLAS.axpy!(1, x, CLArray(ones(3)))
    @test_throws "no nrm2 for Float16" CLBLAS.nrm2(CLArray{Float16}(x))
    @test_throws "not Int64" CLArray{Int64}(undef, 2)
    @test_throws "no scalar indexing" A[1, 1]
    @test_throws "no scalar indexing" cumsum!(similar(x), x)
    @test_throws BoundsError view(A, 1:3, :)
    @test_throws InexactError CLBLAS.scal!(im, x)
    @test Array(x) == ones(3)

    @test_throws r"CLBLAS.Error: .*clblasCherk.*trans" CLBLAS.herk('U', 'T', CLArray{ComplexF32}(A))
    CLBLAS.unsafe_free!(x)
    @test_throws CLBLAS.Error CLBLAS.scal!(2, x)
end

@testset "what the device cannot do is named, with the way round" begin
    a, single = integers(Float32, 6, 2), CLArray{Float32}
    A, b, deficient = single(a), single(ones(6)), single([a a * [0.1, 0.7]])
    @test_throws r"cannot broadcast exp .* Array\(A\).* OpenCL.jl" b .= exp.(b)
    @test_throws "both the device and the host" b .+= ones(6)
    @test_throws "if another operand is on the host" A * ones(2)
    @test_throws "no 3-norm" norm(b, 3)
    @test_throws "no getrf for Float16" lu(CLArray{Float16}(A))
    @test_throws "rank deficient" deficient \ b
    @test_throws "rank deficient" deficient' \ b[1:3]
    @test_throws "rank deficient" zero(A) \ b
    @test Array(b) == ones(6)

    # No element of this triangle's diagonal is small, yet its condition number is near 2^24.
    @test_throws "rank deficient" single([I - triu(ones(22, 22), 1); zeros(1, 22)]) \ single(ones(23))
end

@testset "showing wrappers and factorizations" begin
    a = Float32[4 2; 2 5]
    for f in (adjoint, Symmetric, UnitLowerTriangular, Diagonal, lu, cholesky)
        last_line(A) = last(split(repr("text/plain", f(A)), "\n"))
        @test last_line(CLArray(a)) == last_line(a)
    end
end

@testset "math mode" begin
    before = CLBLAS.math_mode()
    for (mode, value) in (:strict => 1, :default => 0)
        CLBLAS.math_mode!(mode)
        @test CLBLAS.math_mode() == mode && CLBLAS.Raw.clblasGetMathMode() == value
    end
    @test_throws ArgumentError CLBLAS.math_mode!(:fast)
    CLBLAS.math_mode!(before)
end
