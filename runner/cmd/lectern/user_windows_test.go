package main

import "testing"

func ordinaryUser(*testing.T) func(*workplace) { return func(*workplace) {} }
