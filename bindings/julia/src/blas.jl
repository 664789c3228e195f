# LinearAlgebra.BLAS on CLArrays. Its methods fix their element types in many different ways, and ours must be
# more specific than each. So each gets a twin, with its arrays narrowed to CLArrays, that calls our routine.

# The argument types of a method for CLArrays of T, or nothing if it takes none.
function narrowed_arguments(method::Method, @nospecialize(T::Type))
    method.isva && return nothing
    takes_array(@nospecialize(P)) = P !== Any && typeintersect(Base.rewrap_unionall(P, method.sig), CLArray) !== Union{}
    pattern = Any[takes_array(P) ? CLArray{T} : Any for P in Base.unwrap_unionall(method.sig).parameters]
    narrowed = typeintersect(method.sig, Tuple{pattern...})
    (narrowed === Union{} || !(CLArray{T} in pattern)) && return nothing
    return Any[fieldtype(narrowed, i) for i in 2:length(pattern)]
end

# BLAS's other functions call these.
is_forwarded(name) = endswith(string(name), '!') || name in (:asum, :dot, :dotc, :dotu, :iamax, :nrm2)

for name in filter(name -> is_forwarded(name) && isdefined(BLAS, name), names(@__MODULE__))
    ours, theirs = getglobal(@__MODULE__, name), getglobal(BLAS, name)
    counts = [method.nargs for method in methods(ours)]
    for method in collect(methods(theirs)), T in (Float32, Float64, ComplexF32, ComplexF64)
        types = method.nargs in counts ? narrowed_arguments(method, T) : nothing
        isnothing(types) && continue
        values = Symbol.(:argument, eachindex(types))
        @eval BLAS.$name($(Expr.(:(::), values, types)...)) = $ours($(values...))
    end
end
