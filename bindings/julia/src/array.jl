# A strided array in an OpenCL buffer.

const LETTERS = IdDict(Float16 => "H", Float32 => "S", Float64 => "D", ComplexF32 => "C", ComplexF64 => "Z")

check_element_type(T) = haskey(LETTERS, T) ||
    throw(ArgumentError("a CLArray holds Float16, Float32, Float64, ComplexF32 or ComplexF64, not $T"))

"""
    CLArray(A; queue = default_queue())
    CLArray{T}(A; queue = default_queue())
    CLArray{T}(undef, dims...; queue = default_queue())

An array of `Float16`, `Float32`, `Float64`, `ComplexF32` or `ComplexF64` on an OpenCL device. Work
on it is enqueued on its queue, and `Array(A)` waits for that work and fetches it. A `view` with
ranges and integers is a `CLArray` too. It has no scalar indexing, and only those broadcasts
that are arithmetic.
"""
struct CLArray{T,N} <: AbstractArray{T,N}
    buffer::Buffer
    queue::Queue
    offset::Int # of the first element
    dims::Dims{N}
    strides::Dims{N}

    function CLArray{T}(buffer::Buffer, queue::Queue, offset, dims::Dims{N}, strides) where {T,N}
        check_element_type(T)
        return new{T,N}(buffer, queue, offset, dims, strides)
    end
end

"A [`CLArray`](@ref) of one dimension."
const CLVector{T} = CLArray{T,1}

"A [`CLArray`](@ref) of two dimensions."
const CLMatrix{T} = CLArray{T,2}

const CLVecOrMat{T} = Union{CLVector{T},CLMatrix{T}}

dense_strides(dims::Dims{N}) where {N} = ntuple(d -> prod(i -> i < d ? dims[i] : 1, 1:N), Val(N))

function checked_length(dims)
    all(>=(0), dims) || throw(ArgumentError("invalid dimensions $dims"))
    return foldl(Base.checked_mul, dims; init=1)
end

function CLArray{T}(::UndefInitializer, dims::Dims; queue::Queue=default_queue()) where {T}
    check_element_type(T)
    buffer = allocate(queue, Base.checked_mul(checked_length(dims), sizeof(T)))
    return CLArray{T}(buffer, queue, 0, dims, dense_strides(dims))
end

CLArray{T}(::UndefInitializer, dims::Integer...; kw...) where {T} = CLArray{T}(undef, Dims(dims); kw...)
CLArray{T,N}(::UndefInitializer, dims::Vararg{Integer,N}; kw...) where {T,N} = CLArray{T}(undef, dims...; kw...)
CLArray{T,N}(::UndefInitializer, dims::Dims{N}; kw...) where {T,N} = CLArray{T}(undef, dims; kw...)

function CLArray{T}(A::AbstractArray; queue::Queue=A isa OnDevice ? storage(A).queue : default_queue()) where {T}
    return copyto!(CLArray{T}(undef, size(A); queue), A)
end

CLArray{T,N}(A::AbstractArray{<:Any,N}; kw...) where {T,N} = CLArray{T}(A; kw...)
(::Type{CLArray{<:Any,N}})(A::AbstractArray{<:Any,N}; kw...) where {N} = CLArray(A; kw...)
CLArray(A::AbstractArray; kw...) = CLArray{float(eltype(A))}(A; kw...)
Base.convert(::Type{C}, A::AbstractArray) where {C<:CLArray} = A isa C ? A : C(A)

"""
    queue(A::CLArray)

The queue on which work on `A` is done.
"""
queue(A::CLArray) = A.queue

"""
    unsafe_free!(A::CLArray)

Release the buffer without waiting for the collector. `A` and its views can no longer be used.
"""
unsafe_free!(A::CLArray) = release(A.buffer)

Base.size(A::CLArray) = A.dims
Base.strides(A::CLArray) = A.strides
Base.similar(A::CLArray, ::Type{T}, dims::Dims) where {T} = CLArray{T}(undef, dims; A.queue)
Base.copy(A::CLArray) = copyto!(similar(A), A)
Base.deepcopy_internal(A::CLArray, seen::IdDict) = get!(() -> copy(A), seen, A)

restrided(A::CLArray{T}, dims, strides, offset=A.offset) where {T} =
    CLArray{T}(A.buffer, A.queue, offset, dims, strides)

# The elements of the buffer from the lowest used to the highest.
span(A::CLArray) = span(A.offset, A.dims, A.strides)
function span(offset, dims, strides)
    reaches = map((n, stride) -> Base.checked_mul(n - 1, stride), dims, strides)
    reach(toward) = foldl((sum, r) -> Base.checked_add(sum, toward(r, 0)), reaches; init=offset)
    return reach(min):reach(max)
end

function may_overlap(A::CLArray, B::CLArray)
    bytes(X) = X.buffer.origin .+ (first(span(X))*sizeof(eltype(X)):(last(span(X))+1)*sizeof(eltype(X))-1)
    return A.buffer.root == B.buffer.root && !isempty(A) && !isempty(B) && !isdisjoint(bytes(A), bytes(B))
end

# Whether two arrays are the very same elements, in the same order.
coincide(A::CLArray, B::CLArray) =
    A.buffer === B.buffer && typeof(A) == typeof(B) && (A.offset, A.dims, A.strides) == (B.offset, B.dims, B.strides)

is_dense(A::CLArray) = all(map((n, s, d) -> n == 1 || s == d, A.dims, A.strides, dense_strides(A.dims)))

function Base.reshape(A::CLArray, dims::Dims)
    checked_length(dims) == length(A) ||
        throw(DimensionMismatch("cannot reshape an array of size $(size(A)) to $dims"))
    (is_dense(A) || isempty(A)) && return restrided(A, dims, dense_strides(dims))
    filter(>(1), dims) == filter(>(1), size(A)) || throw(ArgumentError("cannot reshape a view with gaps; copy it first"))
    steps = [stride for (n, stride) in zip(A.dims, A.strides) if n > 1]
    return restrided(A, dims, map(n -> n > 1 ? popfirst!(steps) : 1, dims))
end
Base.reshape(A::CLVector, dims::Dims{1}) = dims == size(A) ? A : @invoke reshape(A::CLArray, dims::Dims)

without_gaps(A::CLArray) = is_dense(A) ? A : copy(A)

# The elements as a vector, which is a copy if they have no common stride.
elements(A::CLArray) = A isa CLVector ? A : vec(without_gaps(A))

# Views that Base's indices cannot express.

as_row(x::CLVector) = restrided(x, (1, length(x)), (1, x.strides[1]))
as_matrix(x::CLVector) = restrided(x, (length(x), 1), (x.strides[1], length(x)))
as_matrix(A::CLMatrix) = A

function diagonal(A::CLMatrix, k::Integer=0)
    corner = view(A, min(max(-k, 0), size(A, 1))+1:size(A, 1), min(max(k, 0), size(A, 2))+1:size(A, 2))
    return restrided(corner, (minimum(size(corner)),), (sum(A.strides),))
end

real_parts(A::CLArray{Complex{T}}) where {T} = CLArray{T}(A.buffer, A.queue, 2A.offset, A.dims, 2 .* A.strides)
imaginary_parts(A::CLArray{Complex{T}}) where {T} = CLArray{T}(A.buffer, A.queue, 2A.offset + 1, A.dims, 2 .* A.strides)
