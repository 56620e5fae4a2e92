//go:build unix

package replay

import (
	"os"
	"syscall"
)

func duplicate(file *os.File) *os.File {
	descriptor, err := syscall.Dup(int(file.Fd()))
	if err != nil {
		panic(err)
	}
	syscall.CloseOnExec(descriptor)
	return os.NewFile(uintptr(descriptor), file.Name())
}

func replace(file, with *os.File) {
	if err := dup2(int(with.Fd()), int(file.Fd())); err != nil {
		panic(err)
	}
}
