# Level 2. Band and packed matrices are stored as in LinearAlgebra.BLAS.

public gbmv, gbmv!, gemv, gemv!, gemv_strided_batched!, ger!, geru!, hbmv, hbmv!, hemv, hemv!, her!,
    her2!, hpmv!, hpr!, hpr2!, sbmv, sbmv!, spmv!, spr!, spr2!, symv, symv!, syr!, syr2!, tbmv!, tbsv!,
    tpmv!, tpsv!, trmv, trmv!, trsv, trsv!

# Checks the lengths of x and y, for a matrix of m by n.
function check_vectors(trans, m, n, x, y)
    rows, columns = flag(:trans, trans) == Raw.clblasNoTrans ? (m, n) : (n, m)
    check_size("x", size(x, 1), columns)
    check_size("y", size(y, 1), rows)
end

"`gemv!(tA, alpha, A, x, beta, y)`: overwrite `y` with `alpha*op(A)*x + beta*y`."
function gemv!(tA::AbstractChar, alpha::Number, A::CLVecOrMat, x::CLVector, beta::Number, y::CLVector)
    m, n = size(A, 1), size(A, 2)
    check_vectors(tA, m, n, x, y)
    call(:gemv, COLUMNS, flag(:trans, tA), m, n, scalar(alpha, x), input(:matrix, A),
        input(:vector, x), scalar(beta), output(:vector, y))
    return y
end

"`gemv(tA, [alpha], A, x)`: return `alpha*op(A)*x`."
gemv(tA, alpha::Number, A::CLVecOrMat, x::CLVector) = gemv!(tA, alpha, A, x, 0, similar(x, op_size(tA, A)[1]))
gemv(tA, A::CLVecOrMat, x::CLVector) = gemv(tA, 1, A, x)

# A stack of the given length, or of one that all share.
function input_stack(name, A::CLArray, rank, count)
    ndims(A) == rank && return restrided(A, (A.dims..., 1), (A.strides..., 0))
    ndims(A) == rank + 1 && size(A, rank + 1) in (1, count) && return A
    throw(DimensionMismatch("$name has size $(size(A)), but the output is a stack of $count"))
end

"""
    gemv_strided_batched!(tA, alpha, A, x, beta, y)

`gemv!` on each `A[:, :, i]`, `x[:, i]` and `y[:, i]`. An input whose last dimension is 1, or absent,
is shared.
"""
function gemv_strided_batched!(tA::AbstractChar, alpha::Number, A::CLArray, x::CLArray, beta::Number, y::CLMatrix)
    m, n, count = size(A, 1), size(A, 2), size(y, 2)
    check_vectors(tA, m, n, x, y)
    call(:gemvStridedBatched, COLUMNS, flag(:trans, tA), m, n, scalar(alpha, x),
        input(:matrices, input_stack("A", A, 2, count)), input(:vectors, input_stack("x", x, 1, count)),
        scalar(beta), output(:vectors, y), count)
    return y
end

# The widths of a band, checked against its storage.
function band_widths(A, widths...)
    all(>=(0), widths) || throw(ArgumentError("a band's width must not be negative"))
    size(A, 1) > sum(widths) ||
        throw(DimensionMismatch("A has $(size(A, 1)) rows, but the band needs $(sum(widths) + 1)"))
    return Csize_t.(widths)
end

"""
    gbmv!(trans, m, kl, ku, alpha, A, x, beta, y)

`gemv!` for a band matrix of `m` rows, with `kl` diagonals below the main one and `ku` above.
"""
function gbmv!(trans::AbstractChar, m::Integer, kl::Integer, ku::Integer, alpha::Number, A::CLMatrix,
    x::CLVector, beta::Number, y::CLVector)
    check_vectors(trans, m, size(A, 2), x, y)
    call(:gbmv, COLUMNS, flag(:trans, trans), Int(m), size(A, 2), band_widths(A, kl, ku)...,
        scalar(alpha, x), input(:matrix, A), input(:vector, x), scalar(beta), output(:vector, y))
    return y
end

"`gbmv(trans, m, kl, ku, [alpha], A, x)`: return `alpha*op(A)*x`, for a band matrix."
gbmv(trans, m, kl, ku, alpha::Number, A::CLMatrix, x::CLVector) =
    gbmv!(trans, m, kl, ku, alpha, A, x, 0, similar(x, trans == 'N' ? m : size(A, 2)))
gbmv(trans, m, kl, ku, A::CLMatrix, x::CLVector) = gbmv(trans, m, kl, ku, 1, A, x)

# The three ways to store a square matrix. Each gives the sizes that C takes, and the operand.

function full(role, A::CLMatrix, n)
    check_size("A", size(A), (n, n))
    return (n,), role(:matrix, A)
end

function banded(role, A::CLMatrix, n, k)
    check_size("A", size(A), (size(A, 1), n))
    return (n, band_widths(A, k)...), role(:matrix, A)
end

function packed(role, AP::CLArray, n)
    length(AP) >= n * (n + 1) ÷ 2 ||
        throw(DimensionMismatch("AP has $(length(AP)) elements, but order $n needs $(n * (n + 1) ÷ 2)"))
    return (n,), role(:dense, AP)
end

function symmetric_product!(routine, uplo, alpha, (sizes, A), x, beta, y)
    check_size("y", size(y), size(x))
    if routine == :symv && eltype(y) <: Complex # which has only a level 3 routine
        return symm!('L', uplo, alpha, A.array, x, beta, y)
    end
    call(routine, COLUMNS, flag(:uplo, uplo), sizes..., scalar(alpha), A, input(:vector, x),
        scalar(beta), output(:vector, y))
    return y
