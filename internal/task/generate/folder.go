package generate

import (
	"bytes"
	"fmt"
	"os"

	"pipscp/internal/sys/whole"
)

// Save writes a file, unless it is there already with the same text. It never replaces a file.
func Save(path string, text []byte) error {
	if _, err := os.Lstat(path); err != nil {
		return whole.Create(path, text)
	}
	if old, _ := os.ReadFile(path); !bytes.Equal(old, text) {
		return fmt.Errorf("%s holds something else, as other flags or another release would give; "+
			"name another folder, or another --seed", path)
	}
	return nil
}
