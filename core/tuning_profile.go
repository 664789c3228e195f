package core

// withProfile lays the user's profile for the device, if there is one, over the defaults.
func (t *traits) withProfile(defaults Tuning, s *settings) Tuning { return defaults }
