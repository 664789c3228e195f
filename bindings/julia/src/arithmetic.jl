# The sums and multiples that Base does not write as plain broadcasts.

for Row in ROW_KINDS
    @eval begin
        Base.:+(x::$Row, y::$Row) = rewrap(x, parent(x) + parent(y))
        Base.:-(x::$Row, y::$Row) = rewrap(x, parent(x) - parent(y))
        Base.:*(x::$Row, a::Number) = rewrap(x, parent(x) * flip_of(x)(a))
        Base.:/(x::$Row, a::Number) = rewrap(x, parent(x) / flip_of(x)(a))
        Base.:*(a::Number, x::$Row) = x * a
        Base.:\(a::Number, x::$Row) = x / a
    end
end

# A with its diagonal written out, if it is a unit triangle.
explicit(A::AnyMatrix) = A
explicit(A::UnitUpperTriangular{<:Any,<:General}) = UpperTriangular(dense(A))
explicit(A::UnitLowerTriangular{<:Any,<:General}) = LowerTriangular(dense(A))

for Wrapper in (UnitUpperTriangular, UnitLowerTriangular)
    Kind = Wrapper{<:Any,<:General}
    @eval begin
        Base.:-(A::$Kind) = -explicit(A)
        Base.:*(A::$Kind, a::Number) = explicit(A) * a
        Base.:/(A::$Kind, a::Number) = explicit(A) / a
        Base.:*(a::Number, A::$Kind) = A * a
        Base.:\(a::Number, A::$Kind) = A / a
        Base.:*(A::$Kind, D::CLDiagonal) = explicit(A) * D
        Base.:*(D::CLDiagonal, A::$Kind) = D * explicit(A)
    end
end

# A + λI, in A's wrapper if that can hold it.
function shifted(A::AnyMatrix, λ::Number)
    checksquare(A)
    if A isa Union{Triangular,Symmetric} || A isa Hermitian && λ isa Real
        B = explicit(A)
        return rewrap(B, shifted(parent(B), λ))
    end
    B = CLArray{promote_type(eltype(A), typeof(λ))}(A)
    diagonal(B) .+= λ
    return B
end

for Kind in (General, Conjugated, TRIANGULAR_KINDS..., MIRRORED_KINDS...),
    Scaling in (UniformScaling, UniformScaling{<:Complex})

    @eval Base.:+(A::$Kind, J::$Scaling) = shifted(A, J.λ)
    @eval Base.:-(J::$Scaling, A::$Kind) = shifted(-A, J.λ)
end

LinearAlgebra.rmul!(X::CLArray, a::Number) = scal!(a, X)
LinearAlgebra.lmul!(a::Number, X::CLArray) = scal!(a, X)
LinearAlgebra.rmul!(X::Transposed, a::Number) = (scal!(flip_of(X)(a), parent(X)); X)
LinearAlgebra.lmul!(a::Number, X::Transposed) = rmul!(X, a)
LinearAlgebra.rdiv!(X::CLArray, a::Number) = X ./= a
LinearAlgebra.ldiv!(a::Number, X::CLArray) = X ./= a
LinearAlgebra.axpy!(a::Number, X::OnDevice, Y::CLArray{T}) where {T} = axpy!(a, dense(T, X), Y)
LinearAlgebra.axpby!(a::Number, X::OnDevice, b::Number, Y::CLArray{T}) where {T} = axpby!(a, dense(T, X), b, Y)

LinearAlgebra.normalize!(X::CLArray, p::Real=2) = X ./= norm(X, p)
LinearAlgebra.normalize(X::OnDevice, p::Real=2) = X / norm(X, p)
