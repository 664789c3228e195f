# Copying arrays to and from a device.

fetched(A::AbstractArray) = A
fetched(A::Wrapped) = rewrap(A, fetched(parent(A)))
fetched(A::CLArray{T}) where {T} = download!(Array{T}(undef, size(A)), A)

# The one element that an index names.
fetched(A::CLArray, I::Integer...) = fetched(view(A, I...))[]

Base.Array{T,N}(A::CLArray) where {T,N} = convert(Array{T,N}, fetched(A))
for Kind in WRAPPED_KINDS
    @eval Base.Matrix{T}(A::$Kind) where {T} = Matrix{T}(fetched(A))
end
Base.collect(A::OnDevice) = Array(A)

Base.copyto!(host::SubArray{<:Any,<:Any,<:Array}, A::CLArray) = copyto!(host, fetched(A))

function Base.copyto!(host::Array, A::OnDevice)
    A isa CLArray{eltype(host)} && length(A) == length(host) && return download!(host, A)
    return copyto!(host, fetched(A))
end

Base.print_array(io::IO, A::OnDevice) = Base.print_array(io, fetched(A))
for Kind in (CLArray, Adjoint{<:Complex,<:CLVector}, TransposedMatrix, STRUCTURED_KINDS..., Conjugated)
    @eval Base.show(io::IO, A::$Kind) = show(io, fetched(A))
end

# A matrix on the same elements that the library can transfer, or nothing.
function as_block(A::CLArray)
    is_dense(A) && return as_matrix(vec(A))
    return A isa CLMatrix && fits(:matrix, A) ? A : nothing
end

function download!(host::Array{T}, A::CLArray{T}) where {T}
    isempty(A) && return host
    block = as_block(A)
    isnothing(block) && return download!(host, copy(A))
    enqueue(A.queue) do
        Raw.clblasReadMatrix(COLUMNS, size(block)..., sizeof(T), arguments(:matrix, block)...,
            host, 0, size(block, 1), A.queue, 0, C_NULL)
    end
    return host
end

function upload!(A::CLArray{T}, B::AbstractArray) where {T}
    check_same_length(A, B)
    isempty(A) && return A
    block = as_block(A)
    isnothing(block) && return copyto!(A, upload!(similar(A), B))
    host = convert(Array{T}, fetched(B))
    enqueue(A.queue) do
        Raw.clblasWriteMatrix(COLUMNS, size(block)..., sizeof(T), host, 0, size(block, 1),
            arguments(:matrix, block)..., A.queue, 0, C_NULL)
    end
    return A
end
