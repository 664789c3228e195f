# Copying, converting and filling arrays on a device.

check_same_length(A, B) = length(A) == length(B) ||
    throw(DimensionMismatch("cannot copy $(length(B)) elements to an array of $(length(A))"))

function Base.copyto!(A::CLArray, B::AbstractArray)
    B isa OnDevice && can_copy_on_device(A, storage(B)) || return upload!(A, B)
    check_same_length(A, B)
    isempty(A) && return A
    check_writable(A)
    if size(A) != size(B)
        copyto!(A, reshape(without_gaps(dense(B)), size(A)))
    elseif eltype(A) != eltype(B)
        convert_into!(A, dense(B))
    else
        write_out!(A, B)
    end
    return A
end

function Base.copyto!(A::CLArray, to::Integer, B::Union{CLArray,Array}, from::Integer, n::Integer)
    n >= 0 || throw(ArgumentError("cannot copy $n elements"))
    return setindex!(A, view(B isa CLArray ? elements(B) : B, from:from+n-1), to:to+n-1)
end

function can_copy_on_device(A::CLArray, B::CLArray)
    needs_doubles = eltype(A) != eltype(B) && Float64 in (real(eltype(A)), real(eltype(B)))
    return A.queue == B.queue && (!needs_doubles || has_doubles(A.queue))
end

# Copies B to an A of its size and type. The methods for structured matrices are in structure.jl.
write_out!(A::CLArray, B::CLArray) = coincide(A, B) || copy_lines(A, may_overlap(A, B) ? copy(B) : B)
write_out!(A::CLMatrix, B::Transposed) = add!(A, 1, B, 0, A)
write_out!(A::CLMatrix, B::Conjugated) = write_out!(A, flip_of(B)(dense(parent(B))))

function convert_into!(A::CLArray{T}, B::CLArray{S}) where {T,S}
    is_dense(A) && !may_overlap(A, B) || return copyto!(A, CLArray{T}(B))
    to, from = vec(A), vec(without_gaps(B))
    if T <: Complex && S <: Real
        copyto!(real_parts(fill!(to, 0)), from)
    elseif T <: Real && S <: Complex
        imaginary = imaginary_parts(from)
        iszero(imaginary) || throw(InexactError(:convert, T, fetched(from, iamax(imaginary))))
        copyto!(to, real_parts(from))
    else
        n = length(to)
        call(Symbol(lowercase(LETTERS[S]), :convert), COLUMNS, n, 1, Unchecked(from), n, output(:matrix, to))
    end
    return A
end

# Changes A by a function that has no form for Float16.
function in_single_precision!(change!, A::CLArray{T}) where {T}
    return T == Float16 ? copyto!(A, change!(CLArray{Float32}(A))) : change!(A)
end

# A repeated to the given size, as in a broadcast. Each copy doubles what is there.
function expanded(A::CLArray, dims::Dims)
    A = restrided(A, ntuple(d -> size(A, d), length(dims)), ntuple(d -> get(A.strides, d, 0), length(dims)))
    d = findfirst(size(A) .!= dims)
    isnothing(d) && return A
    0 in dims && return similar(A, dims)
    wider = similar(A, Base.setindex(size(A), dims[d], d))
    done = prod(size(A)[1:d])
    lines = reshape(wider, done * dims[d], :)
    copyto!(view(lines, 1:done, :), A)
    while done < size(lines, 1)
        more = min(done, size(lines, 1) - done)
        copy_lines(view(lines, done+1:done+more, :), view(lines, 1:more, :))
        done += more
    end
    return expanded(wider, dims)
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
            Raw.clblasCopyMatrixAsync(COLUMNS, size(A)..., sizeof(eltype(A)),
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
