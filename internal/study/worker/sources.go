package worker

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"pipscp/internal/store/config"
	"pipscp/internal/sys/digest"
	"pipscp/puzzle/format"
)

// A Source is a file or folder that a program rests on, as it was at one time.
type Source struct {
	Path  string
	Stamp string // the sizes and times of its files
}

// Sources returns what a program's entry names: its files, and each word of its command or parameter that is the
// path of a file, the name of an executable, or a folder written as ./DIR or ../DIR.
func Sources(settings config.Settings) (sources []Source) {
	p := settings.Program()
	var words []string
	for _, kind := range p.Kinds {
		environ := environOf(settings, kind)
		words = slices.Concat(words, wordsOf(p.Command, environ), environ)
	}
	paths := slices.Clone(p.Files)
	for _, word := range words {
		_, value, _ := strings.Cut(word, "=")
		paths = append(paths, pathsOf(word)...)
		paths = append(paths, pathsOf(value)...)
	}
	for i, path := range paths {
		if slices.Index(paths, path) == i {
			sources = append(sources, Source{path, stampOf(path)})
		}
	}
	return sources
}

func pathsOf(word string) (paths []string) {
	belowHere := strings.HasPrefix(strings.TrimLeft(word, "."), "/") && word[0] == '.' && strings.Trim(word, "./") != ""
	if info, err := os.Stat(word); err == nil && (info.Mode().IsRegular() || info.IsDir() && belowHere) {
		paths = append(paths, word)
	}
	if path, err := exec.LookPath(word); err == nil && path != word {
		paths = append(paths, path)
	}
	return paths
}

// wordsOf returns the words of a command, and those of each line that it gives to a shell.
func wordsOf(command, environ []string) []string {
	words := slices.Clone(command)
	for i, word := range command {
		if i > 0 && command[i-1] == "-c" {
			words = append(words, shellWords(word, environ)...)
		}
	}
	return words
}

// shellWords expands the words of a line as the shell would, but leaves out the files to which output is sent. After a
// cd, each word also stands for a path from that folder.
func shellWords(line string, environ []string) (words []string) {
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil // the -c was not a shell's
	}
	shell := &expand.Config{Env: expand.ListEnviron(append(os.Environ(), environ...)...), ReadDir2: os.ReadDir}
	var folder string
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Redirect:
			return node.Op == syntax.RdrIn
		case *syntax.CallExpr:
			if call, _ := expand.Fields(shell, node.Args...); len(call) == 2 && call[0] == "cd" {
				folder = call[1]
				return false
			}
		case *syntax.Word:
			fields, _ := expand.Fields(shell, node) // a word that needs a command run names no file
			for _, field := range fields {
				words = append(words, field)
				if folder != "" {
					words = append(words, filepath.Join(folder, field))
				}
			}
		}
		return true
	})
	return words
}

// filesOf returns the path itself for a file. For a folder, it returns the files directly in it that are not hidden.
func filesOf(path string) (files []string) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return []string{path}
	}
	for _, entry := range entries {
		if entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files
}

func stampOf(path string) string {
	var stamp strings.Builder
	for _, file := range filesOf(path) {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(&stamp, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// Changed reports whether the source has been written to since.
func (s Source) Changed() bool { return stampOf(s.Path) != s.Stamp }

// CheckSources refuses to go on with a program that was changed after its fingerprint was taken.
func (s Spec) CheckSources() error {
	for _, source := range s.Sources {
		if source.Changed() {
			return fmt.Errorf("%s changed while %s ran, so its runs would not be of one solver; "+
				"run the same command again, or if the program writes that file, send it there with >", source.Path, s.Name)
		}
	}
	return nil
}

// Fingerprint is a hash of what runs: the engines under their settings, or a program's entry, parameters, sources
// and memory.
func Fingerprint(s Spec, settings config.Settings) string {
	p := s.Program
	if p.Command == nil {
		return settings.Fingerprint()
	}
	parts := []any{p.Command, p.Protocol, p.Engine}
	for _, kind := range format.Kinds() {
		memory, _ := settings.Get(kind, "memory_limit")
		parts = append(parts, memory, environOf(settings, kind))
		if omit, _ := settings.Get(kind, "omit"); p.Encoding == config.Strong {
			parts = append(parts, omit)
		}
	}
	if p.GetsModel() {
		parts = append(parts, p.Encoding, digest.Build()) // which writes the model
	}
	for _, source := range s.Sources {
		for _, file := range filesOf(source.Path) {
			parts = append(parts, digest.File(file))
		}
	}
	return digest.Of(parts...)
}
