package device

import (
	"strings"
	"testing"

	"clblas/core/arch"
	"clblas/core/settings"
	"clblas/core/view"
	"clblas/kernels"
)

// A device that cannot round division correctly fails any build that asks for it.
func TestCorrectRoundingIsAskedForWhereItIsOffered(t *testing.T) {
	for _, offered := range []bool{false, true} {
		info := arch.Radeon("gfx906")
		info.RoundsDivision = offered
		d := arch.Describe(info, &settings.Settings{ProfilePath: settings.Off})
		_, options := Source(d, kernels.Rotg.Build(view.Single, 1, kernels.NoOptions{}).Key)
		if strings.Contains(options, "-cl-fp32-correctly-rounded-divide-sqrt") != offered {
			t.Errorf("with RoundsDivision = %v, the options are %q", offered, options)
		}
	}
}
