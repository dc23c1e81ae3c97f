package main

import (
	"fmt"
	"io"
	"time"
)

// progress passes writes on to out, and once a second says on screen how far they have got.
type progress struct {
	out, screen    io.Writer
	written, total int64 // in bytes
	now            func() time.Time
	shown          time.Time // when the last report was made
	width          int       // of the last report, so that clear can blank it
}

func (p *progress) Write(data []byte) (int, error) {
	n, err := p.out.Write(data)
	p.written += int64(n)

	if p.now().Sub(p.shown) >= time.Second {
		percent := 100 * float64(p.written) / float64(p.total)
		p.width, _ = fmt.Fprintf(p.screen, "\r%.1f%% of %d MB", percent, p.total>>20)
		p.shown = p.now()
	}
	return n, err
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.screen, "\r%*s\r", p.width, "")
	}
}
