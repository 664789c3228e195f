# A strided array in an OpenCL buffer.

const LETTERS = IdDict(Float16 => "H", Float32 => "S", Float64 => "D", ComplexF32 => "C", ComplexF64 => "Z")

"""
    CLArray(A; queue = default_queue())
    CLArray{T}(A; queue = default_queue())
    CLArray{T}(undef, dims...; queue = default_queue())

An array of `Float16`, `Float32`, `Float64`, `ComplexF32` or `ComplexF64` on an OpenCL device. Work
on it is enqueued on its queue, and `Array(A)` waits for that work and fetches it. A `view` with
ranges and integers is a `CLArray` too. It has no scalar indexing and no broadcasting.
"""
struct CLArray{T,N} <: AbstractArray{T,N}
    buffer::Buffer
    queue::Queue
    offset::Int # of the first element
    dims::Dims{N}
    strides::Dims{N}

    function CLArray{T}(buffer::Buffer, queue::Queue, offset, dims::Dims{N}, strides) where {T,N}
        haskey(LETTERS, T) || throw(ArgumentError(
            "a CLArray holds Float16, Float32, Float64, ComplexF32 or ComplexF64, not $T"))
        return new{T,N}(buffer, queue, offset, dims, strides)
    end
end

"A [`CLArray`](@ref) of one dimension."
const CLVector{T} = CLArray{T,1}

"A [`CLArray`](@ref) of two dimensions."
const CLMatrix{T} = CLArray{T,2}

const CLVecOrMat{T} = Union{CLVector{T},CLMatrix{T}}
const TransposedMatrix = Union{Adjoint{<:Any,<:CLMatrix},Transpose{<:Any,<:CLMatrix}}
const Transposed = Union{TransposedMatrix,Adjoint{<:Any,<:CLVector},Transpose{<:Any,<:CLVector}}
const OnDevice = Union{CLArray,Transposed}

dense_strides(dims::Dims{N}) where {N} = ntuple(d -> prod(i -> i < d ? dims[i] : 1, 1:N), Val(N))

function checked_length(dims)
    all(>=(0), dims) || throw(ArgumentError("invalid dimensions $dims"))
    return foldl(Base.checked_mul, dims; init=1)
end

function CLArray{T}(::UndefInitializer, dims::Dims; queue::Queue=default_queue()) where {T}
    buffer = allocate(queue, Base.checked_mul(checked_length(dims), sizeof(T)))
    return CLArray{T}(buffer, queue, 0, dims, dense_strides(dims))
end

CLArray{T}(::UndefInitializer, dims::Integer...; kw...) where {T} = CLArray{T}(undef, Dims(dims); kw...)
CLArray{T,N}(::UndefInitializer, dims::Vararg{Integer,N}; kw...) where {T,N} = CLArray{T}(undef, dims...; kw...)
CLArray{T,N}(::UndefInitializer, dims::Dims{N}; kw...) where {T,N} = CLArray{T}(undef, dims; kw...)

function CLArray{T}(A::AbstractArray; queue::Queue=A isa OnDevice ? parent(A).queue : default_queue()) where {T}
    return copyto!(CLArray{T}(undef, size(A); queue), A)
end

CLArray{T,N}(A::AbstractArray{<:Any,N}; kw...) where {T,N} = CLArray{T}(A; kw...)
(::Type{CLArray{<:Any,N}})(A::AbstractArray{<:Any,N}; kw...) where {N} = CLArray(A; kw...)
CLArray(A::AbstractArray; kw...) = CLArray{float(eltype(A))}(A; kw...)
Base.convert(::Type{C}, A::AbstractArray) where {C<:CLArray} = A isa C ? A : C(A)

"""
    wrap(T, mem::Ptr, queue, dims; offset = 0, strides)

A `CLArray` on another package's `cl_mem`, of which it keeps a reference. `queue` is a [`Queue`](@ref)
or a `cl_command_queue`. The offset and strides count elements, and are column-major by default.
"""
function wrap(::Type{T}, mem::Ptr, queue::Union{Queue,Ptr}, dims::Dims{N};
    offset::Integer=0, strides::Dims{N}=dense_strides(dims)) where {T,N}
    q = queue isa Queue ? queue : Queue(queue)
    buffer_info(Handle, Handle(mem), CL_MEM_CONTEXT) == q.context ||
        throw(ArgumentError("the buffer and the queue belong to different contexts"))
    A = CLArray{T}(retain(Handle(mem)), q, offset, dims, strides)
    held = buffer_info(Csize_t, Handle(mem), CL_MEM_SIZE) ÷ sizeof(T)
    checked_length(dims) == 0 || issubset(span(A), 0:Int(held)-1) ||
        throw(ArgumentError("the array needs elements $(span(A)) of a buffer that holds $held"))
    return A
end

"""
    handle(A::CLArray)
    handle(queue::Queue)

The `cl_mem` or `cl_command_queue`, which is valid while its owner lives (see `GC.@preserve`).
"""
handle(A::CLArray) = Base.unsafe_convert(Handle, A.buffer)
handle(q::Queue) = q.handle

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
Base.copy(A::TransposedMatrix) = CLArray(A)
Base.deepcopy_internal(A::CLArray, seen::IdDict) = get!(() -> copy(A), seen, A)

restrided(A::CLArray{T}, dims, strides, offset=A.offset) where {T} =
    CLArray{T}(A.buffer, A.queue, offset, dims, strides)

# The elements of the buffer from the lowest used to the highest.
function span(A::CLArray)
    reaches = map((n, stride) -> Base.checked_mul(n - 1, stride), A.dims, A.strides)
    reach(toward) = foldl((sum, r) -> Base.checked_add(sum, toward(r, 0)), reaches; init=A.offset)
    return reach(min):reach(max)
end

function may_overlap(A::CLArray, B::CLArray)
    bytes(X) = X.buffer.origin .+ (first(span(X))*sizeof(eltype(X)):(last(span(X))+1)*sizeof(eltype(X))-1)
    return A.buffer.root == B.buffer.root && !isempty(A) && !isempty(B) && !isdisjoint(bytes(A), bytes(B))
end

is_dense(A::CLArray) = all(map((n, s, d) -> n == 1 || s == d, A.dims, A.strides, dense_strides(A.dims)))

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

function Base.reshape(A::CLArray, dims::Dims)
    checked_length(dims) == length(A) ||
        throw(DimensionMismatch("cannot reshape an array of size $(size(A)) to $dims"))
    is_dense(A) || isempty(A) || throw(ArgumentError("cannot reshape a view with gaps; copy it first"))
    return restrided(A, dims, dense_strides(dims))
end
Base.reshape(A::CLVector, dims::Dims{1}) = dims == size(A) ? A : @invoke reshape(A::CLArray, dims::Dims)

# The elements as a vector, which is a copy if they have no common stride.
elements(A::CLArray) = A isa CLVector ? A : vec(is_dense(A) ? A : copy(A))

# Base's loops would otherwise work, at the cost of a transfer for each element.
no_scalar_indexing() = throw(ArgumentError(
    "a CLArray has no scalar indexing, which this operation needs; fetch it with Array(A) first"))

function Base.getindex(A::CLArray, I::Index...)
    I isa Tuple{Vararg{Integer}} && no_scalar_indexing()
    return copy(view(length(I) == 1 ? elements(A) : A, I...))
end

function Base.setindex!(A::CLArray, values, I::Index...)
    I isa Tuple{Vararg{Integer}} && no_scalar_indexing()
    copyto!(view(A, I...), values)
    return A
end
