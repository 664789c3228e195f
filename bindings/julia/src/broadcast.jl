# Broadcasts of arithmetic. Each node of the expression is one call of the library, except that a product
# with a number waits to become the alpha of the next call. So `y .= a .* x .+ b .* y` is a single geam.
# Base's `+`, `-`, `conj`, `real` and products with numbers are broadcasts too.

struct DeviceStyle <: Broadcast.AbstractArrayStyle{Any} end

Broadcast.BroadcastStyle(::Type{<:CLArray}) = DeviceStyle()
for Kind in WRAPPED_KINDS
    @eval Broadcast.BroadcastStyle(::Type{<:$Kind}) = DeviceStyle()
end

# A product that is yet to be computed, with the element type that Base would give it.
struct Scaled
    type::DataType
    scale::Number
    array::OnDevice
end

Scaled(A::OnDevice) = Scaled(eltype(A), 1, A)
Scaled(x::Scaled) = x

# A node's value is a Number, a Scaled, or a CLArray that the node has computed.
const Value = Union{Scaled,CLArray}

type_of(x) = x isa Scaled ? x.type : eltype(x)
size_of(x) = size(x isa Scaled ? x.array : x)
common_type(values...) = promote_type(map(type_of, values)...)
common_size(values...) = map(length, Broadcast.broadcast_shape(map(x -> map(Base.OneTo, size_of(x)), values)...))

# Whether a scalar keeps its precision as the alpha of a routine for T.
function is_moderate(a::Number, T::Type)
    R = real(sum_type(T))
    return floatmin(R) <= abs(a) <= floatmax(R)
end

# The array for a node's result: `out`, which only the last node has, or else a new one. A Float32 `out`
# serves a Float64 result if only the scalars are wider, as in `x .+= 0.5 .* p`.
function result_array(out, terms::Scaled...)
    T, dims = common_type(terms...), common_size(terms...)
    is_narrow(x) = eltype(x.array) == eltype(out) && is_moderate(x.scale, eltype(out))
    serves = out isa CLArray && size(out) == dims &&
             (eltype(out) == T || (eltype(out) <: Real) == (T <: Real) && all(is_narrow, terms))
    return serves ? out : similar(storage(terms[1].array), T, dims)
end

# An array with the type and the size of C, or a transposed one with its size.
conformed(A::OnDevice, C::CLArray) = size(A) == size(C) && A isa Transposed ? A : expanded(dense(eltype(C), A), size(C))

function store!(C::CLArray, x::Scaled)
    A = conformed(x.array, C)
    return isone(x.scale) ? copyto!(C, A) : add!(C, x.scale, A, 0, C)
end

# The value as an array, which may be an operand's own.
as_array(A::CLArray) = A
as_array(x::Scaled) = isone(x.scale) ? dense(x.type, x.array) : store!(result_array(nothing, x), x)

# A number as an array with the size of another value.
filled(a::Number, x::Value) = fill!(similar(storage(Scaled(x).array), common_type(a, x), size_of(x)), a)

# apply(f, out, values...) computes one node.

apply(f, out, values...) = throw(ArgumentError(
    "BLAS cannot broadcast $f over a CLArray. It has +, -, *, /, conj, real, imag, abs2, inv, squares and changes " *
    "of precision. For the rest, fetch the array with Array(A), or share its memory with OpenCL.jl"))

apply(::Union{typeof.((identity, +, *, transpose, float))...}, out, x::Value) = x
apply(::typeof(-), out, x::Value) = (y = Scaled(x); Scaled(y.type, -y.scale, y.array))
apply(::typeof(-), out, x, y) = apply(+, out, x, y isa Number ? -common_type(x, y)(y) : apply(-, nothing, y))
apply(::typeof(\), out, x, y) = apply(/, out, y, x)
apply(::typeof(inv), out, x::Value) = apply(/, out, 1, x)
apply(::typeof(muladd), out, x, y, z) = apply(+, out, apply(*, nothing, x, y), z)
apply(f::Union{typeof(+),typeof(*)}, out, x, y, z, rest...) = apply(f, out, apply(f, nothing, x, y), z, rest...)
apply(::Type{T}, out, x::Value) where {T<:Union{AbstractFloat,Complex}} = CLArray{T}(as_array(x))

function apply(::typeof(Base.literal_pow), out, ::typeof(^), x::Value, ::Val{p}) where {p}
    p == 2 || return apply(^, out, x, p)
    A = as_array(x)
    return apply(*, out, A, A)
end

function apply(::typeof(+), out, x, y)
    x isa Number && return y isa Number ? x + y : apply(+, out, y, x)
    x, y = Scaled(x), Scaled(y isa Number ? filled(y, x) : y)
    C = result_array(out, x, y)
    return add!(C, x.scale, conformed(x.array, C), y.scale, conformed(y.array, C))
end

