package track

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"example.com/lectern/runner/internal/compile/lower"
)

// A function that a later Go adds to os has to be sorted here before it is trusted.
func TestEveryFunctionOfOSIsAccountedFor(t *testing.T) {
	heard := strings.Fields(`Chdir CopyFS Create CreateTemp DirFS Expand ExpandEnv Getenv LookupEnv Lstat MkdirAll Open
		OpenFile OpenInRoot ReadDir ReadFile StartProcess Stat TempDir UserCacheDir UserConfigDir UserHomeDir WriteFile`)
	inspected := strings.Fields(`Environ Hostname Readlink`)
	harmless := strings.Fields(`Clearenv Executable Exit FindProcess Getegid Geteuid Getgid Getgroups Getpagesize Getpid
		Getppid Getuid Getwd IsExist IsNotExist IsPathSeparator IsPermission IsTimeout NewFile NewSyscallError Pipe
		SameFile Setenv Unsetenv`)
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, "os")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("package os does not load:", err)
	}
	pkg := loaded[0].Types
	known := slices.Concat(heard, inspected, harmless, replaced, unseen)
	for _, name := range pkg.Scope().Names() {
		function, isFunction := pkg.Scope().Lookup(name).(*types.Func)
		if isFunction && function.Exported() && !slices.Contains(known, name) {
			t.Errorf("os.%s is in no list", name)
		}
	}
}

func TestInstrument(t *testing.T) {
	for code, want := range map[string]struct{ source, untracked string }{
		`import "os"; var f = os.Remove`:                           {source: "f = lecternFiles.Remove"},
		`import sys "os"; func f() { sys.Rename("a", "b") }`:       {source: "{ lecternFiles.Rename("},
		`import "os"; func f(os T) { os.Remove() }; var _ os.File`: {source: "{ os.Remove() }"},
		`import "os"; const s = "os.Remove"; var _ os.File`:        {source: `"os.Remove"`},
		`import "os"; var f = os.Chmod`:                            {untracked: "it calls os.Chmod"},
		`import . "os"; var f = Remove`:                            {untracked: "it calls os.Remove by a dot import"},
	} {
		var sight Sight
		got := sight.Instrument(lower.Program{Source: "package main; " + code}).Source
		if !strings.Contains(got, want.source) || sight.Untracked != want.untracked {
			t.Errorf("%s became %s, with %+v", code, got, sight)
		}
	}
}

func TestWhatCannotBeReadIsNotTrusted(t *testing.T) {
	for names, want := range map[string]string{
		"main.main net.ParseIP net.IP.String net.(*AddrError).Error net.init": "",
		"main.main net.(*Dialer).DialContext net.aRenamedSocket":              "it can use the network",
		"main.main net.SomethingNew":                                          "it can use the network",
		"a table in another format":                                           "Lectern cannot tell which functions it calls",
	} {
		var sight Sight
		padding := strings.Repeat("x", 128<<10-20) // so that some names lie across two pieces
		found, err := functionNames(strings.NewReader(padding + strings.ReplaceAll(" "+names+" ", " ", "\x00")))
		if err != nil {
			t.Fatal(err)
		}
		sight.inspectFunctions(found)
		if sight.Untracked != want {
			t.Errorf("%s: got %q, want %q", names, sight.Untracked, want)
		}
	}
}
