package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/lectern/runner/internal/chapter"
)

// editionFlag is the value of --edition.
type editionFlag struct{ edition *chapter.Edition }

func (f editionFlag) String() string { return string(*f.edition) }

func (editionFlag) Type() string { return "name" }

func (f editionFlag) Set(name string) error {
	*f.edition = chapter.Edition(name)
	if *f.edition != chapter.Student && *f.edition != chapter.Instructor {
		return errors.New("the editions are student and instructor")
	}
	return nil
}

func addEditionFlag(command *cobra.Command, edition *chapter.Edition) {
	*edition = chapter.Student
	command.Flags().Var(editionFlag{edition}, "edition", "student, or instructor for solutions and drafts")
	cobra.CheckErr(command.RegisterFlagCompletionFunc("edition",
		cobra.FixedCompletions([]string{string(chapter.Student), string(chapter.Instructor)}, cobra.ShellCompDirectiveNoFileComp)))
}

// courseArgument returns the COURSE of a command line.
func courseArgument(arguments []string) string {
	if len(arguments) == 0 {
		return "chapters"
	}
	return arguments[0]
}

func defaultOutput(edition chapter.Edition) string {
	if edition == chapter.Instructor {
		return "site-instructor"
	}
	return "site"
}

// count writes a number and its noun.
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
