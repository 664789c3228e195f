# The functions of Base and LinearAlgebra that one BLAS call serves. `*` comes from mul!.

const MaybeTransposed = Union{CLVecOrMat,Transposed}

unwrapped(A::CLArray) = 'N', A
unwrapped(A::Transpose) = 'T', parent(A)
unwrapped(A::Adjoint) = 'C', parent(A)

# The flag and the array, in the element type of the result.
function factor(::Type{T}, A) where {T}
    trans, X = unwrapped(A)
    return trans, eltype(X) == T ? X : CLArray{T}(X)
end

function LinearAlgebra.mul!(y::CLVector{T}, A::MaybeTransposed, x::CLVector, alpha::Number, beta::Number) where {T}
    tA, X = factor(T, A)
    return gemv!(tA, alpha, X, factor(T, x)[2], beta, y)
end

function LinearAlgebra.mul!(C::CLMatrix{T}, A::MaybeTransposed, B::MaybeTransposed,
    alpha::Number, beta::Number) where {T}
    (tA, X), (tB, Y) = factor(T, A), factor(T, B)
    return gemm!(tA, tB, alpha, X, Y, beta, C)
end

Base.:*(x::Adjoint{<:Number,<:CLVector}, y::CLVector{<:Number}) = dotc(parent(x), y)
Base.:*(x::Transpose{<:Number,<:CLVector}, y::CLVector{<:Number}) = dotu(parent(x), y)
Base.:*(x::Transpose{T,<:CLVector}, y::CLVector{T}) where {T<:Real} = dotu(parent(x), y)
for Row in (Adjoint, Transpose)
    @eval Base.:*(x::CLVector, y::$Row{<:Any,<:CLVector}) =
        mul!(similar(x, promote_type(eltype(x), eltype(y)), length(x), length(y)), x, y)
end
Base.:*(a::Number, X::CLArray{T}) where {T} = scal!(a, CLArray{promote_type(T, typeof(a))}(X))
Base.:*(X::CLArray, a::Number) = a * X
Base.:-(X::CLArray) = -1 * X

for (f, sign) in (:+ => 1, :- => -1)
    @eval function Base.$f(X::CLArray, Y::CLArray)
        check_size("Y", size(Y), size(X))
        return axpy!($sign, Y, copy(X))
    end
end

LinearAlgebra.dot(X::CLArray, Y::CLArray) = dotc(X, Y)
LinearAlgebra.norm(X::CLArray) = nrm2(X)
LinearAlgebra.norm(X::CLArray{Float16}) = Float16(nrm2(CLArray{Float32}(X)))
LinearAlgebra.axpy!(a::Number, X::CLArray, Y::CLArray) = axpy!(a, X, Y)
LinearAlgebra.rmul!(X::CLArray, a::Number) = scal!(a, X)
LinearAlgebra.lmul!(a::Number, X::CLArray) = scal!(a, X)