function apply(::typeof(*), out, x, y)
    x isa Number && return y isa Number ? x * y : scaled(x, y)
    y isa Number && return scaled(y, x)
    A, B = as_array(x), as_array(y)
    C = result_array(out, Scaled(A), Scaled(B))
    size(A) == size(C) || ((A, B) = (B, A))
    A, B = conformed(A, C), dense(eltype(C), B)
    side = diagonal_side(B, C)
    return isnothing(side) ? hadamard!(1, A, conformed(B, C), 0, C) : dgmm!(side, A, elements(B), C)
end

function scaled(a::Number, x::Value)
    T = common_type(a, x)
    # Any routine but scal skips an array whose alpha is 0, which would lose a NaN.
    iszero(T(a)) && return scal!(a, CLArray{T}(as_array(x)))
    return Scaled(T, T(a), unscaled(x))
end

unscaled(x::Value) = x isa Scaled && isone(x.scale) ? x.array : as_array(x)

# If B is one column or one row for the matrix C, the side from which it acts as a diagonal.
function diagonal_side(B::CLArray, C::CLArray)
    C isa CLMatrix && ndims(B) <= 2 || return nothing
    return matrix_size(B) == (size(C, 1), 1) ? 'L' : matrix_size(B) == (1, size(C, 2)) ? 'R' : nothing
end

function apply(::typeof(/), out, x, y)
    T = common_type(x, y)
    if y isa Number
        reciprocal = inv(promote_type(T, Float64)(T(y)))
        is_moderate(reciprocal, T) && return Scaled(T, reciprocal, unscaled(x))
    end
    x, B = Scaled(x isa Number ? filled(x, y) : x), y isa Number ? filled(y, x) : as_array(y)
    C = result_array(out, x, Scaled(B))
    B = may_overlap(B, C) ? copy(B) : B
    store!(C, x)
    side = diagonal_side(B, C)
    isnothing(side) || return divide_lines!(side, elements(B), C)
    return on_matrix!(M -> copyto!(M, divide_lines!('L', elements(conformed(B, C)), as_matrix(elements(M)))), C)
end

function apply(f::Union{typeof.((conj, adjoint, real, imag, abs2))...}, out, x::Value)
    A = as_array(x)
    if eltype(A) <: Real
        return f == imag ? zero(A) : f == abs2 ? apply(*, out, A, A) : Scaled(A)
    end
    z = vec(without_gaps(A))
    re, im = real_parts(z), imaginary_parts(z)
    flat = f == real ? copy(re) : f == imag ? copy(im) : f == abs2 ? re .* re .+ im .* im : CLArray(z')
    return reshape(flat, size(A))
end

# evaluate(argument, out) gives the value of a part of the expression.

function evaluate(bc::Broadcasted{DeviceStyle}, out=nothing)
    values = Any[evaluate(argument) for argument in bc.args]
    any(x -> x isa Union{AbstractArray,Tuple} && !(x isa CLArray), values) && throw(ArgumentError(
        "cannot broadcast over arrays of both the device and the host; move one with CLArray(a) or Array(A)"))
    return apply(bc.f, out, values...)
end

evaluate(bc::Broadcasted) = Broadcast.materialize(bc)
evaluate(A::OnDevice) = Scaled(A)
evaluate(x::Ref) = x[] isa UniformScaling ? x[].λ : x[] # Diagonal + I broadcasts I as a number.
evaluate(x) = x

# The first array on a device in an expression, or nothing.
device_array(x) = x isa OnDevice ? storage(x) : nothing
device_array(bc::Broadcasted) = foldl((found, x) -> isnothing(found) ? device_array(x) : found, bc.args; init=nothing)

Base.similar(bc::Broadcasted{DeviceStyle}, ::Type{T}, dims) where {T} = similar(device_array(bc), T, dims)

function Base.copy(bc::Broadcasted{DeviceStyle})
    x = evaluate(bc)
    A = x isa Scaled ? store!(result_array(nothing, x), x) : x
    return ndims(A) == 0 ? fetched(A)[] : A
end

function Broadcast.materialize!(::DeviceStyle, dest, bc::Broadcasted)
    Broadcast.check_broadcast_axes(axes(dest), bc.args...)
    bc isa Broadcasted{DeviceStyle} && return copyto!(dest, bc)
    value = Broadcast.materialize(bc) # Only the destination is on the device.
    value isa Number && dest isa CLArray && return fill!(dest, value)
    return copyto!(dest, size(value) == size(dest) ? value : Array{eltype(dest)}(undef, size(dest)) .= value)
end

function Base.copyto!(dest::AbstractArray, bc::Broadcasted{DeviceStyle})
    x = evaluate(bc, dest)
    dest isa OnDevice || return dest .= fetched(as_array(x))
    A = x isa Scaled && !isone(x.scale) ? store!(result_array(dest, x), x) : unscaled(x)
    return copyto!(dest, size(A) == size(dest) ? A : expanded(dense(A), size(dest)))
end
