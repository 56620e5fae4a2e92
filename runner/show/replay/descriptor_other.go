//go:build !unix

package replay

import "os"

const needsUnix = "replay: GoNB notebooks run on Windows only under WSL or Docker"

func duplicate(*os.File) *os.File { panic(needsUnix) }

func replace(_, _ *os.File) { panic(needsUnix) }
