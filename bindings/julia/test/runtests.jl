using CLBLAS, LinearAlgebra, Random, Test

# The long form tries every expression in every type, at several sizes.
const LONG = "--long" in ARGS

include("placed.jl")

@testset verbose = true "CLBLAS" begin
    @test isempty(detect_ambiguities(CLBLAS))
    @test isempty(Docs.undocumented_names(CLBLAS))
    @testset "$name" for name in ("routines", "arrays", "generics", "hosting")
        Random.seed!(1)
        include("$name.jl")
    end
end
