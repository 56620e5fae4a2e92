package dataset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lectern/nn/dataset"
)

const (
	irisPath   = "../../chapters/data/iris-sepals.csv"
	digitsPath = "../../chapters/data/digits.png"
)

func write(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// dump writes a set on one line, with every digit of every value.
func dump(s *dataset.Set) string {
	text := fmt.Sprint(s.Columns, " ", s.Label)
	for i := range s.Len() {
		text += fmt.Sprint(" | ", s.Row(i))
		if s.Y != nil {
			text += " " + s.LabelName(s.Y[i])
		}
	}
	return text
}

func wantSet(t *testing.T, s *dataset.Set, want string) {
	t.Helper()
	if got := dump(s); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v\nwant one with %s", err, want)
	}
}
