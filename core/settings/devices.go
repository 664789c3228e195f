package settings

import (
	"strconv"
	"strings"
)

// HostDevices returns the entries of CLBLAS_HOST_DEVICES, which has commas between them.
func HostDevices() (entries []string) {
	for entry := range strings.SplitSeq(value("CLBLAS_HOST_DEVICES"), ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// LocalRank returns this process's number among the MPI ranks of its machine, if a launcher has given it one.
func LocalRank() (rank int, found bool) {
	for _, name := range []string{
		"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK", "PALS_LOCAL_RANKID", "SLURM_LOCALID",
	} {
		if rank, err := strconv.Atoi(value(name)); err == nil && rank >= 0 {
			return rank, true
		}
	}
	return 0, false
}
