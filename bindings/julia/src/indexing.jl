# Views and indexing.

const Index = Union{Integer,OrdinalRange{<:Integer},Colon}

function Base.view(A::CLArray{T,N}, I::Vararg{Index,M}) where {T,N,M}
    M == 1 != N && return view(vec(A), I...)
    if M != N # dimensions of 1 may be added or left out
        all(d -> size(A, d) == 1, M+1:N) || throw(BoundsError(A, I))
        return view(restrided(A, ntuple(d -> size(A, d), M), ntuple(d -> get(A.strides, d, 0), M)), I...)
    end
    J = to_indices(A, I)
    checkbounds(A, J...)
    offset = A.offset + sum(map((j, stride) -> (first(j) - 1) * stride, J, A.strides); init=0)
    dims, strides = kept_axes(J, A.strides)
    return restrided(A, dims, strides, offset)
end

kept_axes(::Tuple{}, ::Tuple{}) = (), ()
function kept_axes(J::Tuple, strides::Tuple)
    dims, steps = kept_axes(Base.tail(J), Base.tail(strides))
    J[1] isa Integer && return dims, steps
    return (Int(length(J[1])), dims...), (Int(step(J[1])) * strides[1], steps...)
end

# Base's loops would otherwise work, at the cost of a transfer for each element.
no_scalar_indexing() = throw(ArgumentError("a CLArray has no scalar indexing, which this operation needs; " *
    "fetch it with Array(A) first, or if another operand is on the host, move that with CLArray(a)"))

function Base.getindex(A::CLArray, I::Index...)
    I isa Tuple{Vararg{Integer}} && no_scalar_indexing()
    return copy(view(length(I) == 1 ? elements(A) : A, I...))
end

# A list of indices, such as a permutation, takes a copy for each of its entries.
function Base.getindex(A::CLArray, I::Union{Index,Vector{<:Integer},BitVector}...)
    source = length(I) == 1 ? elements(A) : A
    checkbounds(source, I...)
    J = to_indices(source, I)
    d = findfirst(j -> !(j isa Index || j isa Base.Slice), J)
    rest = source[Base.setindex(I, :, d)...]
    d_in_rest = count(j -> !(j isa Integer), J[1:d])
    result = similar(A, Base.setindex(size(rest), length(J[d]), d_in_rest))
    for (to, from) in enumerate(J[d])
        copyto!(selectdim(result, d_in_rest, to), selectdim(rest, d_in_rest, from))
    end
    return result
end

function Base.setindex!(A::CLArray, values, I::Index...)
    I isa Tuple{Vararg{Integer}} && no_scalar_indexing()
    values isa AbstractArray || throw(ArgumentError("to set many elements to one value, use A[...] .= value"))
    if length(I) == 1 && ndims(A) > 1 && !is_dense(A) # Linear indices need a copy without gaps.
        return copyto!(A, setindex!(elements(A), values, I...))
    end
    target = view(A, I...)
    Base.setindex_shape_check(values, map(length, to_indices(A, I))...)
    copyto!(target, values)
    return A
end

const Span = Union{OrdinalRange{<:Integer},Colon}
const Unconjugated = Union{Adjoint{<:Real,<:CLMatrix},Transpose{<:Any,<:CLMatrix}}

Base.view(A::TransposedMatrix, i::Span, j::Span) = flip_of(A)(view(parent(A), j, i))
Base.view(A::Unconjugated, i::Span, j::Integer) = view(parent(A), j, i)
Base.view(A::Unconjugated, i::Integer, j::Span) = view(parent(A), j, i)

Base.getindex(A::Wrapped, i::Span) = dense(A)[i]
for Indices in ((Span, Span), (Span, Integer), (Integer, Span))
    @eval begin
        Base.getindex(A::Structured, i::$(Indices[1]), j::$(Indices[2])) = dense(A)[i, j]
        function Base.getindex(A::TransposedMatrix, i::$(Indices[1]), j::$(Indices[2]))
            part = view(parent(A), j, i)
            return part isa CLMatrix ? CLArray(flip_of(A)(part)) : flip_of(A).(part)
        end
    end
end
