# Everyday expressions. agreement.jl says what each name stands for.

const ARITHMETIC = expressions(quote
    x + y; x - y; -x; +x; a * x; x * a; x / 2; a \ x; x + 0.5x; x + z; x - w; im * x; V + W; V / a
    A + A'; A' - transpose(B); M' + N'; 2A'; -A'; x' + y'; a * x'; transpose(x) / a; -x'
    A + I; I - A; A' + a * I; A - 0.5I; A * I; (2I) * A; A / (2I); one(A); zero(M); A^2; A^0
    conj(A); real(A); imag(A); conj!(x); conj(A'); float(x); complex(x)
    0 * s; false * s; s / 0; s / Inf; s + s; s - s
    axpy!(a, x, y); axpy!(2, A', B); axpby!(a, x, 3, y); axpby!(a, M, 0, N); axpby!(2, V, a, W); axpby!(2, x, 3, x)
    lmul!(a, M); rmul!(x, a); rmul!(M', a); rdiv!(M, a); ldiv!(a, x); mul!(y, a, x); mul!(B, A, 2, a, 3); mul!(B, A, 2I)
    normalize(d); normalize!(d); normalize(d, Inf); normalize(M)
end)

const BROADCASTS = expressions(quote
    x .= 0; x .= y; x .= a .* 2; x .= 1:length(x); M .= transpose(x); A .= A'; B .= x; V .= W
    x .+= a .* y; x .-= 0.5 .* y; x .= a .* x .+ 2 .* y; x .= y .- x .* a; x .*= a; x ./= 3; x .+= 1; 1 .- x
    x .* y; x .*= x; x .= a .* x .* y .+ d; x .+ y .+ d; (x .- y) .* 3 ./ d; muladd.(a, x, y); x .* z; x .+ w
    x ./ d; d .= x ./ d; d .\ x; 1 ./ d; inv.(d); x .^ 2; abs2.(A); conj.(A) .* B; real.(x) .+ imag.(x)
    A .* B'; A .* x; x' .* M; A .+ x; M .- x'; x .+ b'; x .* b'; A ./ d; M ./ d'; A ./ (B .+ 30)
    V .* W; V .+= W; V .* x'; V ./ transpose(d); V .- sum(V; dims=2)
    A .+= A'; A .= view(A, :, 1) .* A; x .= view(x, length(x):-1:1) .+ x; A ./= view(A .+ 30, :, 1)
    A[:, 1] .+= x; A' .= B; A' .+= x; x .* sqrt.(4); x .* Ref(a); ComplexF64.(x); view(x, 1) .* 2; 2view(x, 1)
    0 .* s; s .* 0 .+ 1; s .* s; 1 ./ s; s ./ s; s .= false .* s
    d .= 1e-60 .* d .* 1e60; (d ./ 1024) ./ (floatmin(real(eltype(d))) / 4)
end)

const STRUCTURE = expressions(quote
    copy(M'); copy(transpose(M)); copy(transpose(A')); permutedims(M); permutedims(V, (3, 1, 2))
    adjoint!(B, A); transpose!(B, A); copyto!(B, A'); copyto!(A, I); copytrito!(B, A, 'L')
    copyto!(b, 2, x, 1, 1); fill!(M', a); hermitianpart(A); reshape(x, 1, :); view(transpose(M), :, 1); M'[:]
    triu(M); tril(M'); triu(M, 2); triu(M', -1); tril(M, -2); tril(M, 1); triu!(A, 1); tril!(M, 9); triu!(M, 9)
    diag(M); diag(M, -1); diag(M', 1); diagm(x); diagview(A) .= 0
    M[2:end, :]; M'[:, 2]; M'[1:1, :]; M[[2, 1, 2], :]; M[2, [1, 1]]; b[[2, 1]]; V[:, [1, 1], [1]]
    (B[:, :] = A'; B); (B[:, 1] = x'; B); (B[:] = A; B); (B[:, 1] = B[1, :]; B); (B[:, :] = vec(copy(A)); B)
    [x; y]; [x y]; [A x]; [A; M]; [A; x']; [A B; B' A]; [x; w]; [x' y']; [x; 1]; [A I]; cat(A, B; dims=3)
    [A Diagonal(d)]; reduce(hcat, [x, y]); [A M'; M 0I]; [A x; y' 1]; cat(A, M; dims=(1, 2))
end)

const REDUCTIONS = expressions(quote
    sum(x); sum(M'); sum(V); sum(M; dims=1); sum(M; dims=2); sum(V; dims=(2, 3)); sum(x; dims=2); sum(abs2, M)
    sum(abs, real(x)); sum(abs2, M; dims=1); maximum(abs, x); tr(A); tr(A')
    norm(x); norm(x, 2); norm(M'); norm(x'); norm(real(x), 1); norm(M, Inf); norm(s); norm(s, Inf); sum(s)
    x ≈ y; x ≈ x; A ≈ A'; isapprox(x, x .+ 1; atol=9); x ≈ Array(x); A ≈ I; s ≈ s; isapprox(s, s; nans=true)
    x == y; x == copy(x); A == Array(A); S == S'; s == s; s[2:4] == s[2:4]; x == w; one(A) == I
    iszero(x); iszero(0 * x); ishermitian(S); ishermitian(M); issymmetric(A); istriu(triu(A)); istril(A); isdiag(A)
    all(isfinite, s); all(isfinite, A); any(isnan, s); any(isnan, s[2:4])
end)

const PRODUCTS = expressions(quote
    A * B; M * x; M' * b; M' * M; M * M'; transpose(M) * M; A * z; A' * w; x * y'; x * transpose(b); x' * A
    a * A * x; A * B * X; muladd(A, x, y); mul!(B, A, A', a, 2); mul!(y, A, x, 1, a); ishermitian(M'M)
    Symmetric(A) * x; Hermitian(A, :L) * X; UpperTriangular(A) * x; Diagonal(d) * X; M * Diagonal(d)
    mul!(B', A, S, a, 2); transpose(A') * B; Symmetric(A)' * x; transpose(Hermitian(A)) * B
end)

# Each of these is tried with every wrapper in place of K.
const WRAPPED = expressions(quote
    K(A) * x; K(A) * X; M * K(A); x' * K(A); K(A)' * x; K(A') * B'; K(A) * z; K(A) * K(B); K(A) * Diagonal(d)
    mul!(y, K(A), x, a, 2); mul!(S, K(A), B); mul!(S, B, K(A), 2, a); Diagonal(d) * K(A)
    K(A) + B; B - K(A); K(A) + K(B); K(A) + Diagonal(d); K(A) + I; im * I - K(A); a * K(A); K(A) / 2; -K(A); K(A) .* B
    copy(K(A)); copyto!(B, K(A)); copyto!(A, K(A)); K(A)[:, 1]; diag(K(A)); tr(K(A)); sum(K(A)); norm(K(A))
    K(A) ≈ B; K(A) == B; K(A) == copy(K(A)); ishermitian(K(A)); one(K(A)); Array(K(A)) == copyto!(B, K(A))
end)

const WRAPPED_SOLVES = expressions(quote
    K(A) \ x; K(A) \ X; K(A)' \ x; K(A') \ B'; M / K(A); x' / K(A); K(A) \ z; K(A) \ K(B); K(A) / K(B)
    inv(K(A)); det(K(A)); logabsdet(K(A)); Diagonal(d) \ K(A); dot(x, K(A), y); dot(K(A), B'); dot(K(A), K(B))
end)

const SOLVES = expressions(quote
    dot(x, y); dot(A, B'); dot(x, z); dot(x, A, y); x' * y; transpose(x) * y; transpose(x) * z; x' * A * y
    x' * Diagonal(d) * y
    A \ x; A \ X; A' \ x; transpose(A) \ B'; A \ z; M / A; x' / A; M / A'; inv(A); inv(A'); A \ I; A^-1
    M \ b; M \ N; M' \ x; M' \ X; A / M; det(A); det(A'); logdet(S); logabsdet(A); det(0A)
    UpperTriangular(A) \ x; Diagonal(d) \ x; Symmetric(A) \ x; cholesky(Hermitian(S) + I) \ x
    ldiv!(UpperTriangular(A), x); ldiv!(y, LowerTriangular(A)', x); rdiv!(M, UnitLowerTriangular(A))
    lmul!(UpperTriangular(A), X); rmul!(M, LowerTriangular(A)); ldiv!(UpperTriangular(A), A)
    ldiv!(Diagonal(d), X); ldiv!(y, Diagonal(d), x); rdiv!(M, Diagonal(d)); lmul!(Diagonal(d), x); rmul!(M, Diagonal(d))

    cholesky(S).U; cholesky(S).L; cholesky(Hermitian(S, :L)).U; cholesky(M'M + I) \ x; cholesky(S) \ M'
    M / cholesky(S); cholesky(S) \ z; transpose(cholesky(S)) \ x; ldiv!(cholesky(S), X); rdiv!(M, cholesky(S))
    ldiv!(y, cholesky!(S), x); inv(cholesky(S)); det(cholesky(S)); logdet(cholesky(S)); isposdef(S); isposdef(-S)
    cholesky(-S; check=false).info; cholesky(S).L \ x

    (F = lu(M[end:-1:1, :]); (F.L, F.U, F.p, F.P)); (F = lu(M'); (F.L, F.U)); lu(Symmetric(A)) \ x
    (F = lu(A[end:-1:1, :]); (F \ X, F' \ x, transpose(F) \ x, M / F, M / F', x' / F, inv(F), det(F), F \ z))
    ldiv!(lu!(A), x); ldiv!(y, lu(A)', x); rdiv!(M, lu(A)); issuccess(lu(0A; check=false)); logdet(lu(S))

    qr(M).R; qr(M').R; qr(M) \ b; qr(M) \ N; qr(M)' \ x; qr(A) \ z; ldiv!(x, qr(M), b); inv(qr(A))
    (Q = qr(M).Q; (Q * b, Q' * N, N' * Q, Q * x, Q * X, X' * Q', Q * I, lmul!(Q', b)))
    (F = qr(M); M ≈ F.Q * F.R); ldiv!(qr(M), b)[1:length(x)]
    (F = qr(M); Matrix(F.Q) * Array(F.R) ≈ M); (F = qr(M'); Matrix(F.Q) * Array(F.R) ≈ M')
end)

const BLAS_CALLS = expressions(quote
    BLAS.axpy!(a, x, y); BLAS.axpby!(a, x, a, y); BLAS.scal!(a, x); BLAS.scal(a, x); BLAS.nrm2(x); BLAS.asum(x)
    BLAS.iamax(x); BLAS.nrm2(1, x, 1); BLAS.blascopy!(1, x, 1, y, 1)
    BLAS.gemv('C', M, b); BLAS.gemv!('N', a, A, x, a, y); BLAS.ger!(a, x, y, A); BLAS.symv('L', A, x)
    BLAS.trmv('U', 'T', 'N', A, x); BLAS.trsv!('L', 'N', 'N', A, x)
    BLAS.gbmv('N', length(x), 0, 0, A, x); BLAS.spmv!('U', 2, vec(copy(real(A))), real(x), 0, copy(real(y)))
    BLAS.gemm('T', 'N', M, N); BLAS.gemm!('N', 'N', true, A, A, false, B); BLAS.symm('R', 'U', A, M)
    BLAS.syrk!('L', 'T', a, M, a, A); BLAS.trsm('L', 'U', 'N', 'N', a, A, X); BLAS.trmm!('R', 'L', 'C', 'U', a, A, M)
end)

# These are tried with n = 0.
const EMPTY_CASES = expressions(quote
    x + y; x ./ d; M .- x'; sum(x); sum(M; dims=2); norm(x, Inf); tr(A); [x; b]; triu(M); M * x; M * M'
    A \ x; M \ b; M' \ x; inv(A); det(A); det(LowerTriangular(A)); cholesky(S) \ X; qr(M).Q * b; Symmetric(A) * X
end)

const HALF_CASES = expressions(quote
    x + 0.5x; x + w; x .+= 0.5 .* y; x .* y; x ./ d; A + A'; A + I; sum(x); norm(x); norm(x, Inf); tril(M)
    M' * M; Symmetric(A) * x; UpperTriangular(A) * B; Diagonal(d) \ X
end)

# Each throws, with Base's type of exception, and changes nothing.
const MISTAKES = expressions(quote
    M[:, :] = copy(N'); M[:, :] = Array(N'); M[:, 1] = x; M[1:2, :] = a
    x + b; M + M'; M + I; x .+= b; x .= A; M .* x; M[[99], :]
    M * b; mul!(x, M, y); UpperTriangular(A) * b; Diagonal(d) * b; Symmetric(A) * M; axpby!(1, x, 1, b); dot(x, b)
    A \ b; UpperTriangular(A) \ b; Diagonal(d) \ b; lu(A) \ b; cholesky(S) \ b; qr(M) \ x; qr(M') \ x; qr(M).Q' * x
    inv(M); det(M); tr(M); cholesky(M); [A b]; [x; A]; transpose!(M, N); permutedims(M, (1, 1))
    0A \ x; inv(0A); lu(0A); UpperTriangular(0A) \ x; Diagonal(0 * d) \ x; Diagonal(s) \ s; inv(Diagonal(0 * d))
    lu(NaN * A); cholesky(-S); cholesky(A); logdet(real(-S)[1:1, 1:1])
    real(x) .= im .* d; copyto!(real(x), im * real(d))
end)

lower_symmetric(A) = Symmetric(A, :L)
lower_hermitian(A) = Hermitian(A, :L)

const WRAPPERS = (UpperTriangular, Symmetric, UnitLowerTriangular, lower_hermitian, Diagonal, LowerTriangular,
    Hermitian, UnitUpperTriangular, lower_symmetric)

with_wrapper(e, K) = e isa Expr ? Expr(e.head, map(part -> with_wrapper(part, K), e.args)...) : e == :K ? K : e
