package install

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"pipscp/cpsat"
)

// A Platform is a Go target, such as "linux/amd64".
type Platform string

// Host returns the platform of this program.
func Host() Platform { return Platform(runtime.GOOS + "/" + runtime.GOARCH) }

var wheels = map[Platform]struct{ tag, sha256 string }{
	"linux/amd64":  {"manylinux_2_28_x86_64", "7a85a68ffb3fc1967e78624f40d3707aae459e82e3f2d9fe02e91788b3c7bf2a"},
	"linux/arm64":  {"manylinux_2_28_aarch64", "c3bcccd15ef3fc6ac10bfa11630ba6dfe437d4fd1374a5b33f4773b7fee0f877"},
	"darwin/arm64": {"macosx_11_0_arm64", "e51ae55569650e5381fd6e50c655ccf6368a9532f5720ea41396bb90e0247a21"},
	"darwin/amd64": {"macosx_10_15_x86_64", "55e291560d2fdb9590656cbee06ba99ee7f2476bd7d316ff757eeab33e9b20d6"},
}

// ErrWrongWheel means that a file is not the pinned wheel.
var ErrWrongWheel = errors.New("not the pinned OR-Tools wheel")

// manifest lists the size of each unpacked file, so that a damaged cache is noticed.
const manifest = "files.json"

// Unpack writes the libraries and the licence of the platform's wheel into dir.
// With no wheel it downloads one.
func (p Platform) Unpack(wheel, dir string) error {
	if _, ok := wheels[p]; !ok {
		return fmt.Errorf("OR-Tools has no wheel for %s; name your own libortools in the setting ortools.library", p)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if wheel == "" {
		downloads, err := os.MkdirTemp(dir, "download")
		if err != nil {
			return err
		}
		defer os.RemoveAll(downloads)
		if wheel, err = p.download(downloads); err != nil {
			return err
		}
	}
	if err := p.check(wheel); err != nil {
		return err
	}
	return extract(wheel, dir)
}

func (p Platform) pipArguments() []string {
	return []string{
		"download", "--no-deps", "--only-binary=:all:", "--python-version", "3.11",
		"--platform", wheels[p].tag, "ortools==" + cpsat.Version,
	}
}

func (p Platform) download(dir string) (string, error) {
	cause := "Python's pip was not found"
	for _, pip := range [][]string{{"python3", "-m", "pip"}, {"pip3"}, {"pip"}, {"python", "-m", "pip"}} {
		if exec.Command(pip[0], append(pip[1:], "--version")...).Run() != nil {
			continue
		}
		args := append(append(pip[1:], p.pipArguments()...), "--disable-pip-version-check", "--retries", "2", "--dest", dir)
		output, err := exec.Command(pip[0], args...).CombinedOutput()
		if files, _ := os.ReadDir(dir); err == nil && len(files) == 1 {
			return filepath.Join(dir, files[0].Name()), nil
		}
		lines := bytes.Split(bytes.TrimSpace(output), []byte("\n"))
		cause = fmt.Sprintf("pip failed, perhaps for want of a network: %s", lines[len(lines)-1])
		break
	}
	return "", fmt.Errorf("cannot download OR-Tools: %s\nOn any machine with pip and a network, run\n  pip %s\n"+
		"and bring the file here for\n  pipscp ortools install --wheel FILE\nOr use --engine search, which needs no OR-Tools",
		cause, strings.Join(p.pipArguments(), " "))
}

func (p Platform) check(wheel string) error {
	file, err := os.Open(wheel)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrWrongWheel, err)
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return fmt.Errorf("%w: %w", ErrWrongWheel, err)
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != wheels[p].sha256 {
		return fmt.Errorf("%s: %w: its SHA-256 is %s, not %s; get it with\n  pip %s",
			wheel, ErrWrongWheel, got, wheels[p].sha256, strings.Join(p.pipArguments(), " "))
	}
	return nil
}

func extract(wheel, dir string) error {
	archive, err := zip.OpenReader(wheel)
	if err != nil {
		return err
	}
	defer archive.Close()
	sizes := map[string]int64{}
	for _, file := range archive.File {
		// On Linux, one library looks for others in ../../ortools.libs, so the folders must stay.
		folder, name := path.Split(file.Name)
		if name != "" && (folder == "ortools/.libs/" || folder == "ortools.libs/") {
			name = file.Name
		} else if name != "LICENSE" {
			continue
		}
		if sizes[name], err = extractFile(file, filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("unpacking OR-Tools: %w", err)
		}
	}
	list, err := json.Marshal(sizes)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, manifest), list, 0o666)
}

func extractFile(file *zip.File, path string) (int64, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return 0, err
	}
	in, err := file.Open()
	if err != nil {
		return 0, err
	}
	defer in.Close()
	out, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(out, in)
	return size, errors.Join(err, out.Close())
}

// whole reports whether dir holds all that was unpacked into it.
func whole(dir string) bool {
	var sizes map[string]int64
	if list, err := os.ReadFile(filepath.Join(dir, manifest)); err != nil || json.Unmarshal(list, &sizes) != nil {
		return false
	}
	for name, size := range sizes {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Size() != size {
			return false
		}
	}
	return true
}
