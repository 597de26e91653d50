package generate

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Save writes a file unless the same is there already. It replaces no other.
func Save(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, os.ErrExist) {
		if old, _ := os.ReadFile(path); bytes.Equal(old, text) {
			return nil
		}
		return fmt.Errorf("%s holds something else; name another folder, or another --seed", path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a puzzle would be worse than none
	}
	return err
}
