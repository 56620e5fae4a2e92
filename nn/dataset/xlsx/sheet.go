package xlsx

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/lectern/nn/dataset/internal/table"
)

type workbook struct {
	*excelize.File
	hasDates bool // whether any style is that of a date or time
}

// dateAndTime is the built-in format m/d/yy hh:mm.
const dateAndTime = 22

// newWorkbook gives every date style one format and the other styles none.
// Excelize's row reader tells no cell's style, but then a date is exactly a cell
// whose formatted text gains a colon.
func newWorkbook(f *excelize.File) *workbook {
	w := &workbook{File: f}
	if f.Styles == nil || f.Styles.CellXfs == nil {
		return w
	}
	custom := map[int]string{}
	if f.Styles.NumFmts != nil {
		for _, format := range f.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
		f.Styles.NumFmts = nil
	}
	for i := range f.Styles.CellXfs.Xf {
		style := &f.Styles.CellXfs.Xf[i]
		if style.NumFmtID != nil && isDateFormat(*style.NumFmtID, custom) {
			style.NumFmtID, w.hasDates = new(dateAndTime), true
		} else {
			style.NumFmtID = nil
		}
	}
	return w
}

// literals matches the parts of a number format that are not placeholders.
var literals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// isDateFormat knows the built-in formats of ECMA-376, part 1, 18.8.30.
func isDateFormat(id int, custom map[int]string) bool {
	if code, ok := custom[id]; ok {
		return strings.ContainsAny(literals.ReplaceAllString(code, ""), "dmyhsDMYHS")
	}
	return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58 || 71 <= id && id <= 81
}

func (w *workbook) read(sheet string, options table.Options) (*table.Table, error) {
	next, err := w.rows(sheet)
	if err != nil {
		return nil, err
	}
	isText := func(row, column int) bool {
		kind, _ := w.GetCellType(sheet, table.Letter(column)+strconv.Itoa(row))
		return kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber
	}
	t, err := table.Read(table.Source{Next: next, IsText: isText}, options)
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", sheet, err)
	}
	return t, nil
}

func (w *workbook) sample(sheet string) ([]table.Row, error) {
	next, err := w.rows(sheet)
	if err != nil {
		return nil, err
	}
	return table.Sample(next)
}

// rows returns a function that yields the rows of a sheet. The iterators need
// no closing, as the workbook is all in memory.
func (w *workbook) rows(sheet string) (func() (table.Row, error), error) {
	stored, err := w.Rows(sheet)
	if err != nil {
		return nil, fmt.Errorf("there is no sheet %q; the sheets are %s", sheet, table.List(w.GetSheetList()))
	}
	formatted, err := w.Rows(sheet)
	if err != nil {
		return nil, err
	}
	number, cells := 0, 0
	return func() (row table.Row, err error) {
		if !stored.Next() {
			if err := stored.Error(); err != nil {
				return row, err
			}
			return row, io.EOF
		}
		number++
		row.Number = number
		row.Cells, err = stored.Columns(excelize.Options{RawCellValue: true})
		if err == nil && w.hasDates {
			err = markDates(row.Cells, formatted)
		}
		// One cell far to the right makes a row of thousands.
		if cells += len(row.Cells); cells > table.MaxValues {
			err = table.ErrTooManyValues
		}
		// Excelize keeps a last cell that is empty only if it has a formula.
		if err == nil && len(row.Cells) > 0 && row.Cells[len(row.Cells)-1] == "" && row.Blank() {
			err = errors.New("its formulas have no saved results; delete them, or open the workbook in a spreadsheet and save it")
		}
		if err != nil {
			return row, fmt.Errorf("row %d: %w", number, err)
		}
		return row, nil
	}, nil
}

// markDates replaces the cells that the next formatted row shows as dates.
// Spreadsheets turn 5.1 into the 5th of January and store a count of days.
func markDates(cells []string, formatted *excelize.Rows) error {
	formatted.Next()
	shown, err := formatted.Columns()
	for i := range min(len(cells), len(shown)) {
		if strings.Contains(shown[i], ":") && !strings.Contains(cells[i], ":") {
			cells[i] = table.Date
		}
	}
	return err
}
