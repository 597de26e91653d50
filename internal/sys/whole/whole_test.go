package whole_test

import (
	"io"
	"os"
	"syscall"
	"testing"

	"pipscp/internal/sys/whole"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if string(got) != want {
		t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
	}
}

func TestOneFailureReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, whole.Write("a", []byte("old")))
	check(t, os.Mkdir("b", 0o777))
	if whole.WriteAll(map[string][]byte{"a": []byte("new"), "b": nil}) == nil {
		t.Error("a folder was taken for a file")
	}
	check(t, whole.Check("c"))
	holds(t, "a", "old")
	if left, _ := os.ReadDir("."); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestALinkAndPermissionsStay(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Symlink("target", "link"))
	check(t, whole.Write("link", []byte("old")))
	check(t, os.Chmod("target", 0o640))
	check(t, whole.Write("link", []byte("new")))
	holds(t, "target", "new")
	if info, _ := os.Stat("target"); info.Mode() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAPipeIsWrittenTo(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, syscall.Mkfifo("pipe", 0o666))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	check(t, err)
	defer reader.Close()
	check(t, whole.Write("pipe", []byte("text")))
	if got, _ := io.ReadAll(reader); string(got) != "text" {
		t.Errorf("got %q", got)
	}
}
