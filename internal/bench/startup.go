package bench

import (
	"path/filepath"
	"strconv"
)

// FirstCall returns the seconds that the rig's first call takes, from the
// call to the result: building or loading its kernels, and running them.
func (s *Rig) FirstCall(c *Case) (float64, error) {
	t := &trial{contender: s.contenders[0], err: s.fits(c)}
	t.prepare(c, func() error { return s.store.load(c, false) })
	seconds := t.run(1)
	return seconds, t.err
}

// CacheEnvironment returns the variables that move the library's disk cache,
// and those of the drivers that we know, into dir, and turn the drivers' on or off.
func CacheEnvironment(dir string, driverCaches bool) []string {
	on, off, drivers := "0", "1", filepath.Join(dir, "unused")
	if driverCaches {
		on, off, drivers = "1", "0", dir
	}
	return []string{
		"CLBLAS_CACHE_PATH=" + filepath.Join(dir, "clblas"),
		"CUDA_CACHE_PATH=" + filepath.Join(drivers, "cuda"), "CUDA_CACHE_DISABLE=" + off,
		"POCL_CACHE_DIR=" + filepath.Join(drivers, "pocl"), // it builds there even when it is off
		"NEO_CACHE_DIR=" + filepath.Join(drivers, "intel"), "NEO_CACHE_PERSISTENT=" + on,
		"AMD_COMGR_CACHE_DIR=" + filepath.Join(drivers, "amd"), "AMD_COMGR_CACHE=" + on,
		"MESA_SHADER_CACHE_DIR=" + filepath.Join(drivers, "mesa"), "MESA_SHADER_CACHE_DISABLE=" + strconv.FormatBool(!driverCaches),
	}
}
