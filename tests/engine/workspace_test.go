package engine

import (
	"bytes"
	"errors"
	"testing"

	"clblas/core/cl"
	"clblas/core/settings"
	"clblas/core/stream"
)

const counterBytes = 4 * stream.MostCounters

// eachPool runs a subtest on a pool that binds small blocks to their queue, and on one that is too small
// to, and so tracks them by events. Each has a new context, which a failed command may leave unusable.
func eachPool(t *testing.T, test func(*testing.T, *rig)) {
	for name, limit := range map[string]int64{"bound": 256 << 20, "tracked": 1 << 20} {
		t.Run(name, func(t *testing.T) {
			test(t, newRig(t, settings.Settings{WorkspaceBytes: limit, CachePath: settings.Off}))
		})
	}
}

// behindUserEvent returns a rig whose calls wait for a new user event, and the event.
func (r rig) behindUserEvent() (*rig, cl.Event) {
	event := must(r.Device.Context.NewUserEvent())
	r.WaitList = []cl.Event{event}
	r.WantsEvent = true // PoCL aborts if a failed command's event is freed before the earlier commands end.
	return &r, event
}

// useWorkspace makes a call that leaves a block of workspace with every bit set, and returns the block.
func (r *rig) useWorkspace(t *testing.T) (block cl.Mem) {
	r.call(t, func(s *stream.Stream) {
		block = s.Borrow(counterBytes)
		s.Enqueue("filling the workspace", func(wait []cl.Event) (cl.Event, error) {
			return s.Queue.Fill(block, []byte{0xFF}, 0, counterBytes, wait)
		})
		s.GiveBack(block)
	})
	return block
}

func TestCountersAreZeroAfterACallThatNeverRan(t *testing.T) {
	eachPool(t, func(t *testing.T, r *rig) {
		// Neither the pool nor the driver's free memory is then zero by chance.
		r.useWorkspace(t)
		freed := must(r.Device.Context.NewBuffer(cl.ReadWrite, 4*counterBytes, nil))
		require(t, r.Queue.Write(freed, 0, bytes.Repeat([]byte{0xFF}, 4*counterBytes)))
		freed.Release()

		held, event := r.behindUserEvent()
		held.call(t, func(s *stream.Stream) { s.GiveBack(s.BorrowCounters()) })
		require(t, event.Abort())

		contents := make([]byte, counterBytes)
		r.call(t, func(s *stream.Stream) {
			counters := s.BorrowCounters()
			err := s.Queue.Read(counters, 0, contents)
			if r.Device.Info.Capability > 0 && errors.Is(err, cl.InvalidOperation) {
				t.Skip("NVIDIA's driver refuses all work after a failed command")
			}
			require(t, err)
			s.GiveBack(counters)
		})
		if zeros := bytes.Count(contents, []byte{0}); zeros != len(contents) {
			t.Errorf("%d bytes of the counters are not zero", len(contents)-zeros)
		}
	})
}

// A command can fail before the earlier ones on its queue have run, so its end does not free their workspace.
func TestAFailedCallDoesNotFreeTheWorkspaceOfAnEarlierOne(t *testing.T) {
	eachPool(t, func(t *testing.T, r *rig) {
		earlier, release := r.behindUserEvent()
		later, failure := r.behindUserEvent()
		block := earlier.useWorkspace(t)
		if later.useWorkspace(t) != block {
			t.Error("two calls on one in-order queue do not share their workspace")
		}
		require(t, failure.Abort())

		other := r.onNewQueue()
		if other.useWorkspace(t) == block {
			t.Error("another queue was lent a block that a waiting call has yet to use")
		}
		require(t, release.Complete())
		require(t, other.Queue.Finish())
	})
}
