# As much of OpenCL as an array needs: devices, queues and buffers.

const libopencl = "libOpenCL.so.1"
const Handle = Ptr{Cvoid}

const CL_DEVICE_NOT_FOUND, CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL = -1, 4, 0xffffffff
const CL_DEVICE_TYPE, CL_DEVICE_NAME, CL_DEVICE_DOUBLE_FP_CONFIG = 0x1000, 0x102b, 0x1032
const CL_QUEUE_CONTEXT, CL_QUEUE_DEVICE, CL_QUEUE_PROPERTIES = 0x1090, 0x1091, 0x1093
const CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_MEM_READ_WRITE, CL_MEM_USE_HOST_PTR = 1, 1, 8
const CL_MEM_SIZE, CL_MEM_CONTEXT = 0x1102, 0x1106
const CL_MEM_ASSOCIATED_MEMOBJECT, CL_MEM_OFFSET, CL_MEM_USES_SVM_POINTER = 0x1107, 0x1108, 0x1109

check(status, action) = status == 0 ||
    throw(Error(status, "$action failed with $(unsafe_string(Raw.clblasStatusString(status)))"))

# The result of a function that reports its status through its last argument.
function created(create, action)
    status = Ref{Cint}()
    result = create(status)
    check(status[], action)
    return result
end

for (name, query) in (
    :device_info => :clGetDeviceInfo, :queue_info => :clGetCommandQueueInfo,
    :buffer_info => :clGetMemObjectInfo,
)
    @eval function $name(::Type{T}, object::Handle, key) where {T}
        value = Ref{T}()
        status = @ccall libopencl.$query(object::Handle, key::Cuint, sizeof(T)::Csize_t,
            value::Ptr{Cvoid}, C_NULL::Handle)::Cint
        check(status, $(string(query)))
        return value[]
    end
end

# LLVM, the compiler of most drivers, takes over signals when a driver starts. Julia needs SIGSEGV
# to stop its threads for a collection, so none may begin until the handlers are back. SIGFPE is
# left to PoCL, whose kernels need it.
function keeping_signal_handlers(f)
    load_library()
    SIGFPE = 8
    actions = [signal => zeros(UInt8, 256) for signal in 1:31 if signal != SIGFPE]
    collecting = GC.enable(false)
    for (signal, action) in actions
        @ccall sigaction(signal::Cint, C_NULL::Handle, action::Ptr{UInt8})::Cint
    end
    try
        return f()
    finally
        for (signal, action) in actions
            @ccall sigaction(signal::Cint, action::Ptr{UInt8}, C_NULL::Handle)::Cint
        end
        GC.enable(collecting)
    end
end

struct Device
    handle::Handle
end

