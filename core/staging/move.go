package staging

import (
	"clblas/core/cl"
	"clblas/core/device"
)

// Repays says whether a transfer between the host and a buffer is quicker through the ring than by the driver alone.
func Repays(d *device.Device, from, to cl.Block, bytes uint64) bool {
	return !d.Info.SharesMemory && (from.Mem == 0 || to.Mem == 0) && bytes >= ringBufferSize/2
}

// Move copies lines of width bytes between the host and a buffer, and waits. It waits for no earlier command.
func Move(d *device.Device, from, to cl.Block, width, lines uint64) (err error) {
	defer dismissCrew()
	k, err := borrowKit(d)
	if err != nil {
		return err
	}
	defer func() { k.giveBack(err != nil) }()
	t := transfer{host: to, device: from, width: int64(width), lines: int64(lines)}
	if from.Mem != 0 {
		return k.ring.download(t, t.width, func(piece) {})
	}
	t.host, t.device = from, to
	sent, err := k.ring.upload(t, nil)
	if err != nil {
		return err
	}
	return during("waiting for a transfer", sent.Wait())
}