end

function triangular_product!(routine, uplo, trans, diag, (sizes, A), x)
    scratch = routine in (:trmv, :tbmv, :tpmv) ? (C_NULL,) : ()
    call(routine, COLUMNS, flag(:uplo, uplo), flag(:trans, trans), flag(:diag, diag), sizes..., A,
        output(:vector, x), scratch...)
    return x
end

function symmetric_update!(routine, uplo, alpha, (sizes, A), vectors...)
    check_size("y", size(vectors[end]), size(vectors[1]))
    if routine in (:syr, :syr2) && eltype(A.array) <: Complex # which have only level 3 routines
        return rank_k!(Symbol(routine, :k), uplo, 'N', alpha, vectors, 1, A.array)
    end
    call(routine, COLUMNS, flag(:uplo, uplo), sizes..., scalar(alpha), map(x -> input(:vector, x), vectors)..., A)
    return A.array
end

for (storage, k, adjective, symmetric, hermitian, triangular) in (
    (full, (), "", :sy, :he, :tr),
    (banded, (:k,), "band ", :sb, :hb, :tb),
    (packed, (), "packed ", :sp, :hp, :tp),
)
    stored(role) = :($storage($role, A, length(x), $(k...)))
    k_text = isempty(k) ? "" : "k, "
    for (prefix, kind) in (symmetric => "symmetric", hermitian => "Hermitian")
        matrix = "for a $kind $(adjective)matrix, of which the triangle `uplo` is used"
        mv, r, r2 = Symbol(prefix, :mv), Symbol(prefix, :r), Symbol(prefix, :r2)
        @eval begin
            @doc $("`$(mv)!(uplo, $(k_text)alpha, A, x, beta, y)`: overwrite `y` with `alpha*A*x + beta*y`, $matrix.")
            $(Symbol(mv, :!))(uplo::AbstractChar, $(k...), alpha::Number, A::CLArray, x::CLVector,
                beta::Number, y::CLVector) =
                symmetric_product!($(QuoteNode(mv)), uplo, alpha, $(stored(input)), x, beta, y)
        end
        storage == packed || @eval begin
            @doc $("`$mv(uplo, $k_text[alpha], A, x)`: return `alpha*A*x`, $matrix.")
            $mv(uplo, $(k...), alpha::Number, A::CLMatrix, x::CLVector) =
                $(Symbol(mv, :!))(uplo, $(k...), alpha, A, x, 0, similar(x))
            $mv(uplo, $(k...), A::CLMatrix, x::CLVector) = $mv(uplo, $(k...), 1, A, x)
        end
        mirror = prefix == hermitian ? "adjoint" : "transpose"
        storage == banded || @eval begin
            @doc $("`$(r)!(uplo, alpha, x, A)`: add `alpha*x*$mirror(x)` to `A`, $matrix.")
            $(Symbol(r, :!))(uplo::AbstractChar, alpha::Number, x::CLVector, A::CLArray) =
                symmetric_update!($(QuoteNode(r)), uplo, alpha, $(stored(output)), x)
            @doc $("`$(r2)!(uplo, alpha, x, y, A)`: add `alpha*x*$mirror(y)` and its $mirror to `A`, $matrix.")
            $(Symbol(r2, :!))(uplo::AbstractChar, alpha::Number, x::CLVector, y::CLVector, A::CLArray) =
                symmetric_update!($(QuoteNode(r2)), uplo, alpha, $(stored(output)), x, y)
        end
    end
    for (suffix, result) in (:mv => "op(A)*x", :sv => "op(A) \\ x")
        f = Symbol(triangular, suffix)
        @eval begin
            @doc $("`$(f)!(uplo, tA, dA, $(k_text)A, x)`: overwrite `x` with " *
                   "`$result`, for a triangular $(adjective)matrix.")
            $(Symbol(f, :!))(uplo::AbstractChar, tA::AbstractChar, dA::AbstractChar, $(k...), A::CLArray, x::CLVector) =
                triangular_product!($(QuoteNode(f)), uplo, tA, dA, $(stored(input)), x)
        end
    end
end

"`trmv(uplo, tA, dA, A, x)`: return `op(A)*x`, for a triangular matrix."
trmv(uplo, tA, dA, A::CLMatrix, x::CLVector) = trmv!(uplo, tA, dA, A, copy(x))

"`trsv(uplo, tA, dA, A, x)`: return `op(A) \\ x`, for a triangular matrix."
trsv(uplo, tA, dA, A::CLMatrix, x::CLVector) = trsv!(uplo, tA, dA, A, copy(x))

function outer_product!(routine, alpha, x, y, A)
    check_size("A", size(A), (length(x), length(y)))
    call(routine, COLUMNS, size(A)..., scalar(alpha), input(:vector, x), input(:vector, y), output(:matrix, A))
    return A
end

"`ger!(alpha, x, y, A)`: add `alpha*x*y'` to `A`."
ger!(alpha::Number, x::CLVector, y::CLVector, A::CLMatrix) = outer_product!(:gerc, alpha, x, y, A)

"`geru!(alpha, x, y, A)`: add `alpha*x*transpose(y)` to `A`."
geru!(alpha::Number, x::CLVector, y::CLVector, A::CLMatrix) = outer_product!(:geru, alpha, x, y, A)
