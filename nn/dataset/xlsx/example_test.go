package xlsx_test

import (
	"fmt"

	"example.com/lectern/nn/dataset"
	"example.com/lectern/nn/dataset/xlsx"
)

func ExampleLoadSheets() {
	s := dataset.Must(xlsx.LoadSheets("testdata/two-sheets.xlsx", "X", "y"))
	fmt.Println(s, s.Y)
	// Output: 3 examples of 4 features [10 1 2]
}
