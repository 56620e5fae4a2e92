//go:build !amd64

package kernel

func vectorRoutines() []*routines { return nil }
