package jumps

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
)

// Go's own compiler and linker are the large test: package browser runs them, shortened, on every kind of cell.

// A function of the tests takes a place, and has a trail of the places that it has passed and a count of its jumps.
const place, trail, count = 0, 1, 2

// moduleOf returns a module that exports a function from i32 to i32 as "f".
func moduleOf(code []byte) []byte {
	const i32 = 0x7f
	body := slices.Concat([]byte{1, 2, i32}, code, []byte{opEnd})
	module := []byte("\x00asm\x01\x00\x00\x00")
	module = appendSized(append(module, 1), []byte{1, 0x60, 1, i32, 1, i32})
	module = appendSized(append(module, 3), []byte{1, 0})
	module = appendSized(append(module, 7), []byte{1, 1, 'f', 0, 0})
	return appendSized(append(module, 10), appendSized([]byte{1}, body))
}

// randomFunction has the form of Go's. An unruly one also does what Go's compiler does not.
func randomFunction(r *rand.Rand, isUnruly bool) (code []byte) {
	const add, multiply, and, above, leave = 0x6a, 0x6c, 0x71, 0x4b, 0x0f
	places := 1 + r.IntN(6)
	write := func(instructions ...byte) { code = append(code, instructions...) }
	// note adds a number from the stack to the trail.
	note := func() { write(opLocalGet, trail, opConst, 31, multiply, add, opLocalSet, trail) }

	write(opBlock, noType, opLoop, noType)
	write(bytes.Repeat([]byte{opBlock, noType}, places)...)
	write(opLocalGet, place, opBranchTable, byte(places))
	for range places + 1 {
		write(byte(r.IntN(places)))
	}
	for open := places - 1; open >= 0; open-- {
		write(opEnd, opConst, byte(open+1))
		note()
		if isUnruly && r.IntN(8) == 0 {
			write(opLocalGet, place)
			note()
		}
		write(opLocalGet, count, opConst, 1, add, opLocalSet, count)
		write(opLocalGet, count, opConst, 40, above, opIf, noType, opLocalGet, trail, leave, opEnd)

		write(opLocalGet, trail, opConst, byte(1+r.IntN(7)), and, opIf, noType)
		if !isUnruly || r.IntN(8) > 0 {
			write(opConst, byte(r.IntN(places+2)), opLocalSet, place)
		}
		write(opBranch, byte(open+1), opEnd)
	}
	write(opEnd, opEnd, opLocalGet, trail)
	return code
}

// results returns what the function of a module gives for each place to start at.
func results(t *testing.T, module []byte) (all []uint64) {
	t.Helper()
	runtime := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(t.Context())
	instance, err := runtime.Instantiate(t.Context(), module)
	if err != nil {
		t.Fatalf("%v in %x", err, module)
	}
	for start := range uint64(8) {
		result, err := instance.ExportedFunction("f").Call(t.Context(), start)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, result...)
	}
	return all
}

func TestAShortenedModuleDoesTheSame(t *testing.T) {
	const seeds = 1000
	shorter := 0
	for seed := range uint64(seeds) {
		module := moduleOf(randomFunction(rand.New(rand.NewPCG(seed, 0)), seed%2 == 0))
		short := Shorten(module)
		if got, want := results(t, short), results(t, module); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		if len(short) < len(module) {
			shorter++
		}
	}
	if shorter < seeds/3 {
		t.Errorf("only %d of %d modules got shorter", shorter, seeds)
	}
}

func TestAFunctionWithAnUnknownInstructionStaysAsItIs(t *testing.T) {
	code := randomFunction(rand.New(rand.NewPCG(1, 0)), false)
	if len(Shorten(moduleOf(code))) == len(moduleOf(code)) {
		t.Fatal("the function has no jump to shorten")
	}
	const vectorPrefix = 0xfd
	module := moduleOf(binary.AppendUvarint(append(code, vectorPrefix), 17))
	if !bytes.Equal(Shorten(module), module) {
		t.Error("it was changed")
	}
}

func FuzzShortenFunction(f *testing.F) {
	for seed := range uint64(4) {
		f.Add(append([]byte{0}, randomFunction(rand.New(rand.NewPCG(seed, 0)), true)...))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if short := shortenFunction(body); len(short) > len(body) {
			t.Errorf("%x grew into %x", body, short)
		}
	})
}
