package rows

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/sente-bot/sente/games"
)

// maxStatement is longer than any problem statement. Beyond it, a text is data.
const maxStatement = 256 << 10

// samples returns what stands under each input heading, up to the next heading.
func (d *document) samples() (samples []span) {
	if len(d.src) > maxStatement || !mentionsInput(d.src) {
		return nil
	}
	headings := heading.FindAllSubmatchIndex(d.src, -1)
	for i, h := range headings {
		body := span{h[1], len(d.src)}
		if i+1 < len(headings) {
			body.end = headings[i+1][0]
		}
		if mentionsInput(d.src[h[0]:h[1]]) && startsWithData.Match(d.src[body.start:body.end]) {
			samples = append(samples, body)
		}
	}
	return samples
}

// readSamples returns the cases of all the samples, in order.
func (d *document) readSamples(samples []span) (Input, error) {
	if len(samples) == 1 {
		return d.readSection(samples[0])
	}
	var all Input
	var inDoubt []int
	for _, sample := range samples[:min(len(samples), maxRuns)] {
		in, err := d.readSection(sample)
		if e, ok := errors.AsType[*games.CaseError](err); ok {
			return Input{}, InCase(len(all.Rows)+e.Case, 0, e.Err)
		} else if err != nil {
			return Input{}, InCase(len(all.Rows)+1, d.lineOf(sample.start), err)
		}
		if in.MaybeCount && startsWithCount(in.Rows[0]) {
			inDoubt = append(inDoubt, len(all.Rows))
		}
		all.Rows, all.Counted, all.Ignored = append(all.Rows, in.Rows...), all.Counted || in.Counted, cmp.Or(all.Ignored, in.Ignored)
	}
	if len(samples) > maxRuns {
		return Input{}, PastLimit(TooManyCases, maxRuns)
	}
	// The samples of one problem share a layout.
	if all.Counted || len(inDoubt) == len(samples) && !bytes.ContainsAny(d.src[samples[0].start:samples[0].end], openerChars) {
		for _, i := range inDoubt {
			all.Rows[i], all.Counted = all.Rows[i][1:], true
		}
	}
	return all, nil
}
