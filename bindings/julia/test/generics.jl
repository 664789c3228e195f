# The functions of Base and LinearAlgebra give on the device what they give on the host.

include("agreement.jl")
include("expressions.jl")

const TYPES = LONG ? (Float32, Float64, ComplexF32, ComplexF64) : (Float32, ComplexF32)

some(choices) = LONG ? choices : (rand(choices),)
some_sizes() = LONG ? [(1, 1, 1), (2, 3, 2), Tuple(rand(4:9, 3))] : [Tuple(rand(2:4, 3))]

# In the short form the wrappers take turns.
function wrapped(templates)
    turns = Iterators.Stateful(Iterators.cycle(WRAPPERS))
    return [with_wrapper(e, K) for e in templates for K in first(turns, LONG ? length(WRAPPERS) : 1)]
end

@testset "$name" for (name, list) in (
    "arithmetic" => ARITHMETIC, "broadcasts" => BROADCASTS, "structure" => STRUCTURE, "reductions" => REDUCTIONS,
    "products" => PRODUCTS, "solves" => SOLVES, "wrappers" => wrapped([WRAPPED; WRAPPED_SOLVES]), "BLAS" => BLAS_CALLS,
)
    for expression in list, T in some(TYPES), sizes in some_sizes()
        @test disagreement(expression, T, sizes) === nothing
    end
end

@testset "mistakes" for expression in MISTAKES, T in some(TYPES)
    @test disagreement(expression, T, (2, 3, 2); throws=true) === nothing
end

@testset "empty arrays" for expression in EMPTY_CASES, T in some(TYPES)
    @test disagreement(expression, T, (2, 0, 1)) === nothing
end

@testset "Float16" for expression in HALF_CASES
    @test disagreement(expression, Float16, (2, 3, 2)) === nothing
end
