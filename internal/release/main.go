// Command release builds an archive that solves with CP-SAT wherever it is unpacked, with no Go,
// Python or network. Run it from the top of the checkout:
//
//	go run ./internal/release [-platform linux/arm64] [-wheel FILE] [-o dist]
package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"pipscp/internal/sys/install"
	"pipscp/internal/sys/version"
)

func main() {
	log.SetFlags(0)
	platform := flag.String("platform", string(install.Host()), "linux/amd64, linux/arm64, darwin/arm64 or darwin/amd64")
	wheel := flag.String("wheel", "", "OR-Tools' wheel on disk, in place of the download")
	out := flag.String("o", "dist", "the folder for the archive")
	flag.Parse()
	path, err := release(*platform, *wheel, *out)
	if err != nil {
		log.Fatal("release: ", err)
	}
	fmt.Println(path)
}

func release(platform, wheel, out string) (string, error) {
	staging, err := os.MkdirTemp("", "pipscp-release")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	name := "pipscp-" + version.Number + "-" + strings.ReplaceAll(platform, "/", "-")
	dir := filepath.Join(staging, name)
	if err := install.Platform(platform).Unpack(wheel, filepath.Join(dir, "lib")); err != nil {
		return "", err
	}
	if err := listLibraries(dir); err != nil {
		return "", err
	}
	if _, err := goTool(platform, "build", "-trimpath", "-ldflags=-s -w", "-o", dir, "./cmd/pipscp"); err != nil {
		return "", err
	}
	err = errors.Join(
		addLicences(platform, dir),
		copyFile("README.md", dir),
		copyFile("CHANGELOG.md", dir),
		copyFile("scripts/slurm-batch.sh", filepath.Join(dir, "scripts")),
		os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")),
		os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS("testdata")),
		os.MkdirAll(out, 0o777),
	)
	if err != nil {
		return "", err
	}
	path := filepath.Join(out, name+".tar.gz")
	return path, pack(staging, path)
}

func goTool(platform string, args ...string) (string, error) {
	system, processor, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// addLicences gathers the licences of OR-Tools, of Go and of each module in the binary.
func addLicences(platform, dir string) error {
	const form = "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"
	modules, listErr := goTool(platform, "list", "-deps", "-f", form, "./cmd/pipscp")
	root, envErr := goTool(platform, "env", "GOROOT")
	if err := errors.Join(listErr, envErr); err != nil {
		return err
	}
	lines := append(strings.Split(modules, "\n"), "go "+root, "or-tools "+filepath.Join(dir, "lib"))
	for _, line := range slices.Compact(slices.Sorted(slices.Values(lines))) {
		module, source, _ := strings.Cut(line, " ")
		files, _ := os.ReadDir(source) // none for an empty line
		for _, file := range files {
			isLicence := func(start string) bool { return strings.HasPrefix(strings.ToUpper(file.Name()), start) }
			if file.IsDir() || !slices.ContainsFunc([]string{"LICEN", "COPYING", "NOTICE"}, isLicence) {
				continue
			}
			if err := copyFile(filepath.Join(source, file.Name()), filepath.Join(dir, "licences", module)); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyFile(path, toDir string) error {
	info, statErr := os.Stat(path)
	text, err := os.ReadFile(path)
	if err := errors.Join(statErr, err, os.MkdirAll(toDir, 0o777)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(toDir, filepath.Base(path)), text, info.Mode()|0o644)
}

func pack(dir, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(file)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), compressed.Close(), file.Close())
}
