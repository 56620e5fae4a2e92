package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"example.com/lectern/nn/internal/workload"
)

//go:embed peers.py
var script string

// python is the running script, which answers each line of JSON with another.
type python struct {
	Peers []string
	About string // versions, and the BLAS kernel in use

	cmd      *exec.Cmd
	requests io.WriteCloser
	answers  *json.Decoder
}

func startPython(program string) (*python, error) {
	p := &python{cmd: exec.Command(program, "-c", script)}
	p.cmd.Stderr = os.Stderr
	// Leave OpenBLAS free to choose its best kernel and block sizes.
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_CORETYPE=") || strings.HasPrefix(setting, "OPENBLAS_L2_SIZE=")
	})
	var err error
	if p.requests, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	p.answers = json.NewDecoder(answers)
	if err := p.answers.Decode(p); err != nil {
		p.close()
		return nil, fmt.Errorf("%s needs numpy and threadpoolctl: %w", program, err)
	}
	return p, nil
}

func (p *python) time(peer string, w workload.Workload) (seconds float64, err error) {
	request := struct {
		workload.Workload
		Peer string
		Rate float64
	}{w, peer, w.Rate()}
	if err := json.NewEncoder(p.requests).Encode(request); err != nil {
		return 0, err
	}
	err = p.answers.Decode(&seconds)
	return seconds, err
}

func (p *python) close() {
	p.requests.Close()
	_ = p.cmd.Wait() // any failure has shown itself as a missing answer
}
