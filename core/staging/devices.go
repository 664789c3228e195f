package staging

import (
	"fmt"
	"slices"
	"sync"

	"clblas/core/cl"
	"clblas/core/settings"
)

// own has the queues of callers who bring none. A queue lasts as long as the process, since any thread may be using it.
var own struct {
	sync.Mutex
	queues   map[cl.Device]cl.Queue
	chosen   []cl.Queue
	settings *settings.Settings // that were in force when those were chosen
}

// OwnQueues returns a queue on each device that chooseDevices picks.
func OwnQueues(s *settings.Settings) ([]cl.Queue, error) {
	own.Lock()
	defer own.Unlock()
	if own.settings == s {
		return own.chosen, nil
	}
	// A driver may need more stack than the caller's thread has, and its threads should take none of the host's signals.
	done := make(chan error)
	go func() { done <- cl.KeepingHandlers(func() error { return openOwnQueues(s) }) }()
	if err := <-done; err != nil {
		return nil, err
	}
	own.settings = s
	return own.chosen, nil
}

func openOwnQueues(s *settings.Settings) error {
	installed, listErr := cl.InstalledDevices()
	devices, err := chooseDevices(installed)
	if err != nil && listErr != nil {
		return fmt.Errorf("%w (%w)", err, listErr)
	} else if err != nil {
		return err
	}
	if own.queues == nil {
		own.queues = map[cl.Device]cl.Queue{}
	}
	var chosen []cl.Queue
	for _, d := range devices {
		if own.queues[d.Handle] == 0 {
			context, err := cl.NewContext(d.Handle)
			if err != nil {
				return err
			}
			if own.queues[d.Handle], err = context.NewQueue(d.Handle, true); err != nil {
				context.Release()
				return err
			}
		}
		chosen = append(chosen, own.queues[d.Handle])
		s.Logf(settings.LogEverything, "  host arrays go to device %d, %s", d.Number, d.Name)
	}
	own.chosen = chosen
	return nil
}

// chooseDevices picks those that CLBLAS_HOST_DEVICES names, or else the best GPU and its like. An MPI
// rank takes only one of them, and leaves the rest to the other ranks of its machine.
func chooseDevices(installed []cl.Installed) ([]cl.Installed, error) {
	wanted := settings.HostDevices()
	for _, entry := range wanted {
		if !slices.ContainsFunc(installed, func(d cl.Installed) bool { return d.Matches(entry) }) {
			return nil, fmt.Errorf("CLBLAS_HOST_DEVICES: %w: %w", cl.NoMatch(entry, installed), cl.InvalidDevice)
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(installed), func(d cl.Installed) bool { return !slices.ContainsFunc(wanted, d.Matches) })
	if wanted == nil {
		chosen = bestGPUs(installed)
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("there is no GPU, and CLBLAS_HOST_DEVICES names no other device: %w", cl.InvalidDevice)
	}
	if rank, found := settings.LocalRank(); found {
		return chosen[rank%len(chosen):][:1], nil
	}
	return chosen, nil
}

// bestGPUs prefers a card with memory of its own. The work is dealt evenly, so it takes only cards of one model.
func bestGPUs(installed []cl.Installed) []cl.Installed {
	gpus := slices.DeleteFunc(slices.Clone(installed), func(d cl.Installed) bool { return d.Kind() != "gpu" || d.Unsupported() != nil })
	if len(gpus) == 0 {
		return nil
	}
	best := gpus[max(0, slices.IndexFunc(gpus, func(d cl.Installed) bool { return !d.SharesMemory }))]
	return slices.DeleteFunc(gpus, func(d cl.Installed) bool { return d.Owner != best.Owner || d.Name != best.Name })
}
