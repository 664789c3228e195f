using CLBLAS, LinearAlgebra, Random, Test

Random.seed!(1)

# Small integers keep most results exact.
integers(T, dims...) = T <: Real ? T.(rand(-3:3, dims...)) : T.(rand(-3:3, dims...), rand(-3:3, dims...))

@testset verbose = true "CLBLAS" begin
    @test isempty(detect_ambiguities(CLBLAS))
    @test isempty(Docs.undocumented_names(CLBLAS))
    @testset "$name" for name in ("routines", "arrays", "hosting")
        include("$name.jl")
    end
end
