// Package whole writes files whole or not at all, so that a signal or a full disk never costs what they held.
package whole

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"
)

// Write writes one file, and makes its folder.
func Write(path string, content []byte) error { return WriteAll(map[string][]byte{path: content}) }

// WriteAll writes files that belong together, by path. None is replaced until all are on the disk.
func WriteAll(files map[string][]byte) error {
	paths := slices.Sorted(maps.Keys(files))
	drafts := make([]draft, len(paths))
	for i, path := range paths {
		d, err := prepare(path, files[path])
		if err != nil {
			return explain(path, err)
		}
		defer d.discard()
		drafts[i] = d
	}
	for i, d := range drafts {
		if err := d.publish(); err != nil {
			return explain(paths[i], err)
		}
	}
	return nil
}

// Create is Write for a path that is not there yet. As nothing can be lost, it does not wait for the
// disk, which would take most of the time for thousands of small files.
func Create(path string, content []byte) error {
	file, err := hiddenCopy(path, content)
	if err != nil {
		return explain(path, err)
	}
	err = file.Close()
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = file.Cleanup()
		return explain(path, err)
	}
	return nil
}

// Check reports whether path can be written, before long work is spent on its content.
func Check(path string) error {
	d, err := prepare(path, nil)
	if err != nil {
		return explain(path, err)
	}
	d.discard()
	return nil
}

// A draft is content that is ready to take the place of a file.
type draft struct {
	publish func() error
	discard func() // does nothing after publish
}

func prepare(path string, content []byte) (draft, error) {
	if _, err := os.Lstat(path); err != nil {
		return prepareBeside(path, content)
	}
	if isStream(path) {
		return draft{func() error { return os.WriteFile(path, content, 0o666) }, func() {}}, nil
	}
	// A rename would not ask whether the file is read-only.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return draft{}, err
	}
	old.Close()
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return draft{}, err
	}
	return prepareBeside(target, content)
}

// isStream reports whether path is a device, a pipe or a link to nothing. Those hold nothing to lose,
// and must stay what they are.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() && !info.IsDir()
}

func prepareBeside(path string, content []byte) (draft, error) {
	file, err := hiddenCopy(path, content)
	if err != nil {
		return draft{}, err
	}
	d := draft{file.CloseAtomicallyReplace, func() { _ = file.Cleanup() }}
	err = file.Sync() // a network's disk may say only now that it is full
	if err != nil {
		d.discard()
	}
	return d, err
}

// hiddenCopy puts the content into a hidden file in the folder of path.
func hiddenCopy(path string, content []byte) (*renameio.PendingFile, error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(folder), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(content); err != nil {
		_ = file.Cleanup()
		return nil, err
	}
	return file, nil
}

// explain names the user's file in the place of the hidden one.
func explain(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w; it is left as it was, so mend that or name another place", path, err)
}

// SameFile reports whether two paths lead to one file.
func SameFile(path, other string) bool {
	a, _ := os.Stat(path)
	b, _ := os.Stat(other)
	return os.SameFile(a, b)
}
