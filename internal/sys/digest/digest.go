// Package digest makes short hashes of values and files, which tell whether those have changed.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// Of returns a digest of values that can be written as JSON.
func Of(values ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(values); err != nil {
		panic(err) // the callers pass only finite numbers, text and lists of those
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// File returns a digest of a file's content, or of as much as can be read. The hash is a quick one, since an executable
// has tens of megabytes.
func File(path string) string {
	hash := xxhash.New()
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		_, _ = io.Copy(hash, file)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Self returns a path to the running executable. On Linux it holds even after the file was replaced.
func Self() (string, error) {
	const link = "/proc/self/exe"
	if _, err := os.Stat(link); err == nil {
		return link, nil
	}
	return os.Executable()
}

// Build returns a digest of the running executable.
var Build = sync.OnceValue(func() string {
	path, _ := Self() // without it no worker starts, and so nothing is resumed
	return File(path)
})
