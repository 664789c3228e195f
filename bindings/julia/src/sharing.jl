# Arrays on the memory of other packages.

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
    unsafe_wrap(CLArray, pointer::Ptr{T}, dims; queue, offset = 0, strides)

A `CLArray` on shared virtual memory, such as OpenCL.jl allocates. `pointer` is what `clSVMAlloc`
returned in the context of `queue`, and the rest is as in [`wrap`](@ref). The memory must hold the
array, and must not be freed until the queue has finished its work on it.
"""
function Base.unsafe_wrap(::Type{CLArray}, pointer::Ptr{T}, dims::Dims{N}; queue::Union{Queue,Ptr},
    offset::Integer=0, strides::Dims{N}=dense_strides(dims)) where {T,N}
    q = queue isa Queue ? queue : Queue(queue)
    checked_length(dims) == 0 && return CLArray{T}(undef, dims; queue=q)
    used = span(Int(offset), dims, strides)
    first(used) >= 0 || throw(ArgumentError("the array needs elements $used, which begin before the pointer"))
    buffer = shared_buffer(q, Handle(pointer), Base.checked_mul(last(used) + 1, sizeof(T)))
    return CLArray{T}(buffer, q, offset, dims, strides)
end
