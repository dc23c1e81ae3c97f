package rows

import "bytes"

// readUndressed reads a piece again without its dressing: the marks of TeX and
// Markdown, an answer after an arrow, an "and" between numbers, and a unit. If it has
// none, the refusal stands.
func (d *document) readUndressed(piece span, refusal error) (reading, error) {
	bare := *d
	bare.src = bytes.Clone(d.src[:piece.end])
	text := piece.of(bare.src)
	blankTeX(text)
	blankMarkdown(text)
	answers := blankAnswers(text)
	replaceAnd(text)
	u := blankUnit(text)
	if bytes.Equal(text, piece.of(d.src)) {
		return reading{}, refusal
	}

	in, err := bare.readAnyShape(piece)
	someLackUnit := err == nil && u.uses > 0 && in.count() != u.uses
	switch {
	case someLackUnit && u.uses == 1 && causeOf(refusal) == Grouping: // 1,200円 may be one number
		return reading{}, refusal
	case u.isSign && (u.mixed || someLackUnit):
		return reading{}, d.refuse(MixedUnits, u.first.movedBy(piece.start))
	case someLackUnit: // the word was no unit after all
		return reading{}, refusal
	case err != nil:
		return reading{}, err
	}
	for _, answer := range answers {
		in.ledger.leaveOut(answer.movedBy(piece.start))
	}
	return in, nil
}
