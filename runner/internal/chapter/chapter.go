// Package chapter parses one Markdown file into its prose and the code that it runs.
package chapter

import (
	"time"

	"github.com/yuin/goldmark/ast"
)

// An Edition says who a build is for.
type Edition string

// The editions.
const (
	Student    Edition = "student"
	Instructor Edition = "instructor"
)

// DefaultTimeout is how long a chapter may run unless its front matter says otherwise.
const DefaultTimeout = 5 * time.Minute

// A Chapter is a Markdown file as one edition sees it.
type Chapter struct {
	Name   string // its path in the course, with slashes and without ".md"
	File   string // its path as messages give it
	Source []byte // its text, without BOM and with "\n" line ends; Doc and all positions refer to it
	Doc    ast.Node

	Draft   bool
	Timeout time.Duration
	// Solved is true in the instructor's edition and under "solutions: show".
	// Otherwise neither Doc nor Code has anything of a [!SOLUTION] block.
	Solved bool

	// Code is what runs, in order: the cells (less those with "eval: false" or
	// "source:") and the values in prose. A caption's values follow their cell.
	Code []*Code
	// Quotes are the declarations that "source:" options ask for.
	Quotes []Quote
}
