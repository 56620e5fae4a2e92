//go:build unix && !linux

package replay

import "syscall"

var dup2 = syscall.Dup2
