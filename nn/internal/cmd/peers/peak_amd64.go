package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX512F {
		multiplyAdd = multiplyAddAVX512
	}
}

func multiplyAddAVX512(rounds int)
