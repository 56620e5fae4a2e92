package lower

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/guest/resume"
)

// Records are where programs keep the values that slow cells left, for one another.
type Records struct {
	// Folder is for one version of the packages that the cells import.
	Folder string
	// MaxBytes, unless it is 0, keeps those of all cells that leave no more than this, and no others.
	MaxBytes int
}

// Changed returns the cells whose code, or the code of a cell that they need, is not that of any in
// an earlier form of the chapter.
func (c *Chapter) Changed(before *Chapter) (changed []int) {
	known := map[string]bool{}
	for _, cell := range before.Cells {
		known[cell.Sum] = true
	}
	for i, cell := range c.Cells {
		if cell.Runs && !known[cell.Sum] {
			changed = append(changed, i)
		}
	}
	return changed
}

// Partial is Main for a program that runs only some cells, after the earlier ones that they need.
// Those of the latter that are in the records are restored from there, and report no output.
// The chapter must have been lowered by this process.
func (c *Chapter) Partial(targets []int, records Records) Program {
	return c.partial(targets, fmt.Sprintf("%#v", targets), records)
}

// partial returns a program that can run any of the targets, and runs those that the expression chosen gives.
func (c *Chapter) partial(targets []int, chosen string, records Records) Program {
	names := c.mainNames()
	imports := []Import{{names.resume, program.PartialPath}}
	var facts, calls, constants strings.Builder
	variables := map[string]bool{}
	for _, i := range resume.Plan(c.facts, targets) {
		_, fields, _ := strings.Cut(fmt.Sprintf("%#v", c.facts[i]), "{")
		fmt.Fprintf(&facts, "%d: {%s,\n", i, fields)
		if call := c.call(i); call != "" {
			fmt.Fprintf(&calls, "case %d:\n%sreturn %t\n", i, call, !c.Cells[i].Expects)
			for _, name := range slices.Concat(c.facts[i].Changes, c.facts[i].Shares) {
				variables[name] = true
			}
		}
	}
	for k, member := range c.Constants {
		name := fmt.Sprint(names.resume, "0", k)
		imports = append(imports, Import{name, member.Path})
		fmt.Fprintf(&constants, "%q: %s.%s,\n", member.Path+"."+member.Name, name, member.Name)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s.Between()\n", names.harness)
	fmt.Fprintf(&b, "%s := &%s.Program{Folder: %q, MaxBytes: %d, Cells: []%[2]s.Cell{\n%[5]s}}\n",
		names.program, names.resume, records.Folder, records.MaxBytes, &facts)
	fmt.Fprintf(&b, "%s.Rules.Data = %#v\n", names.program, c.data)
	fmt.Fprintf(&b, "%s.Rules.Constants = map[string]any{\n%s}\n", names.program, &constants)
	fmt.Fprintf(&b, "%s.Variables = map[string]any{\n", names.program)
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		fmt.Fprintf(&b, "%q: &%[1]s,\n", name)
	}
	b.WriteString("}\n")
	fmt.Fprintf(&b, "%s.Slow = %s.Slow\n", names.program, names.resume)
	fmt.Fprintf(&b, "%s.Run(%s, func(%[1]s int) bool {\nswitch %[1]s {\n%[3]s}\nreturn false\n})\n",
		names.program, chosen, &calls)
	return c.program(b.String(), imports)
}
