package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/xuri/excelize/v2"

	"example.com/lectern/nn/dataset/internal/table"
)

const (
	maxUnzipped = 512 << 20
	// Sheets of numbers shrink some 5 to 30 times. Past smallUnzipped, a
	// workbook that shrank more than maxShrinkage times is refused unread.
	maxShrinkage  = 200
	smallUnzipped = 4 << 20
)

// withWorkbook opens a file, calls read, and vouches for the result.
func withWorkbook(file []byte, read func(*workbook) (*table.Table, error)) (*table.Table, error) {
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, errors.New("not an xlsx workbook, or cut off; save .xls files and those with a password as plain .xlsx")
	}
	// Package zip never yields more than the size that a part declares.
	room := uint64(min(maxUnzipped, max(smallUnzipped, maxShrinkage*int64(len(file)))))
	limit := room
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return nil, fmt.Errorf("the workbook unzips to more than the limit of %d MiB for a file of its size", limit>>20)
		}
		room -= part.UncompressedSize64
	}

	// Excelize takes damage in a sheet for its end, which would lose rows
	// silently. So the archive is verified while it reads.
	verdict := make(chan error, 1)
	go func() { verdict <- verify(archive) }()
	t, err := openAndRead(file, read)
	if damage := <-verdict; damage != nil {
		return nil, damage
	}
	return t, err
}

func openAndRead(file []byte, read func(*workbook) (*table.Table, error)) (*table.Table, error) {
	// Equal limits keep every part in memory, out of the temporary folder.
	f, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped})
	if err != nil {
		return nil, fmt.Errorf("not an xlsx workbook: %w", err)
	}
	defer f.Close()
	if len(f.GetSheetList()) == 0 {
		return nil, errors.New("not an xlsx workbook: it has no sheets; save .ods files as .xlsx")
	}
	return read(newWorkbook(f))
}

// verify checks the checksum and syntax of the parts that hold cells and formats.
func verify(archive *zip.Reader) error {
	for _, part := range archive.File {
		if path.Ext(part.Name) != ".xml" || path.Dir(part.Name) != "xl" && path.Dir(part.Name) != "xl/worksheets" {
			continue
		}
		if err := verifyXML(part); err != nil {
			return fmt.Errorf("the workbook is damaged: %s: %w", part.Name, err)
		}
	}
	return nil
}

func verifyXML(part *zip.File) error {
	r, err := part.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	for decoder := xml.NewDecoder(r); err == nil; {
		_, err = decoder.Token()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
