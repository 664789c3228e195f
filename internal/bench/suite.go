package bench

import (
	"slices"
	"strings"
)

// A Suite is a named list of cases.
type Suite struct {
	Name, About string
	cases       string // none for the survey, which draws its own
}

// Survey is the name of the suite whose cases depend on a seed.
const Survey = "survey"

// Suites are the lists that the documentation's figures come from.
var Suites = []Suite{
	{Survey, "220 cases drawn at random from the shapes that programs use; see --seed", ""},
	{"table", "25 cases from all three levels, sized for a large GPU", `
		sgemm:{256,1024,4096,4097,8192} sgemm:64x64x65536:TN sgemm:8192x32x8192
		dgemm:{1024,4096} {c,z}gemm:4096 dsyrk:4096 dtrmm:4096 {s,d}trsm:4096
		sgemv:16384 sgemv:16384:T dsymv:16384 sger:16384 dtrsv:8192
		saxpy:2^27 zaxpy:2^25 sdot:2^27 dnrm2:2^26 saxpy:1024`},
	{"sweep", "square sgemm and dgemm from 64 to 8192, odd sizes included", `
		{s,d}gemm:{64,97,128,191,256,333,384,512,641,768,1000,1024,1279,1536,1793,2048,2561,3072,3583,4096,4097,5000,6144,7169,8192}`},
	{"gemm", "large gemm in each transposition and precision", `
		sgemm:4096:{NN,NT,TN,TT} sgemm:4097 {c,d,z}gemm:4096 zaxpy:2^25`},
	{"cpu", "level 3 at 2048 in four precisions, and vectors beyond the cache", `
		{s,d,c,z}{gemm,symm,syrk,syr2k,trmm,trsm}:2048 {c,z}{hemm,herk,her2k}:2048
		{s,d}gemv:8192:{N,T} {s,d}{dot,axpy}:2^26`},
	{"extended", "single precision on matrix units, half precision and batches", `
		sgemm:{4096,8192}:{NN,NT,TN,TT} sgemm:{2048,4097} cgemm:4096 {ssyrk,strsm}:8192
		hgemm:8192 {s,d}gemm:32:batch=10000 {s,d}gemm:128:batch=1000`},
	{"helpers", "transpositions, sums of matrices, conversions and mixed precision", `
		{h,s,d,z}geam:8192:TN sgeam:8191:TN sgeam:8192:{NN,TN,TT}:beta=1 sgeam:8192:ld=8193 sdgmm:8192:side={left,right}
		shadamard:8192 {hs,sh,sd}convert:8192 {saxpby:2^27:beta=0.5,saxpyquotient:2^27,ssum:2^27,isamin:2^27}
		shgemm:{1024,8192} {s,h}gemmbatched:{32,128}:batch=1000`},
	{"lapack", "Cholesky, LU and QR, their solves, and their batches", `
		{s,d}{potrf,getrf,geqrf}:{1024,4096,8192,16384} {s,d}{potrf,getrf}:32:batch=10000 {s,d}{potrf,getrf}:128:batch=1000
		d{potrs,getrs}:4096x{1,256} d{potrs,getrs,trsm}:32x1:batch=10000 dgeqrf:65536x256 d{ormqr,orgqr}:4096 dgels:16384x1024x1`},
	{"shapes", "awkward shapes and alignments, bands, packed storage, short vectors", `
		sgemm:{8000,8192} sgemm:4096:NT sgemm:4096:NT:ld={5120,6144} sgemm:4000x8000x6000
		sgemm:{8x3200x3200,128x361x1152,4096x1x4096,1x4096x4096} {s,d}gemm:2048:off=1:ld=2049
		sgemv:{3200,4096} sgemv:4096:order=row sgemv:{1048576x32,32x1048576}:{N,T}
		dtrsm:4096:side=right dtrsm:4096:T dtrsm:{4096x32,32x65536} dtrmv:8192 zhemv:8192
		{sgbmv,ssbmv,stbmv}:2^20:band={2,64} dtbsv:16384:band=64 {dspmv,dtpmv,dtpsv,dspr}:4096
		{sdot,snrm2,sasum,isamax}:{1024,2^16,2^20} saxpy:2^24:inc=2`},
}

// Expand parses a list of cases and names of suites. Braces multiply a case as
// they do in a shell: {s,d}gemm:{64,128} is four. The survey is drawn once
// for each seed.
func Expand(words []string, seeds ...uint32) ([]*Case, error) {
	var cases []*Case
	for _, word := range words {
		patterns := []string{word}
		if i := slices.IndexFunc(Suites, func(s Suite) bool { return s.Name == word }); i >= 0 {
			patterns = strings.Fields(Suites[i].cases)
		}
		if word == Survey {
			for _, seed := range seeds {
				patterns = append(patterns, survey(seed)...)
			}
		}
		for _, text := range expandBraces(patterns) {
			c, err := Parse(text)
			if err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func expandBraces(patterns []string) (texts []string) {
	for _, pattern := range patterns {
		before, rest, _ := strings.Cut(pattern, "{")
		choices, after, found := strings.Cut(rest, "}")
		if !found {
			texts = append(texts, pattern)
			continue
		}
		for choice := range strings.SplitSeq(choices, ",") {
			texts = append(texts, expandBraces([]string{before + choice + after})...)
		}
	}
	return texts
}
