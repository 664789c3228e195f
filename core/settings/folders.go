package settings

import (
	"path/filepath"
	"runtime"
)

// folder returns the folder that a variable names. If it names none, that is our own folder under
// the user's, and if the user has none, it is Off.
func folder(name, users string) string {
	text := value(name)
	on, isSwitch := parseSwitch(text)
	switch {
	case text != "" && !isSwitch:
		return text
	case (isSwitch && !on) || users == "":
		return Off
	}
	return filepath.Join(users, "clblas")
}

// These two stand in for os.UserCacheDir and os.UserConfigDir, which do not see the host's setenv.

func userCacheFolder() string { return userFolder("LocalAppData", "XDG_CACHE_HOME", ".cache") }

func userConfigFolder() string { return userFolder("AppData", "XDG_CONFIG_HOME", ".config") }

func userFolder(windowsVariable, xdgVariable, underHome string) string {
	if runtime.GOOS == "windows" {
		return value(windowsVariable)
	}
	// The XDG specification says to ignore a relative path.
	if path := value(xdgVariable); filepath.IsAbs(path) {
		return path
	}
	if home := value("HOME"); home != "" {
		return filepath.Join(home, underHome)
	}
	return ""
}
