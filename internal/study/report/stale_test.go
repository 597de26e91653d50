package report_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAFolderKeepsTheUsersFilesAndNoneOfAnEarlierReport(t *testing.T) {
	for _, hasManifest := range []bool{true, false} { // release 1.2.0 wrote none
		folder := saved(t, loadWith(t, both, grid("a", "b")...))
		own := map[string][]byte{
			"table-final.tex": read(t, folder, "table-dominoes.tex"),
			"by-hand.svg":     read(t, folder, "by-dominoes.svg"),
			"by-hand.pdf":     read(t, folder, "by-dominoes.pdf"),
			"scatter-1-3.pdf": []byte("%PDF by another program"),
			"notes.txt":       nil,
		}
		if hasManifest {
			own["table-dominoes.tex"] = append(read(t, folder, "table-dominoes.tex"), "% edited"...)
		} else {
			os.Remove(filepath.Join(folder, ".pipscp-files"))
		}
		plain := load(t, result("a", "p", "solved", 1))
		want := namesIn(saved(t, plain))
		for name, content := range own {
			want = append(want, name)
			if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		slices.Sort(want)
		for range 2 {
			_, err := plain.Save(filepath.Join(filepath.Dir(folder), "report.html"))
			if got := namesIn(folder); err != nil || !slices.Equal(got, want) {
				t.Errorf("the folder holds %v, not %v (%v)", got, want, err)
			}
		}
	}
}

func namesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
