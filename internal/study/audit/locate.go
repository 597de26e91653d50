package audit

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A locator lists the folders from which a relative path is tried.
type locator []string

// newLocator starts with the current folder and the result file's. Those above the latter follow, since the
// paths in study/results.jsonl start from where the command was run.
func newLocator(results string) (locator, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	folder, err := filepath.Abs(results)
	folders := locator{"."}
	for err == nil && folder != filepath.Dir(folder) {
		if folder = filepath.Dir(folder); folder != here {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// find returns all that a path may mean.
func (l locator) find(path string) (found []string) {
	for _, folder := range l {
		full := path
		if folder != "." && !filepath.IsAbs(path) {
			full = folder + "/" + path // cleaning would misread ".." after a link
		}
		if _, err := os.Stat(full); err == nil && !slices.Contains(found, full) {
			found = append(found, full)
		}
	}
	return found
}

// puzzleFiles returns the files that a record's name may mean, and what follows their name, such as "#hard".
func (l locator) puzzleFiles(name string) (files []string, pick string) {
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '#') {
		files = slices.DeleteFunc(l.find(name[:end]), func(path string) bool {
			info, err := os.Stat(path)
			return err != nil || !info.Mode().IsRegular()
		})
		if len(files) > 0 {
			return files, name[end:]
		}
	}
	return nil, ""
}

// isStream reports whether a name is that of standard input or a pipe, which cannot be read again.
func isStream(name string) bool {
	file, _, _ := strings.Cut(name, "#")
	return file == "-" || file == "/dev/stdin" ||
		strings.HasPrefix(file, "/dev/fd/") || strings.HasPrefix(file, "/proc/self/fd/")
}

// A place is where a puzzle stands today.
type place struct {
	File   string
	Pick   string // empty if the file holds no other
	Number int
	Text   string
}

func (p place) isPicked(pick string) bool {
	return pick == "" || p.Pick == "" || pick == p.Pick || pick == "#"+strconv.Itoa(p.Number)
}
