# Triangles, diagonals and transposes.

# Clears all below diagonal k.
function LinearAlgebra.triu!(A::CLMatrix, k::Integer)
    m, n = size(A)
    left = clamp(k - 1, 0, n)
    fill!(view(A, :, 1:left), 0)
    clear_triangle!('L', view(A, clamp(2 - k, 1, m + 1):m, left+1:n))
    return A
end

# Clears all above diagonal k.
function LinearAlgebra.tril!(A::CLMatrix, k::Integer)
    m, n = size(A)
    top = clamp(-k - 1, 0, m)
    fill!(view(A, 1:top, :), 0)
    clear_triangle!('U', view(A, top+1:m, clamp(k + 2, 1, n + 1):n))
    return A
end

# Clears the diagonal and one side of it. A rank-k update with alpha = beta = 0 does that for a square.
function clear_triangle!(uplo, A::CLMatrix)
    (m, n), order = size(A), minimum(size(A))
    fill!(uplo == 'L' ? view(A, order+1:m, :) : view(A, :, order+1:n), 0)
    in_single_precision!(view(A, 1:order, 1:order)) do square
        syrk!(uplo, 'N', 0, similar(square, order, 1), 0, square)
    end
    return A
end

keep_triangle!(uplo, A::CLMatrix) = uplo == 'U' ? triu!(A) : tril!(A)

for f in (:triu, :tril)
    @eval LinearAlgebra.$f(A::General, k::Integer=0) = $(Symbol(f, :!))(CLArray(A), k)
end

function LinearAlgebra.copytrito!(B::CLMatrix, A::General, uplo::AbstractChar)
    flag(:uplo, uplo)
    check_size("B", size(B), size(A))
    triangle = keep_triangle!(uplo, CLArray{eltype(B)}(A))
    return add!(B, 1, triangle, 1, clear_triangle!(uplo, B))
end

# Overwrites the other triangle with the adjoint or the transpose of the triangle `uplo`.
function mirror!(flip, uplo, A::CLMatrix)
    image = CLArray(flip(keep_triangle!(uplo, A)))
    fill!(diagonal(image), 0)
    flip == adjoint && eltype(A) <: Complex && fill!(imaginary_parts(diagonal(A)), 0)
    return add!(A, 1, image, 1, A)
end

write_out!(A::CLMatrix, B::Mirrored) = mirror!(flip_of(B), B.uplo, copyto!(A, parent(B)))

function write_out!(A::CLMatrix, B::Triangular)
    keep_triangle!(uplo_of(B), copyto!(A, parent(B)))
    is_unit(B) && fill!(diagonal(A), 1)
end

function write_out!(A::CLMatrix, B::CLDiagonal)
    values = may_overlap(A, B.diag) ? copy(B.diag) : B.diag
    copyto!(diagonal(fill!(A, 0)), values)
end

function Base.copyto!(A::CLMatrix, J::UniformScaling)
    fill!(diagonal(fill!(A, 0)), J.λ)
    return A
end

identity_like(A, n=checksquare(A)) = copyto!(similar(storage(A), n, n), I)
Base.one(A::General) = identity_like(A)
for Kind in (MIRRORED_KINDS..., CLDiagonal)
    @eval Base.one(A::$Kind) = zero(A) + I
    @eval Base.zero(A::$Kind) = rewrap(A, zero(parent(A)))
end

function CLArray{T}(J::UniformScaling, dims::Dims{2}; kw...) where {T}
    return copyto!(CLArray{T}(undef, dims; kw...), J)
end
CLArray{T}(J::UniformScaling, m::Integer, n::Integer; kw...) where {T} = CLArray{T}(J, Dims((m, n)); kw...)

LinearAlgebra.diagview(A::CLMatrix, k::Integer=0) = diagonal(A, k)
LinearAlgebra.diag(A::CLMatrix, k::Integer=0) = copy(diagonal(A, k))
LinearAlgebra.diag(A::TransposedMatrix, k::Integer=0) = flip_of(A).(diagonal(parent(A), -k))
LinearAlgebra.diag(A::CLDiagonal, k::Integer=0) = k == 0 ? copy(A.diag) : zero(view(A.diag, abs(k)+1:size(A, 1)))
for Kind in (TRIANGULAR_KINDS..., MIRRORED_KINDS..., Conjugated)
    @eval LinearAlgebra.diag(A::$Kind, k::Integer=0) = diag(dense(A), k)
end
LinearAlgebra.diagm(x::CLVector) = CLArray(Diagonal(x))
Base.adjoint(D::Diagonal{<:Complex,<:CLVector}) = Diagonal(conj(D.diag))

for (Flip, in_place) in (Adjoint => :adjoint!, Transpose => :transpose!)
    @eval begin
        Base.copy(A::$Flip{<:Any,<:Union{General,Mirrored}}) = CLArray(A)
        Base.copy(x::$Flip{<:Any,<:CLVector}) = $Flip(copy(parent(x)))
        function LinearAlgebra.$in_place(B::CLMatrix, A::AnyVecOrMat)
            check_size("B", size(B), size($Flip(A)))
            return copyto!(B, $Flip(A))
        end
        Base.fill!(A::$Flip{<:Any,<:CLVecOrMat}, value) = (fill!(parent(A), flip_of(A)(value)); A)
        function Base.copyto!(A::$Flip{<:Any,<:CLVecOrMat}, B::Union{CLArray,Array})
            copyto!(parent(A), $Flip(reshape(B isa CLArray ? without_gaps(B) : B, size(A))))
            return A
        end
    end
end

LinearAlgebra.hermitianpart(A::CLMatrix, uplo::Symbol=:U) = (checksquare(A); Hermitian(A ./ 2 .+ A' ./ 2, uplo))

function Base.permutedims(A::CLArray, order)
    length(order) == ndims(A) && isperm(order) ||
        throw(ArgumentError("$order is not a permutation of $(ndims(A)) dimensions"))
    Tuple(order) == (2, 1) && return CLArray(transpose(A))
    return copy(restrided(A, map(d -> A.dims[d], Tuple(order)), map(d -> A.strides[d], Tuple(order))))
end

# Base concatenates by assigning to ranges, except that it fills [A B; C D] element by element.
function block_matrix(::Type{T}, rows, blocks) where {T}
    sum(rows) == length(blocks) || throw(ArgumentError("rows of $rows blocks cannot hold $(length(blocks))"))
    queue = storage(blocks[1]).queue
    moved = [B isa OnDevice ? dense(T, B) : CLArray{T}(B isa Number ? [B] : B; queue) for B in blocks]
    return vcat((hcat(moved[last-count+1:last]...) for (count, last) in zip(rows, cumsum(rows)))...)
end

for Block in (AbstractVecOrMat, Any)
    @eval Base.typed_hvcat(::Type{T}, rows::Tuple{Vararg{Int}}, A::AnyVecOrMat, rest::$Block...) where {T} =
        block_matrix(T, rows, (A, rest...))
end
