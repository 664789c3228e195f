# Division by matrices and their factorizations, and inverses.

# Throws as Base does if a diagonal has a zero. This waits for the device.
function check_nonsingular(x::CLVector{T}) where {T}
    # iamin finds a NaN before a zero, so only a positive size proves that there is none.
    isempty(x) || abs(fetched(x, iamin(dense(sum_type(T), x)))) > 0 && return
    i = findfirst(iszero, fetched(x))
    isnothing(i) || throw(SingularException(i))
    return
end

# LinearAlgebra brings each division by a triangular matrix to one of these two, for array packages to extend.
LinearAlgebra.generic_trimatdiv!(C::CLVecOrMat, uplo, diag, flip::Function, A::CLMatrix, B::AnyVecOrMat) =
    triangular_solve!(C, 'L', uplo, diag, flip(A), B)
LinearAlgebra.generic_mattridiv!(C::CLMatrix, uplo, diag, flip::Function, B::AnyMatrix, A::CLMatrix) =
    triangular_solve!(C, 'R', uplo, diag, flip(A), B)

for Kind in TRIANGULAR_KINDS
    @eval LinearAlgebra.ldiv!(A::$Kind, B::CLVecOrMat) = ldiv!(B, A, B)
    @eval LinearAlgebra.rdiv!(B::CLMatrix, A::$Kind) = copyto!(B, B / A)
end

function triangular_solve!(C::CLVecOrMat{T}, side, uplo, diag, A::General, B) where {T}
    trans, stored = flagged(T, A)
    check_size("C", matrix_size(C), matrix_size(B))
    side_of(side, A, B)
    diag == 'N' && check_nonsingular(diagonal(stored))
    return triangular!(trsv!, trsm!, C, side, uplo, trans, diag, stored, B)
end

function diagonal_solve!(C::CLVecOrMat, side, D::CLDiagonal, B)
    check_size("C", size(C), size(B))
    side_of(side, D, B)
    check_nonsingular(D.diag)
    return C .= B ./ (side == 'L' ? D.diag : as_row(D.diag))
end

quotient_array(A, B::OnDevice) = similar(storage(B), promote_type(eltype(A), eltype(B)), size(B))

LinearAlgebra.ldiv!(C::CLVecOrMat, D::CLDiagonal, B::AnyVecOrMat) = diagonal_solve!(C, 'L', D, B)
LinearAlgebra.ldiv!(D::CLDiagonal, B::CLVecOrMat) = diagonal_solve!(B, 'L', D, B)
LinearAlgebra.rdiv!(B::CLMatrix, D::CLDiagonal) = diagonal_solve!(B, 'R', D, B)
Base.:\(D::CLDiagonal, b::CLVector) = diagonal_solve!(quotient_array(D, b), 'L', D, b)
for Kind in (General, Conjugated, TRIANGULAR_KINDS..., MIRRORED_KINDS...)
    @eval Base.:\(D::CLDiagonal, B::$Kind) = diagonal_solve!(quotient_array(D, B), 'L', D, B)
    @eval Base.:/(B::$Kind, D::CLDiagonal) = diagonal_solve!(quotient_array(D, B), 'R', D, B)
end
Base.:\(D::CLDiagonal, B::CLDiagonal) = Diagonal(D \ B.diag)
Base.:/(B::CLDiagonal, D::CLDiagonal) = D \ B

for Left in (General, Conjugated, Mirrored), Right in (CLVector, AnyMatrix)
    @eval function Base.:\(A::$Left, B::$Right)
        check_size("B", size(B, 1), size(A, 1))
        return size(A, 1) == size(A, 2) ? lu(A) \ B : least_squares(A, B)
    end
end

# The flag and the factorization itself.
flagged(F::LinearAlgebra.Factorization) = 'N', F
flagged(F::AdjointFactorization) = 'C', parent(F)
flagged(F::TransposeFactorization) = 'T', parent(F)

function solve_in_place!(F, B::CLVecOrMat{T}) where {T}
    check_size("B", size(B, 1), maximum(size(F)))
    trans, plain = flagged(F)
    return solve!(LinearAlgebra.Factorization{T}(plain), trans, B)
end

function solution(F, B::AnyVecOrMat)
    check_size("B", size(B, 1), size(F, 1))
    X = similar(storage(B), promote_type(eltype(F), eltype(B)), maximum(size(F)), size(B)[2:end]...)
    solve_in_place!(F, pad!(X, B))
    return size(X, 1) == size(F, 2) ? X : copy(selectdim(X, 1, 1:size(F, 2)))
end

for Plain in (CLCholesky, CLLU, CLQR),
    Kind in (Plain, AdjointFactorization{<:Any,<:Plain}, TransposeFactorization{<:Any,<:Plain})

    for Right in (CLVector, CLMatrix)
        @eval LinearAlgebra.ldiv!(F::$Kind, B::$Right) = solve_in_place!(F, B)
        @eval function LinearAlgebra.ldiv!(X::$Right, F::$Kind, B::$Right)
            check_size("X", size(X), (size(F, 2), size(B)[2:end]...))
            return copyto!(X, solution(F, B))
        end
    end
    @eval begin
        Base.:\(F::$Kind, B::AnyVecOrMat) = solution(F, B)
        Base.:/(B::AnyMatrix, F::$Kind) = right_solution(B, F)
        LinearAlgebra.rdiv!(B::CLMatrix, F::$Kind) = (checksquare(F); copyto!(B, B / F))
        Base.inv(F::$Kind) = solve_in_place!(F, identity_like(flagged(F)[2].factors, checksquare(F)))
    end
end
LinearAlgebra.ldiv!(F::QR{T,<:CLMatrix,<:CLVector}, B::CLMatrix{T}) where {T} = solve_in_place!(F, B)

function right_solution(B::AnyMatrix, F)
    flip = flagged(F)[1] == 'T' ? transpose : adjoint
    return copy(flip(solution(flip(F), flip(B isa Flipped{CLVector} ? B : dense(B)))))
end

Base.inv(A::CLMatrix) = inv(lu(A))
Base.inv(D::CLDiagonal) = (check_nonsingular(D.diag); Diagonal(inv.(D.diag)))
for Kind in (TRIANGULAR_KINDS..., MIRRORED_KINDS...)
    @eval Base.inv(A::$Kind) = rewrap(A, A \ identity_like(A))
end
