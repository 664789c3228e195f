# Sums, norms and comparisons. Those that give a number wait for it.

function Base.sum(A::OnDevice; dims=:)
    T, X = eltype(A), dense(A)
    dims isa Colon && return T(reduction(:sum, sum_type(T), ascending(X)))
    all(>(0), dims) || throw(ArgumentError("dims must be positive, not $dims"))
    summed = filter(d -> d in dims, 1:ndims(X))
    return isempty(summed) ? copy(X) : foldl(sum_along, summed; init=X)
end

# Sums along one dimension, by products with a vector of ones.
function sum_along(A::CLArray, d::Int)
    before, n, after = prod(size(A)[1:d-1]), size(A, d), prod(size(A)[d+1:end])
    X, ones = without_gaps(A), fill!(similar(A, n), 1)
    sums = similar(A, Base.setindex(size(A), 1, d))
    if before == 1
        gemv!('T', 1, reshape(X, n, after), ones, 0, vec(sums))
    elseif after == 1
        gemv!('N', 1, reshape(X, before, n), ones, 0, vec(sums))
    else
        gemm_strided_batched!('N', 'N', 1, reshape(X, before, n, after), as_matrix(ones), 0,
            reshape(sums, before, 1, after))
    end
    return sums
end

Base.sum(f::Union{typeof(identity),typeof(abs2),typeof(real),typeof(imag)}, A::OnDevice; dims=:) = sum(f.(A); dims)
Base.sum(::typeof(abs), A::OnDevice) = norm(A, 1)

for Kind in (CLMatrix, TRIANGULAR_KINDS..., CLDiagonal)
    @eval LinearAlgebra.tr(A::$Kind) = (checksquare(A); sum(diag(A)))
end

function dot_product(X::OnDevice, Y::OnDevice)
    T = promote_type(eltype(X), eltype(Y))
    product = dotc(dense(T, X), dense(T, Y))
    return X isa Hermitian && Y isa Hermitian ? real(product) : product
end

for Kind in (CLArray, STRUCTURED_KINDS...)
    for Other in (CLArray, STRUCTURED_KINDS..., Union{Transposed,Conjugated})
        @eval LinearAlgebra.dot(X::$Kind, Y::$Other) = dot_product(X, Y)
    end
    @eval LinearAlgebra.dot(X::Union{Transposed,Conjugated}, Y::$Kind) = dot_product(X, Y)
end

# An element of the largest |re| + |im|, or a NaN if there is one.
function largest(X::CLArray{T}) where {T}
    x = elements(dense(sum_type(T), X))
    return isempty(x) ? zero(T) : T(fetched(x, iamax(x)))
end

function largest_modulus(X::CLArray{T}) where {T}
    rough = largest(X)
    (T <: Real || iszero(rough) || !isfinite(rough)) && return abs(rough)
    x = elements(X)
    squares = abs2.(x ./ max(abs(real(rough)), abs(imag(rough)))) # scaled, so that none overflows
    return abs(fetched(x, iamax(squares)))
end

function entrywise_norm(X::CLArray{T}, p::Real) where {T}
    p == 2 && return real(T)(nrm2(dense(sum_type(T), X)))
    p == Inf && return largest_modulus(X)
    p == 1 && T <: Real && return T(asum(X))
    throw(ArgumentError("BLAS has no $p-norm of $T; fetch the array with Array(A) first"))
end

LinearAlgebra.norm(X::CLArray, p::Real=2) = entrywise_norm(X, p)
LinearAlgebra.norm(X::Union{Transposed,Conjugated,CLDiagonal}, p::Real=2) = norm(parent(X), p)
LinearAlgebra.norm(X::Union{Triangular,Mirrored}, p::Real=2) = norm(dense(X), p)

Base.maximum(::typeof(abs), A::OnDevice) = norm(A, Inf)
Base.isreal(A::CLArray) = eltype(A) <: Real || iszero(imag(A))
Base.iszero(A::CLArray) = iszero(asum(A))
Base.isone(A::CLMatrix) = size(A, 1) == size(A, 2) && iszero(A - I)
Base.all(::typeof(isfinite), A::CLArray) = isfinite(largest(A))
Base.any(::typeof(isnan), A::CLArray) = isnan(largest(A))

# A difference cannot tell whether infinities are equal, so arrays that have them are compared on the host.
function are_equal(A::OnDevice, B::OnDevice)
    size(A) == size(B) || return false
    gap = storage(A).queue == storage(B).queue && eltype(A) == eltype(B) && ndims(A) > 0 ? asum(A .- B) : NaN
    return isnan(gap) ? fetched(A) == fetched(B) : iszero(gap)
end

Base.:(==)(A::OnDevice, B::OnDevice) = are_equal(A, B)
Base.:(==)(A::CLDiagonal, B::CLDiagonal) = A.diag == B.diag
Base.:(==)(A::OnDevice, B::Array) = fetched(A) == B
Base.:(==)(A::Array, B::OnDevice) = B == A

function Base.isapprox(A::OnDevice, B::OnDevice; kw...)
    X, Y = dense(A), dense(B)
    isfinite(norm(X - Y)) || return isapprox(fetched(X), fetched(Y); kw...)
    return @invoke isapprox(X::AbstractArray, Y::AbstractArray; kw...)
end
Base.isapprox(A::OnDevice, B::AbstractArray; kw...) = isapprox(fetched(A), B; kw...)
Base.isapprox(A::AbstractArray, B::OnDevice; kw...) = isapprox(A, fetched(B); kw...)

for Kind in (General, TRIANGULAR_KINDS...)
    @eval LinearAlgebra.issymmetric(A::$Kind) = A == transpose(A)
    @eval LinearAlgebra.ishermitian(A::$Kind) = A == A'
end
LinearAlgebra.istriu(A::CLMatrix, k::Integer=0) = iszero(LinearAlgebra.tril(A, k - 1))
LinearAlgebra.istril(A::CLMatrix, k::Integer=0) = iszero(LinearAlgebra.triu(A, k + 1))
LinearAlgebra.isdiag(A::CLMatrix) = LinearAlgebra.istriu(A) && LinearAlgebra.istril(A)
