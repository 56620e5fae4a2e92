// Package home knows in which package the running program's cells lie, and so which types are the author's.
package home

import (
	"reflect"
	"strings"
)

// Path is the import path of that package. Marking links many programs into one, and sets it before the first cell.
var Path = "main"

// TypeName returns how a type would print if the cells lay in package main.
func TypeName(t reflect.Type) string {
	return strings.ReplaceAll(t.String(), Path+".", "main.") // type arguments print with their whole paths
}
