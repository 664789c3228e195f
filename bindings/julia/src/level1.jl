# Level 1. An array of any shape is taken as the vector of its elements.

public asum, axpby!, axpy!, blascopy!, dot, dotc, dotu, iamax, iamin, nrm2, rot!, rotg!, rotm!, rotmg!, scal,
    scal!, swap!

# Calls a routine whose arguments are a length, then `before`, the vectors, and `after`.
function on_vectors(routine, roles, arrays; layout=:vector, before=(), after=())
    n = length(arrays[1])
    check_size("Y", length(arrays[end]), n)
    vectors = map(elements, arrays)
    call(routine, n, before..., map((role, x) -> role(layout, x), roles, vectors)..., after...)
    for (role, X, x) in zip(roles, arrays, vectors)
        role === output && x.buffer !== X.buffer && copyto!(X, reshape(x, size(X)))
    end
end

# For routines to which the order of the elements is nothing.
ascending(X::CLArray) = X isa CLVector && X.strides[1] < 0 ? view(X, length(X):-1:1) : X

function reduction(routine, R, arrays...; layout=:forward)
    result = similar(arrays[1], R, 1)
    on_vectors(routine, map(_ -> input, arrays), arrays; layout, before=(Unchecked(result),), after=(C_NULL,))
    value = fetched(result)[1]
    unsafe_free!(result)
    return value::R
end

sum_type(T) = promote_type(T, Float32)

"`scal!(a, X)`: overwrite `X` with `a*X`. It multiplies even by 0, which keeps a `NaN`."
function scal!(a::Number, X::CLArray)
    a === false && return fill!(X, 0)  # As in Base, `false` is a zero that absorbs even `NaN`.
    routine = isreal(a) ? :scal_by_real : :scal
    on_vectors(routine, (output,), (ascending(X),); layout=:forward, before=(scalar(a),))
    return X
end

"`scal(a, X)`: return `a*X`."
scal(a::Number, X::CLArray) = scal!(a, copy(X))

"`axpy!(a, X, Y)`: overwrite `Y` with `a*X + Y`."
axpy!(a::Number, X::CLArray, Y::CLArray) = (on_vectors(:axpy, (input, output), (X, Y); before=(scalar(a),)); Y)

"`axpby!(a, X, b, Y)`: overwrite `Y` with `a*X + b*Y`. An array whose scalar is 0 is not read."
function axpby!(a::Number, X::CLArray, b::Number, Y::CLArray)
    check_size("Y", length(Y), length(X))
    return add!(Y, a, size(X) == size(Y) ? X : reshape(without_gaps(X), size(Y)), b, Y)
end

"`blascopy!(X, Y)`: overwrite `Y` with `X`."
blascopy!(X::CLArray, Y::CLArray) = (on_vectors(:copy, (input, output), (X, Y)); Y)

"`swap!(X, Y)`: exchange `X` and `Y`."
swap!(X::CLArray, Y::CLArray) = (on_vectors(:swap, (output, output), (X, Y)); (X, Y))

"`rot!(X, Y, c, s)`: overwrite `X` with `c*X + s*Y` and `Y` with `c*Y - s*X`, for real `c` and `s`."
function rot!(X::CLArray, Y::CLArray, c::Number, s::Number)
    on_vectors(:rot, (output, output), (X, Y); after=(scalar(c), scalar(s)))
    return X, Y
end

"`rotm!(X, Y, param)`: apply the modified Givens rotation that [`rotmg!`](@ref) made."
function rotm!(X::CLArray, Y::CLArray, param::CLVector)
    check_size("param", size(param), (5,))
    on_vectors(:rotm, (output, output), (X, Y); after=(input(:dense, param),))
    return X, Y
end

check_single(arrays...) = all(A -> length(A) == 1, arrays) ||
    throw(DimensionMismatch("each array must have one element"))

"""
    rotg!(a, b) -> (c, s)

Make the Givens rotation with `c*a + s*b == r` and `c*b == conj(s)*a`, and overwrite `a` with `r`. A
real `b` is overwritten too. All four are arrays of one element.
"""
function rotg!(a::CLArray{T}, b::CLArray) where {T}
    check_single(a, b)
    c, s = similar(a, real(T), 1), similar(a, 1)
    call(:rotg, output(:dense, a), output(:dense, b), Unchecked(c), Unchecked(s))
    return c, s
