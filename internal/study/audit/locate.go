package audit

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"pipscp/internal/store/record"
)

// A locator gives each path of a record one meaning. If it tried several, an intact original could hide a damaged copy.
type locator struct {
	// roots has the folder in which relative paths start, for each run.root.
	roots map[string]string
	// The absolute paths under movedFrom lead to a copy under movedTo, if that is not empty.
	movedFrom, movedTo string
	used               map[string]bool
}

func newLocator(results, root string, claims []*claim) (*locator, error) {
	if record.IsStream(results) {
		results = "."
	}
	given, err := filepath.Abs(cmp.Or(root, filepath.Dir(results)))
	if err == nil {
		given, err = filepath.EvalSymlinks(given)
	}
	if err != nil {
		return nil, err
	}
	l := &locator{roots: map[string]string{}, used: map[string]bool{}}
	home := given
	if file, err := filepath.EvalSymlinks(given + "/" + filepath.Base(results)); err == nil && results != "." {
		home = filepath.Dir(file) // a root is measured from the file itself, and not from a link to it
	}
	var usual string // the root of the records that name none
	for _, c := range claims {
		if root == "" && c.Run.Root != "" {
			l.roots[c.Run.Root] = filepath.Join(home, c.Run.Root)
			usual = cmp.Or(usual, l.roots[c.Run.Root])
		} else {
			l.roots[c.Run.Root] = given
		}
	}
	if root == "" {
		l.roots[""] = cmp.Or(usual, startOfComparison(given), given)
	}
	for _, c := range claims {
		for _, path := range append(c.files(), c.certificate) {
			start := l.roots[c.Run.Root]
			if start != given && filepath.IsLocal(path) && exists(given+"/"+path) {
				return nil, fmt.Errorf("%s: its paths start in %s, but there is a %s beside it too; "+
					"choose with --root %s or --root %s", results, start, path, given, start)
			}
			l.seekCopy(path, given)
			l.seekCopy(path, start)
		}
	}
	return l, nil
}

var outputOfCompare = regexp.MustCompile(`<dd>pipscp compare(?: [^<]*?)? (?:-o|--output)[ =]([^ <]+)`)

// startOfComparison returns the folder in which "compare -o folder" was run, as the command in its report tells. It is
// empty if there is no report, or if the folder has been renamed.
func startOfComparison(folder string) string {
	page, _ := os.ReadFile(filepath.Join(folder, "report.html")) // most folders have none
	if match := outputOfCompare.FindSubmatch(page); match != nil {
		if start, ok := strings.CutSuffix(folder, "/"+filepath.Clean(string(match[1]))); ok {
			return cmp.Or(start, "/")
		}
	}
	return ""
}

// seekCopy looks under a folder for the end of an absolute path. The first path that is found shows how the whole study
// was moved.
func (l *locator) seekCopy(path, folder string) {
	for i := 0; i < len(path) && l.movedTo == "" && filepath.IsAbs(path); i++ {
		if path[i] == '/' && exists(folder+path[i:]) {
			l.movedFrom, l.movedTo = path[:i], folder
		}
	}
}

// follow returns the file or folder to which a path in a record leads.
func (l *locator) follow(c *claim, path string) string {
	start := l.roots[c.Run.Root]
	if filepath.IsAbs(path) {
		rest, moved := strings.CutPrefix(path, l.movedFrom+"/")
		if !moved || l.movedTo == "" {
			l.used["the absolute paths that it names"] = true
			return path
		}
		start, path = l.movedTo, rest
	}
	l.used[start] = true
	return start + "/" + path // cleaning would misread ".." after a link
}

// files returns the names that the puzzle's file may have, with the longest first. A # may be part of the file's name,
// or may pick a puzzle within the file.
func (c *claim) files() (names []string) {
	for end := len(c.Name); end > 0 && !record.IsStream(c.Name); end = strings.LastIndexByte(c.Name[:end], '#') {
		names = append(names, c.Name[:end])
	}
	return names
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
