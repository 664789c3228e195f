package lapack

import (
	"clblas/core/arch"
	"clblas/core/cl"
	"clblas/core/stream"
	"clblas/core/view"
	"clblas/kernels"
)

// mostGroups is the most that have boxes in the mail, as in nvidia/mail.cl.
const mostGroups = 128

// Patience is how often a group looks for the others of its launch, before it does their work alone. That is
// slow, so it first gives the commands of other queues some tens of milliseconds to make room. Tests lower it.
var Patience int32 = 1 << 17

// canMeet says whether so many groups of a launch can run at once. A compute unit is sure to hold only one.
func canMeet(d *arch.Device, groups int64) bool {
	return d.GroupsCooperate() && groups <= min(d.Units, mostGroups)
}

// mail is the workspace through which the groups that hold a panel meet. All the panels of a factorization
// share it, so that it is cleared only once.
type mail struct {
	boxes  cl.Mem
	rounds int64 // so far
	most   int64 // rounds, which is the columns of the matrix
}

// open prepares for groups that each post a row of a panel and one more number, unless that has been done.
// It says whether there is workspace. close must follow.
func (m *mail) open(s *stream.Stream, t view.Type, cols int64) bool {
	const sets, letterPerReal = 2, 2 // A letter is twice as large as the real in it.
	if m.boxes == 0 {
		m.boxes = borrowZeros(s, sets*(mostGroups+1)*(cols+1)*letterPerReal*t.Size()+4*m.most)
	}
	return m.boxes != 0
}

func (m *mail) close(s *stream.Stream) { s.GiveBack(m.boxes) }

// meet launches the groups of a panel, and says whether it did. One group needs no mail.
func (m *mail) meet(a *view.Matrix, groups int64, launch func(kernels.Meetings) bool) bool {
	launched := launch(kernels.Meetings{Groups: int32(groups), FirstRound: int32(m.rounds), Patience: Patience, Mail: m.boxes})
	if launched && groups > 1 {
		m.rounds += a.Cols
	}
	return launched
}

var zeroWord = make([]byte, 4)

// borrowZeros is Stream.Borrow for workspace that must be cleared.
func borrowZeros(s *stream.Stream, bytes int64) cl.Mem {
	workspace := s.Borrow(bytes)
	if workspace != 0 {
		s.Enqueue("clearing the workspace", func(wait []cl.Event) (cl.Event, error) {
			return s.Queue.Fill(workspace, zeroWord, 0, uint64(bytes), wait)
		})
	}
	return workspace
}