end

"""
    rotmg!(d1, d2, x1, y1) -> param

Make the modified Givens rotation that zeroes the second element of `(√d1*x1, √d2*y1)`, and update
`d1`, `d2` and `x1`. The arguments are arrays of one element.
"""
function rotmg!(d1::CLArray, d2::CLArray, x1::CLArray, y1::CLArray)
    check_single(d1, d2, x1, y1)
    param = fill!(similar(d1, 5), 0)
    call(:rotmg, output(:dense, d1), output(:dense, d2), output(:dense, x1), input(:dense, y1), Unchecked(param))
    return param
end

"`dotc(X, Y)`: the sum of `conj.(X) .* Y`. That of `Float16` arrays is a `Float32`."
dotc(X::CLArray{T}, Y::CLArray) where {T} = reduction(:dotc, sum_type(T), X, Y; layout=:vector)

"`dotu(X, Y)`: the sum of `X .* Y`."
dotu(X::CLArray{T}, Y::CLArray) where {T} = reduction(:dotu, sum_type(T), X, Y; layout=:vector)

"`dot(X, Y)`: the same as [`dotc`](@ref)."
dot(X::CLArray, Y::CLArray) = dotc(X, Y)

"`nrm2(X)`: the Euclidean norm."
nrm2(X::CLArray{T}) where {T} = reduction(:nrm2, real(T), ascending(X))

"`asum(X)`: the sum of the magnitudes of all real and imaginary parts."
asum(X::CLArray{T}) where {T} = reduction(:asum, real(sum_type(T)), ascending(X))

"`iamax(X)`: the index of the first largest `abs(real(x)) + abs(imag(x))` or of the first `NaN`, or 0 if `X` is empty."
iamax(X::CLArray) = index_by(:iamax, X)

"`iamin(X)`: as [`iamax`](@ref), for the least."
iamin(X::CLArray) = index_by(:iamin, X)

index_by(routine, X) = isempty(X) ? 0 : Int(reinterpret(UInt32, reduction(routine, Float32, X)))

# The forms with a count and increments. A negative increment walks the same elements backwards.

function every(n::Integer, X::CLArray, inc::Integer)
    inc != 0 || throw(ArgumentError("an increment must not be 0"))
    indices = range(1; step=Int(abs(inc)), length=Int(n))
    return view(X isa CLVector ? X : vec(X), inc > 0 ? indices : reverse(indices))
end

for f in (:nrm2, :asum, :iamax, :iamin)
    @eval $f(n::Integer, X::CLArray, incx::Integer) = $f(every(n, X, incx))
end
for f in (:dot, :dotc, :dotu)
    @eval $f(n::Integer, X::CLArray, incx::Integer, Y::CLArray, incy::Integer) =
        $f(every(n, X, incx), every(n, Y, incy))
end
scal!(n::Integer, a::Number, X::CLArray, incx::Integer) = (scal!(a, every(n, X, incx)); X)
scal(n::Integer, a::Number, X::CLArray, incx::Integer) = scal!(n, a, copy(X), incx)
axpy!(n::Integer, a::Number, X::CLArray, incx::Integer, Y::CLArray, incy::Integer) =
    (axpy!(a, every(n, X, incx), every(n, Y, incy)); Y)
axpby!(n::Integer, a::Number, X::CLArray, incx::Integer, b::Number, Y::CLArray, incy::Integer) =
    (axpby!(a, every(n, X, incx), b, every(n, Y, incy)); Y)
blascopy!(n::Integer, X::CLArray, incx::Integer, Y::CLArray, incy::Integer) =
    (blascopy!(every(n, X, incx), every(n, Y, incy)); Y)
rot!(n::Integer, X::CLArray, incx::Integer, Y::CLArray, incy::Integer, c::Number, s::Number) =
    (rot!(every(n, X, incx), every(n, Y, incy), c, s); (X, Y))
