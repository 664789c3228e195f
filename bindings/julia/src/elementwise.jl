# Sums, products and quotients of arrays, element by element. An input may be the output itself.

public dgmm!, geam!, hadamard!

"""
    geam!(tA, tB, alpha, A, beta, B, C)

Overwrite `C` with `alpha*op(A) + beta*op(B)`. A matrix whose scalar is 0 is not read.
"""
function geam!(tA::AbstractChar, tB::AbstractChar, alpha::Number, A::CLVecOrMat, beta::Number, B::CLVecOrMat,
    C::CLVecOrMat)
    check_size("op(A)", op_size(tA, A), matrix_size(C))
    check_size("op(B)", op_size(tB, B), matrix_size(C))
    term(trans, X) = trans == 'N' ? input_in_place(:matrix, X) : input(:matrix, X)
    call(:geam, COLUMNS, flag(:trans, tA), flag(:trans, tB), matrix_size(C)..., scalar(alpha), term(tA, A),
        scalar(beta), term(tB, B), output(:matrix, C))
    return C
end

"`hadamard!(alpha, A, B, beta, C)`: overwrite `C` with `alpha .* A .* B .+ beta .* C`."
function hadamard!(alpha::Number, A::CLArray, B::CLArray, beta::Number, C::CLArray)
    check_size("A", size(A), size(C))
    check_size("B", size(B), size(C))
    return on_matrix!(C) do out
        call(:hadamard, COLUMNS, size(out)..., scalar(alpha), input_in_place(:matrix, flattened(A)),
            input_in_place(:matrix, flattened(B)), scalar(beta), output(:matrix, out))
    end
end

"`dgmm!(side, A, x, C)`: overwrite `C` with `Diagonal(x)*A`, or `A*Diagonal(x)` if `side` is `'R'`."
function dgmm!(side::AbstractChar, A::CLVecOrMat, x::CLVector, C::CLVecOrMat)
    check_size("C", matrix_size(C), matrix_size(A))
    check_size("x", length(x), size(A, flag(:side, side) == Raw.clblasLeft ? 1 : 2))
    call(:dgmm, COLUMNS, flag(:side, side), matrix_size(C)..., input_in_place(:matrix, A), input(:vector, x),
        output(:matrix, C))
    return C
end

# Any array as a matrix. A vector becomes a row, whose leading dimension is its step.
flattened(A::CLArray) = A isa CLMatrix ? A : as_row(elements(A))

function on_matrix!(change!, C::CLArray)
    out = flattened(C)
    change!(out)
    return out.buffer === C.buffer ? C : copyto!(C, out)
end

# C = alpha*A + beta*B, for arrays of one size with any number of dimensions, and for transposed ones.
function add!(C::CLArray{T}, alpha::Number, A::OnDevice, beta::Number, B::OnDevice) where {T}
    term(X) = X isa Transposed ? flagged(T, X) : ('N', flattened(dense(T, X)))
    (tA, X), (tB, Y) = term(A), term(B)
    return on_matrix!(out -> geam!(tA, tB, alpha, X, beta, Y, out), C)
end

# B = Diagonal(x) \ B, or B / Diagonal(x) on the right, as a batch of triangular systems of order 1.
function divide_lines!(side::AbstractChar, x::CLVector, B::CLMatrix)
    return in_single_precision!(B) do X
        (m, n), work = size(X), without_gaps(X)
        divisors = without_gaps(dense(eltype(X), x))
        lines, stride = side == 'L' ? ((1, n), 1) : ((m, 1), m)
        call(:trsmStridedBatched, COLUMNS, flag(:side, side), flag(:uplo, 'U'), flag(:trans, 'N'), flag(:diag, 'N'),
            lines..., scalar(1), input(:dense, divisors), 1, 1, output(:dense, work), m, stride, length(x))
        copyto!(X, work)
    end
end