is_gpu(d::Device) = device_info(UInt64, d.handle, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU != 0

function Base.show(io::IO, d::Device)
    name = device_info(NTuple{1024,UInt8}, d.handle, CL_DEVICE_NAME)
    print(io, "Device(", repr(String(collect(Iterators.takewhile(!iszero, name)))), ")")
end

# A failure gives no handles: one broken driver must not hide the devices of the others.
function listed(query)
    count = Ref{Cuint}(0)
    query(0, C_NULL, count) == 0 || return Handle[]
    handles = Vector{Handle}(undef, count[])
    return query(length(handles), handles, C_NULL) == 0 ? handles : Handle[]
end

const all_devices = OncePerProcess{Vector{Device}}() do
    isnothing(dlopen(libopencl; throw_error=false)) && return Device[]
    platforms(n, list, count) =
        @ccall libopencl.clGetPlatformIDs(n::Cuint, list::Ptr{Handle}, count::Ptr{Cuint})::Cint
    devices_of(platform) = (n, list, count) -> @ccall libopencl.clGetDeviceIDs(platform::Handle,
        CL_DEVICE_TYPE_ALL::UInt64, n::Cuint, list::Ptr{Handle}, count::Ptr{Cuint})::Cint
    return keeping_signal_handlers() do
        Device[Device(d) for platform in listed(platforms) for d in listed(devices_of(platform))]
    end
end

"""
    devices()

The OpenCL devices of every platform, any of which can be given to [`Queue`](@ref).
"""
devices() = copy(all_devices())

"""
    Queue(device)
    Queue(handle::Ptr)

A command queue: a new one on one of [`devices`](@ref), or another package's `cl_command_queue`,
of which it keeps a reference.
"""
mutable struct Queue
    const handle::Handle
    const context::Handle
    const in_order::Bool
    const is_ours::Bool

    function Queue(foreign::Ptr, is_ours::Bool=false)
        load_library()
        handle = Handle(foreign)
        context = queue_info(Handle, handle, CL_QUEUE_CONTEXT)
        flags = queue_info(UInt64, handle, CL_QUEUE_PROPERTIES)
        is_ours || @ccall libopencl.clRetainCommandQueue(handle::Handle)::Cint
        in_order = flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0
        return finalizer(release, new(handle, context, in_order, is_ours))
    end
end

# This runs at exit too, which crashes PoCL if it is still compiling a kernel. Another package's
# queue is not waited for, since it may be held behind an event for ever.
function release(q::Queue)
    q.is_ours && @ccall libopencl.clFinish(q.handle::Handle)::Cint
    @ccall libopencl.clReleaseCommandQueue(q.handle::Handle)::Cint
    return
end

# The library builds its kernels once for each context, so a device's queues share one.
const CONTEXTS = Base.Lockable(Dict{Device,Handle}())

context(device::Device) = @lock CONTEXTS get!(CONTEXTS[], device) do
    keeping_signal_handlers() do
        created("creating a context") do status
            @ccall libopencl.clCreateContext(C_NULL::Handle, 1::Cuint, device.handle::Ref{Handle},
                C_NULL::Handle, C_NULL::Handle, status::Ptr{Cint})::Handle
        end
    end
end

function Queue(device::Device)
    handle = created("creating a queue") do status
        @ccall libopencl.clCreateCommandQueue(context(device)::Handle, device.handle::Handle,
            0::UInt64, status::Ptr{Cint})::Handle
    end
    return Queue(handle, true)
end

Base.unsafe_convert(::Type{Handle}, q::Queue) = q.handle
Base.:(==)(p::Queue, q::Queue) = p.handle == q.handle
Base.hash(q::Queue, seed::UInt) = hash(q.handle, seed)
Base.show(io::IO, q::Queue) = print(io, "Queue(", device(q), ")")

device(q::Queue) = Device(GC.@preserve q queue_info(Handle, q.handle, CL_QUEUE_DEVICE))
has_doubles(q::Queue) = device_info(UInt64, device(q).handle, CL_DEVICE_DOUBLE_FP_CONFIG) != 0

const the_default_queue = OncePerProcess{Queue}() do
    found = devices()
    isempty(found) && throw(Error(CL_DEVICE_NOT_FOUND,
        "no OpenCL device: install your GPU's OpenCL driver, or PoCL for the CPU"))
    return Queue(found[something(findfirst(is_gpu, found), 1)])
end

"""
    default_queue()

The queue of arrays that are given none. It is on the first GPU, or else the first device.
"""
default_queue() = the_default_queue()

"""
    synchronize(queue = default_queue())

Wait until the queue has finished its work.
"""
function synchronize(q::Queue=default_queue())
    check(@ccall(gc_safe=true, libopencl.clFinish(q::Handle)::Cint), "waiting for the queue")
    return nothing
end

# Runs a library function that enqueues. Barriers keep an out-of-order queue in order.
function enqueue(f, q::Queue)
    barrier() = q.in_order || check(@ccall(libopencl.clEnqueueBarrierWithWaitList(q::Handle,
        0::Cuint, C_NULL::Handle, C_NULL::Handle)::Cint), "enqueueing a barrier")
    barrier()
    GC.@preserve q check(f())
    barrier()
    return nothing
end

# A reference to a cl_mem. A sub-buffer lies `origin` bytes into `root`. Shared virtual memory has
# no root, and its origin is its address.
mutable struct Buffer
    @atomic handle::Handle
    const root::Handle
    const origin::Int
    const owned_bytes::Int
end

# The collector sees only small objects here, so it is run when the device holds much more than
# was alive after the last time.
const SLACK = 256 << 20
const ALLOCATED, COLLECT_ABOVE = Threads.Atomic{Int}(0), Threads.Atomic{Int}(SLACK)

function collect_if_needed()
    ALLOCATED[] > COLLECT_ABOVE[] || return
    GC.gc(false)
    ALLOCATED[] > COLLECT_ABOVE[] - SLACK ÷ 2 && GC.gc(true)
    COLLECT_ABOVE[] = ALLOCATED[] + max(SLACK, ALLOCATED[] ÷ 4)
    return
end

function create_buffer(action, q::Queue, flags, bytes, memory)
    return GC.@preserve q created(action) do status
        @ccall libopencl.clCreateBuffer(q.context::Handle, flags::UInt64, bytes::Csize_t, memory::Handle,
            status::Ptr{Cint})::Handle
    end
end

function allocate(q::Queue, bytes::Int)
    collect_if_needed()
    handle = create_buffer("allocating $bytes bytes", q, CL_MEM_READ_WRITE, max(bytes, 1), C_NULL)
    Threads.atomic_add!(ALLOCATED, bytes)
    return finalizer(release, Buffer(handle, handle, 0, bytes))
end

# A buffer that is given shared virtual memory as its host pointer uses that as its storage.
function shared_buffer(q::Queue, memory::Handle, bytes::Int)
    handle = create_buffer("wrapping shared virtual memory", q, CL_MEM_USE_HOST_PTR, bytes, memory)
    buffer = finalizer(release, Buffer(handle, C_NULL, Int(memory), 0))
    buffer_info(Cuint, handle, CL_MEM_USES_SVM_POINTER) != 0 && return buffer
    release(buffer)
    throw(ArgumentError("the pointer is not shared virtual memory of the queue's context"))
end

function retain(handle::Handle)
    parent = buffer_info(Handle, handle, CL_MEM_ASSOCIATED_MEMOBJECT)
    origin = buffer_info(Csize_t, handle, CL_MEM_OFFSET)
    @ccall libopencl.clRetainMemObject(handle::Handle)::Cint
    return finalizer(release, Buffer(handle, parent == C_NULL ? handle : parent, origin, 0))
end

function release(b::Buffer)
    handle = @atomicswap b.handle = C_NULL
    handle == C_NULL && return
    @ccall libopencl.clReleaseMemObject(handle::Handle)::Cint
    Threads.atomic_sub!(ALLOCATED, b.owned_bytes)
    return
end

Base.unsafe_convert(::Type{Handle}, b::Buffer) = @atomic b.handle
