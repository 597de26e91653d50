package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"pipscp/cpsat"
)

// A library is someone's work in OR-Tools' wheel.
type library struct {
	name, licence, source string
	files                 string // patterns that match the names of its files, up to their first dot
}

const (
	github = "https://github.com/"
	// The README and the top LICENSE of each COIN-OR project say 2.0.
	eclipse = "EPL-2.0 (an inner folder of its source still has the text of EPL-1.0)"
)

// libraries lists those in the pinned wheels. With a new wheel, look again at what is compiled into each file, since
// the build notices only a new file.
var libraries = []library{
	{"OR-Tools", "Apache-2.0", github + "google/or-tools", "libortools"},
	{"Abseil", "Apache-2.0", github + "abseil/abseil-cpp", "libabsl_*"},
	{"Protocol Buffers", "BSD-3-Clause", github + "protocolbuffers/protobuf", "libprotobuf"},
	{"utf8_range", "MIT", github + "protocolbuffers/protobuf, in third_party/utf8_range", "libutf8_validity"},
	{"RE2", "BSD-3-Clause", github + "google/re2", "libre2"},
	{"zlib", "Zlib", github + "madler/zlib", "libz"},
	{"bzip2", "bzip2-1.0.6", "https://gitlab.com/bzip2/bzip2", "libbz2"},
	{"Cbc", eclipse, github + "coin-or/Cbc", "libCbc libCbcSolver libOsiCbc"},
	{"Cgl", eclipse, github + "coin-or/Cgl", "libCgl"},
	{"Clp", eclipse, github + "coin-or/Clp", "libClp libClpSolver libOsiClp"},
	{"CoinUtils", eclipse, github + "coin-or/CoinUtils", "libCoinUtils"},
	{"Osi", eclipse, github + "coin-or/Osi", "libOsi"},
	{"HiGHS", "MIT", github + "ERGO-Code/HiGHS", "libhighs"},
	{"SCIP", "Apache-2.0", github + "scipopt/scip", "libscip"},

	// These are compiled into the files of others.
	{"Eigen", "MPL-2.0", "https://gitlab.com/libeigen/eigen", "libortools"},
	{"filereaderlp", "MIT", github + "ERGO-Code/HiGHS, in extern/filereaderlp", "libhighs"},
	{"pdqsort", "Zlib", github + "orlp/pdqsort", "libhighs"},
	{"SoPlex", "Apache-2.0", github + "scipopt/soplex", "libscip"},
	{"Boost", "BSL-1.0", github + "boostorg/boost", "libscip"},
	{"{fmt}", "MIT", github + "fmtlib/fmt", "libscip"},
	{"TinyCThread", "Zlib", github + "tinycthread/tinycthread", "libscip"},
	{"zstr", "MIT", github + "mateidavid/zstr", "libscip"},
}

const preface = `The libraries in lib/ are unchanged from Google's Python wheel of OR-Tools ` + cpsat.Version + `.
The wheel has one licence text, which is in or-tools/LICENSE. The others are at the sources below.
The revisions and patches that Google builds are named in OR-Tools' cmake/dependencies/CMakeLists.txt.
`

func (l library) isIn(file string) bool {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return slices.ContainsFunc(strings.Fields(l.files), func(pattern string) bool {
		matches, _ := path.Match(pattern, stem)
		return matches
	})
}

// listLibraries writes licences/LIBRARIES.txt for the files in the archive's folder lib.
func listLibraries(dir string) error {
	var files []string
	err := fs.WalkDir(os.DirFS(dir), "lib", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Dir(name) != "lib" { // the top of lib has only the licence
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, file := range files {
		if !slices.ContainsFunc(libraries, func(l library) bool { return l.isIn(file) }) {
			return fmt.Errorf("%s has no known licence; add it to internal/release/libraries.go", file)
		}
	}
	var text strings.Builder
	text.WriteString(preface)
	for _, l := range libraries {
		own := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !l.isIn(file) })
		if len(own) > 0 {
			fmt.Fprintf(&text, "\n%s\n  licence: %s\n  source:  %s\n", l.name, l.licence, l.source)
			fmt.Fprintf(&text, "  in:      %s\n", strings.Join(own, "\n           "))
		}
	}
	if err := os.MkdirAll(filepath.Join(dir, "licences"), 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "licences", "LIBRARIES.txt"), []byte(text.String()), 0o666)
}
