package install

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// manifest lists the size of each unpacked file. Its own time is when they were last known to be sound.
const manifest = "files.json"

func readManifest(dir string) (sizes map[string]int64, err error) {
	list, err := os.ReadFile(filepath.Join(dir, manifest))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(list, &sizes)
	return sizes, err
}

// sound reports whether dir holds the files of the platform's wheel, byte for byte.
func (p Platform) sound(dir string) bool {
	sizes, err := readManifest(dir)
	if err != nil {
		return false
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		size, err := copyFileTo(hash, filepath.Join(dir, name))
		if err != nil || size != sizes[name] {
			return false
		}
	}
	return hex.EncodeToString(hash.Sum(nil)) == wheels[p].unpacked
}

func copyFileTo(w io.Writer, path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return io.Copy(w, file)
}

// whole is the check that is quick enough for every run: it reads the files only if one has been
// written to since they were last known to be sound.
func whole(dir string) bool {
	stamp := filepath.Join(dir, manifest)
	checked, statErr := os.Stat(stamp)
	sizes, err := readManifest(dir)
	if statErr != nil || err != nil {
		return false
	}
	written := false
	for name, size := range sizes {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil || info.Size() != size {
			return false
		}
		written = written || info.ModTime().After(checked.ModTime())
	}
	if !written {
		return true
	}
	now := time.Now()
	if !Host().sound(dir) {
		return false
	}
	_ = os.Chtimes(stamp, now, now) // a cache that cannot be written to is read each time
	return true
}
