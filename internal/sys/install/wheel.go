package install

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"pipscp/cpsat"
)

// A Platform is a Go target, such as "linux/amd64".
type Platform string

// Host returns the platform of this program.
func Host() Platform { return Platform(runtime.GOOS + "/" + runtime.GOARCH) }

// A pin names one wheel.
type pin struct {
	tag    string
	sha256 string
}

var wheels = map[Platform]pin{
	"linux/amd64": {
		tag:    "manylinux_2_28_x86_64",
		sha256: "7a85a68ffb3fc1967e78624f40d3707aae459e82e3f2d9fe02e91788b3c7bf2a",
	},
	"linux/arm64": {
		tag:    "manylinux_2_28_aarch64",
		sha256: "c3bcccd15ef3fc6ac10bfa11630ba6dfe437d4fd1374a5b33f4773b7fee0f877",
	},
	"darwin/arm64": {
		tag:    "macosx_11_0_arm64",
		sha256: "e51ae55569650e5381fd6e50c655ccf6368a9532f5720ea41396bb90e0247a21",
	},
	"darwin/amd64": {
		tag:    "macosx_10_15_x86_64",
		sha256: "55e291560d2fdb9590656cbee06ba99ee7f2476bd7d316ff757eeab33e9b20d6",
	},
}

// ErrWrongWheel means that a file is not the pinned wheel.
var ErrWrongWheel = errors.New("not the pinned OR-Tools wheel")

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
		wheel, err = p.download(downloads)
		if err != nil {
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
		banner, err := exec.Command(pip[0], append(pip[1:], "--version")...).Output()
		if err != nil {
			continue
		}
		args := append(append(pip[1:], p.pipArguments()...), "--disable-pip-version-check", "--retries", "2", "--dest", dir)
		cmd := exec.Command(pip[0], args...)
		// This option, under either name, keeps packages out of the system's Python. A download puts none there.
		cmd.Env = append(os.Environ(), "PIP_REQUIRE_VIRTUALENV=false", "PIP_REQUIRE_VENV=false")
		output, err := cmd.CombinedOutput()
		if files, _ := os.ReadDir(dir); err == nil && len(files) == 1 {
			return filepath.Join(dir, files[0].Name()), nil
		}
		if version, old := tooOld(string(banner)); old {
			cause = fmt.Sprintf(`pip %s is too old, and %d or newer is needed; run "%s install --user --upgrade pip"`,
				version, oldestPip, strings.Join(pip, " "))
			continue
		}
		lines := bytes.Split(bytes.TrimSpace(output), []byte("\n"))
		cause = fmt.Sprintf("pip failed, perhaps for want of a network: %s", lines[len(lines)-1])
		break
	}
	return "", fmt.Errorf("cannot download OR-Tools: %s\nOn any machine with pip %d or newer and a network, run\n"+
		"  pip %s\nand bring the file here for\n  pipscp ortools install --wheel FILE\n"+
		"Or use --engine search, which needs no OR-Tools",
		cause, oldestPip, strings.Join(p.pipArguments(), " "))
}

// oldestPip is the first major version of pip that is known to find a wheel for another Python than its own.
const oldestPip = 20

// tooOld reads the version from what "pip --version" prints, and reports whether it is before oldestPip.
func tooOld(banner string) (version string, old bool) {
	version, _, _ = strings.Cut(strings.TrimPrefix(banner, "pip "), " ")
	major, _, _ := strings.Cut(version, ".")
	number, err := strconv.Atoi(major)
	return version, err == nil && number < oldestPip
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
	for _, file := range archive.File {
		// On Linux, one library looks for others in ../../ortools.libs, so the folders must stay.
		folder, name := path.Split(file.Name)
		if name != "" && (folder == "ortools/.libs/" || folder == "ortools.libs/") {
			name = file.Name
		} else if name != "LICENSE" {
			continue
		}
		content, err := fs.ReadFile(archive, file.Name)
		target := filepath.Join(dir, name)
		if err == nil {
			err = cmp.Or(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, content, 0o666))
		}
		if err != nil {
			return fmt.Errorf("unpacking OR-Tools: %w", err)
		}
	}
	return nil
}
