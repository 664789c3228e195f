# Copying arrays to, from and within a device.

fetched(A::AbstractArray) = A
fetched(A::Adjoint{<:Any,<:CLArray}) = adjoint(fetched(parent(A)))
fetched(A::Transpose{<:Any,<:CLArray}) = transpose(fetched(parent(A)))

function fetched(A::CLArray{T}) where {T}
    isempty(A) && return Array{T}(undef, size(A))
    is_dense(A) || return fetched(copy(A))
    host = Array{T}(undef, size(A))
    synchronize(A.queue) # which, unlike the read, lets other threads collect meanwhile
    enqueue(A.queue) do
        Raw.clblasReadVector(length(A), sizeof(T), A.buffer, A.offset, host, 0, A.queue, 0, C_NULL)
    end
    return host
end

Base.Array{T,N}(A::OnDevice) where {T,N} = convert(Array{T,N}, fetched(A))
Base.collect(A::OnDevice) = Array(A)
Base.copyto!(host::Array, A::CLArray) = copyto!(host, fetched(A))
Base.:(==)(A::CLArray, B::CLArray) = fetched(A) == fetched(B)
Base.print_array(io::IO, A::OnDevice) = Base.print_array(io, fetched(A))
Base.show(io::IO, A::CLArray) = show(io, fetched(A))
Base.show(io::IO, A::TransposedMatrix) = show(io, fetched(A))

check_same_length(A, B) = length(A) == length(B) ||
    throw(DimensionMismatch("cannot copy $(length(B)) elements to an array of $(length(A))"))

Base.copyto!(A::CLArray, B::AbstractArray) = upload!(A, B)

function upload!(A::CLArray{T}, B) where {T}
    check_same_length(A, B)
    isempty(A) && return A
    is_dense(A) || return copyto!(A, upload!(similar(A), B))
    host = convert(Array{T}, fetched(B))
    synchronize(A.queue)
    enqueue(A.queue) do
        Raw.clblasWriteVector(length(A), sizeof(T), host, 0, A.buffer, A.offset, A.queue, 0, C_NULL)
    end
    return A
end

function Base.copyto!(A::CLArray, B::CLArray)
    eltype(A) == eltype(B) && A.queue == B.queue || return upload!(A, B)
    check_same_length(A, B)
    isempty(A) && return A
    check_writable(A)
    source = may_overlap(A, B) ? copy(B) : B
    copy_lines(A, size(source) == size(A) ? source : reshape(is_dense(source) ? source : copy(source), size(A)))
    return A
end

function Base.fill!(A::CLArray{T}, value) where {T}
    isempty(A) && return A
    is_dense(A) || return copyto!(A, fill!(similar(A), value))
    pattern = Ref{T}(value)
    enqueue(A.queue) do
        Raw.clblasFillVectorAsync(length(A), sizeof(T), A.buffer, A.offset, pattern, A.queue, 0, C_NULL, C_NULL)
    end
    return A
end

# Any view passes. Only strides that were given to wrap can fail.
function check_writable(A::CLArray)
    isempty(A) && return
    extent = 1
    for (stride, n) in sort!([(abs(s), n) for (s, n) in zip(A.strides, A.dims) if n > 1])
        stride >= extent || throw(ArgumentError("cannot write to an array whose elements overlap one another"))
        extent += (n - 1) * stride
    end
end

# Copies by BLAS calls: one for each matrix, if they are matrices to BLAS, or else for each line.
function copy_lines(@nospecialize(A::CLArray), @nospecialize(B::CLArray))
    if is_dense(A) && is_dense(B)
        call(:copy, length(A), input(:vector, vec(B)), output(:vector, vec(A)))
    elseif ndims(A) == 2 && fits(:matrix, A) && fits(:matrix, B)
        enqueue(A.queue) do
            Raw.clblasCopyMatrixAsync(Raw.clblasColumnMajor, size(A)..., sizeof(eltype(A)),
                arguments(:matrix, B)..., arguments(:matrix, A)..., A.queue, 0, C_NULL, C_NULL)
        end
    elseif ndims(A) == 1 && fits(:vector, A) && fits(:vector, B)
        call(:copy, length(A), input(:vector, B), output(:vector, A))
    else
        d = argmin(size(A))
        foreach(i -> copy_lines(selectdim(A, d, i), selectdim(B, d, i)), axes(A, d))
    end
    return nothing
end
