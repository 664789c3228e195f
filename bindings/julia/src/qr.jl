# QR without pivoting, in LinearAlgebra's own types, and least squares.

const CLQR = QR{<:Any,<:CLMatrix,<:CLVector}
const CLQ{T} = LinearAlgebra.QRPackedQ{T,<:CLMatrix,<:CLVector}
const AdjointCLQ{T} = LinearAlgebra.AdjointQ{T,<:CLQ{T}}

function LinearAlgebra.qr!(A::CLMatrix, ::NoPivot)
    tau = similar(A, minimum(size(A)))
    call(:geqrf, COLUMNS, size(A)..., output(:matrix, A), output(:dense, tau))
    return QR(A, tau)
end

LinearAlgebra.Factorization{T}(F::CLQR) where {T} = QR(dense(T, F.factors), dense(T, F.τ))
LinearAlgebra.Factorization{T}(F::QR{T,<:CLMatrix,<:CLVector}) where {T} = F

# Overwrites C with its product with Q, which stands on the given side.
function reflect!(side, Q::Union{CLQ,AdjointCLQ}, C::CLVecOrMat{T}) where {T}
    trans, (; factors, τ) = Q isa CLQ ? ('N', Q) : ('C', parent(Q))
    check_size("Q", size(Q, 1), size(C, side == 'L' ? 1 : 2))
    isempty(τ) || call(:unmqr, COLUMNS, flag(:side, side), flag(:trans, trans), matrix_size(C)..., length(τ),
        input(:matrix, dense(T, view(factors, :, 1:length(τ)))), input(:dense, dense(T, τ)), output(:matrix, C))
    return C
end

# Overwrites C with B and then zeros. As in Base, that lets Q multiply an operand that fits the thin Q.
function pad!(C::CLVecOrMat, B::OnDevice)
    size(C) == size(B) && return copyto!(C, B)
    source = may_overlap(C, storage(B)) ? CLArray(B) : B
    copyto!(view(fill!(C, 0), axes(B, 1), axes(B, 2)), source)
    return C
end

for Kind in (:CLQ, :AdjointCLQ)
    @eval begin
        LinearAlgebra.lmul!(Q::$Kind, B::CLVecOrMat) = reflect!('L', Q, B)
        LinearAlgebra.rmul!(A::CLVecOrMat, Q::$Kind) = reflect!('R', Q, A)
        function LinearAlgebra.mul!(C::CLVecOrMat{T}, Q::$Kind{T}, B::AnyVecOrMat) where {T}
            size(B, 1) == size(Q, 2) || check_size("B", size(B, 1), Q isa CLQ ? length(Q.τ) : size(Q, 2))
            check_size("C", matrix_size(C), (size(Q, 1), size(B, 2)))
            return lmul!(Q, pad!(C, B))
        end
        function LinearAlgebra.mul!(C::CLVecOrMat{T}, A::AnyVecOrMat, Q::$Kind{T}) where {T}
            size(A, 2) == size(Q, 1) || check_size("A", size(A, 2), Q isa CLQ ? size(Q, 1) : length(Q'.τ))
            check_size("C", matrix_size(C), (size(A, 1), size(Q, 2)))
            return rmul!(pad!(C, A), Q)
        end
        Base.:*(Q::$Kind, a::Number) = a * Q
        Base.:*(a::Number, Q::$Kind) = Q * (a * identity_like((Q isa CLQ ? Q : Q').factors, size(Q, 1)))
        Base.Matrix{T}(Q::$Kind) where {T} = Matrix{T}(CLArray(Q))
        Base.collect(Q::$Kind) = Array(Q * I)
    end
end

# As with Matrix(Q), this is the thin Q.
function CLArray(Q::CLQ)
    thin = Q.factors[:, 1:length(Q.τ)]
    call(:ungqr, COLUMNS, size(thin)..., length(Q.τ), output(:matrix, thin), input(:dense, Q.τ))
    return thin
end
CLArray(Q::AdjointCLQ) = Q * I

function square_triangle(F::CLQR)
    n = length(F.τ)
    return UpperTriangular(view(F.factors, 1:n, 1:n))
end

# B has as many rows as F. This finds the solution of least squares, or for F' that of least norm.
function solve!(F::CLQR, trans, B::CLVecOrMat)
    m, n = size(F)
    rows(range) = view(as_matrix(B), range, :)
    m >= n || throw(DimensionMismatch("the QR factorization of a wide matrix has no solver; use A \\ B"))
    if trans == 'N'
        lmul!(F.Q', B)
        ldiv!(square_triangle(F), rows(1:n))
    else
        ldiv!(square_triangle(F)', rows(1:n))
        fill!(rows(n+1:m), 0)
        lmul!(F.Q, B)
    end
    return B
end

# A lower bound on the condition number that is seldom far from it, by the power method on R and its inverse.
function condition_estimate(R::UpperTriangular)
    start = CLArray{eltype(R)}(cos.(1:size(R, 1)); storage(R).queue)
    return prod((trmv!, trsv!)) do apply!
        x = copy(start)
        foreach(trans -> apply!('U', trans, 'N', parent(R), LinearAlgebra.normalize!(x)), "CNCN")
        norm(x)
    end
end

# Base pivots, and treats as zero what lies beyond a condition number of 1/(n*eps). Without pivoting, such a
# matrix would get a very different answer, so it is refused.
function least_squares(A::AnyMatrix, B::OnDevice)
    is_tall = size(A, 1) > size(A, 2)
    F = qr!(CLArray{promote_type(eltype(A), eltype(B))}(is_tall ? A : A'))
    limit = inv(max(size(F, 2), 10) * eps(real(eltype(F))))
    isempty(A) || condition_estimate(square_triangle(F)) < limit || throw(ArgumentError(
        "the matrix is rank deficient to working precision, or not finite, and the device has no pivoted QR; " *
        "solve on the host with Array(A) \\ Array(B), or take its rank as full with qr(A) \\ B"))
    return (is_tall ? F : F') \ B
end
