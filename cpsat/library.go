package cpsat

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Version is the release of OR-Tools that this package is written and tested against.
// [Load] accepts any build with the same first two numbers.
const Version = "9.15.6755"

// ErrNotInstalled means that [Find] found no OR-Tools.
var ErrNotInstalled = errors.New(`OR-Tools is not installed; run "pipscp ortools install"`)

// A Library is a loaded copy of OR-Tools. It is safe for concurrent use.
type Library struct {
	path, version string

	newEnv     func() uintptr
	destroyEnv func(env uintptr)
	stopSearch func(env uintptr)
	solve      func(
		env uintptr, model *byte, modelLen int32, params *byte, paramsLen int32,
		response *unsafe.Pointer, responseLen *int32,
	)
	free func(unsafe.Pointer)
}

// Path returns the file that l was loaded from.
func (l *Library) Path() string {
	if l == nil {
		return ""
	}
	return l.path
}

// Version returns the version that l reports of itself.
func (l *Library) Version() string {
	if l == nil {
		return ""
	}
	return l.version
}

// CacheDir returns the folder in the user's cache directory that holds OR-Tools.
func CacheDir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := fmt.Sprintf("ortools-%s-%s-%s", Version, runtime.GOOS, runtime.GOARCH)
	return filepath.Join(cache, "pipscp", folder), nil
}

// PathIn returns the place of the library in a folder that is laid out like Google's wheel.
func PathIn(dir string) string {
	if runtime.GOOS == "darwin" {
		return filepath.Join(dir, "ortools", ".libs", "libortools.9.dylib")
	}
	return filepath.Join(dir, "ortools", ".libs", "libortools.so.9")
}

// Find loads OR-Tools from the folder "lib" beside the running program, where a
// release archive has it, or else from [CacheDir].
func Find() (*Library, error) {
	var places []string
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err == nil {
		places = append(places, PathIn(filepath.Join(filepath.Dir(program), "lib")))
	}
	if cached, err := CacheDir(); err == nil {
		places = append(places, PathIn(cached))
	}
	for _, path := range places {
		if _, err := os.Stat(path); err == nil {
			return Load(path)
		}
	}
	return nil, ErrNotInstalled
}

var (
	loadedMu sync.Mutex
	loaded   = map[string]*Library{}
)

// Load loads the shared library at path, once. It stays loaded until the program ends.
func Load(path string) (*Library, error) {
	loadedMu.Lock()
	defer loadedMu.Unlock()
	if l := loaded[path]; l != nil {
		return l, nil
	}
	l, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load OR-Tools from %s: %w", path, err)
	}
	loaded[path] = l
	return l, nil
}

func open(path string) (*Library, error) {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, err
	}
	l := &Library{path: path}
	var major, minor, patch func() int32
	for _, symbol := range []struct {
		name     string
		function any
	}{
		{"SolveCpNewEnv", &l.newEnv},
		{"SolveCpDestroyEnv", &l.destroyEnv},
		{"SolveCpStopSearch", &l.stopSearch},
		{"SolveCpInterruptible", &l.solve},
		// The C interface has no version, so ask operations_research::OrToolsMajorVersion and its kin.
		{"_ZN19operations_research19OrToolsMajorVersionEv", &major},
		{"_ZN19operations_research19OrToolsMinorVersionEv", &minor},
		{"_ZN19operations_research19OrToolsPatchVersionEv", &patch},
	} {
		address, err := purego.Dlsym(handle, symbol.name)
		if err != nil {
			return nil, fmt.Errorf("it has no function %s, so it is not libortools %s", symbol.name, Version)
		}
		purego.RegisterFunc(symbol.function, address)
	}
	// The library's handle would give the C library's free, but LD_PRELOAD may have replaced its malloc.
	free, err := purego.Dlsym(purego.RTLD_DEFAULT, "free")
	if err != nil {
		return nil, err
	}
	purego.RegisterFunc(&l.free, free)
	l.version = fmt.Sprintf("%d.%d.%d", major(), minor(), patch())
	// Another release may read the same bytes as another model.
	if !strings.HasPrefix(Version, fmt.Sprintf("%d.%d.", major(), minor())) {
		return nil, fmt.Errorf("it is version %s, and %s is needed", l.version, Version)
	}
	return l, nil
}
