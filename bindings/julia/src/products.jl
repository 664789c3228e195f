# Products of matrices and vectors. `*` comes from mul!, which picks a routine by the factors' wrappers.

LinearAlgebra.mul!(y::CLVector, A::AnyVecOrMat, x::CLVector, alpha::Number, beta::Number) =
    product!(y, A, x, alpha, beta)
LinearAlgebra.mul!(C::CLMatrix, A::AnyVecOrMat, B::AnyVecOrMat, alpha::Number, beta::Number) =
    product!(C, A, B, alpha, beta)
LinearAlgebra.mul!(C::Transposed, A::AnyVecOrMat, B::AnyVecOrMat, alpha::Number, beta::Number) =
    copyto!(C, product!(CLArray(C), A, B, alpha, beta))

function product!(C::CLVecOrMat{T}, A, B, alpha, beta) where {T}
    check_size("B", matrix_size(B), (size(A, 2), size(B, 2)))
    check_size("C", matrix_size(C), (size(A, 1), size(B, 2)))
    has_routine(X) = X isa CLDiagonal || X isa Structured && T != Float16
    if has_routine(A) && !(B isa CLDiagonal)
        structured_product!(C, 'L', A, dense(T, B), alpha, beta)
    elseif has_routine(B)
        structured_product!(C, 'R', B, dense(T, A), alpha, beta)
    else
        general_product!(C, A, B, alpha, beta)
    end
    return C
end

function general_product!(C::CLVecOrMat{T}, A, B, alpha, beta) where {T}
    (tA, X), (tB, Y) = flagged(T, A), flagged(T, B)
    C isa CLVector && return gemv!(tA, alpha, X, Y, beta, C)
    is_gram = (tA == 'N') != (tB == 'N') && coincide(X, Y) && iszero(beta) && isreal(alpha) && T != Float16
    is_gram || return gemm!(tA, tB, alpha, X, Y, beta, C)
    # As in Base, A'*A is exactly Hermitian, which cholesky demands.
    flip, update! = 'C' in (tA, tB) ? (adjoint, herk!) : (transpose, syrk!)
    return mirror!(flip, 'U', update!('U', tA, alpha, X, 0, C))
end

# These compute C = alpha*A*B + beta*C, with A on the given side of B.

function structured_product!(C::CLVecOrMat{T}, side, A::Mirrored, B, alpha, beta) where {T}
    on_vector!, on_matrix! = A isa Hermitian ? (hemv!, hemm!) : (symv!, symm!)
    C isa CLVector && side == 'L' && return on_vector!(A.uplo, alpha, dense(T, parent(A)), B, beta, C)
    return on_matrix!(side, A.uplo, alpha, dense(T, parent(A)), B, beta, C)
end

function structured_product!(C::CLVecOrMat{T}, side, A::Triangular, B, alpha, beta) where {T}
    trans, stored = flagged(T, parent(A))
    uplo = trans == 'N' ? uplo_of(A) : opposite(uplo_of(A))
    return update_with!(C, alpha, beta) do out
        triangular!(trmv!, trmm!, out, side, uplo, trans, is_unit(A) ? 'U' : 'N', stored, B)
    end
end

structured_product!(C::CLVecOrMat{T}, side, A::CLDiagonal, B, alpha, beta) where {T} =
    update_with!(out -> dgmm!(side, B, dense(T, A.diag), out), C, alpha, beta)

# C = alpha*P + beta*C, given a function that writes P to an array like C.
update_with!(write!, C, alpha, beta) =
    isone(alpha) && iszero(beta) ? write!(C) : add!(C, alpha, write!(similar(C)), beta, C)

# Copies B to C, and applies a triangular routine there.
function triangular!(on_vector!, on_matrix!, C::CLVecOrMat, side, uplo, trans, diag, A::CLMatrix, B)
    A = may_overlap(A, C) ? copy(A) : A
    copyto!(C, B)
    C isa CLVector && side == 'L' && return on_vector!(uplo, trans, diag, A, C)
    return on_matrix!(side, uplo, trans, diag, 1, A, C)
end

for Kind in (TRIANGULAR_KINDS..., CLDiagonal)
    @eval LinearAlgebra.lmul!(A::$Kind, B::CLVecOrMat) = mul!(B, A, B)
    @eval LinearAlgebra.rmul!(A::CLMatrix, B::$Kind) = mul!(A, A, B)
end

Base.:*(x::Transpose{<:Complex,<:CLVector}, y::CLVector{<:Number}) = dot_product(conj(parent(x)), y)
Base.:*(x::Transpose{<:Real,<:CLVector}, y::CLVector{<:Number}) = dot_product(parent(x), y)
Base.:*(x::Transpose{T,<:CLVector}, y::CLVector{T}) where {T<:Real} = dotu(parent(x), y)
Base.:*(x::Transpose{T,<:CLVector}, y::CLVector{T}) where {T<:Complex} = dotu(parent(x), y)

for Row in ROW_KINDS
    @eval Base.:*(x::CLVector, y::$Row) =
        mul!(similar(x, promote_type(eltype(x), eltype(y)), length(x), length(y)), x, y)
    @eval Base.:*(x::$Row, D::CLDiagonal, y::CLVector) = x * (D * y)
end

for Kind in (CLMatrix, TRANSPOSED_KINDS..., Transpose{<:Real,<:CLMatrix}, STRUCTURED_KINDS...)
    @eval LinearAlgebra.dot(x::CLVector, A::$Kind, y::CLVector) = dot_product(x, A * y)
end
