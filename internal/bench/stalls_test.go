package bench

import (
	"slices"
	"testing"
	"time"
)

func TestOnlyLongCallsAreStalls(t *testing.T) {
	var got Stalls
	for _, held := range []time.Duration{time.Microsecond, time.Second / 2, StallTime, time.Second / 4} {
		got.add(held)
	}
	if got != (Stalls{Stalls: 2, StallSeconds: 0.75, Longest: 0.5}) {
		t.Errorf("got %+v", got)
	}
}

func TestRandomProductsCoverTheirRange(t *testing.T) {
	draw := func(seed uint32) (texts []string) {
		cases, err := RandomProducts(seed, 500, 2)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			texts = append(texts, c.Text)
		}
		return texts
	}
	if !slices.Equal(draw(1), draw(1)) || slices.Equal(draw(1), draw(2)) {
		t.Error("the seed does not decide the cases")
	}
	got := slices.Compact(slices.Sorted(slices.Values(draw(1))))
	if want := expandBraces([]string{"dgemm:{1,2}x{1,2}x{1,2}:{N,T}{N,T}"}); !slices.Equal(got, want) {
		t.Errorf("the cases are %v", got)
	}
}
