package rows

import (
	"bytes"
)

// readUndressed reads a piece again without its marks and its unit. If it has
// neither, the refusal stands.
func (d *document) readUndressed(piece span, refusal error) (Input, error) {
	bare := *d
	bare.src = bytes.Clone(d.src[:piece.end])
	text := bare.src[piece.start:]
	blankTeX(text)
	blankMarkdown(text)
	replaceAnd(text)
	u := blankUnit(text)
	if bytes.Equal(text, d.src[piece.start:piece.end]) {
		return Input{}, refusal
	}
	in, err := bare.readAnyShape(piece)
	switch {
	case u.isSign && (u.mixed || err == nil && in.count() != u.uses):
		return Input{}, d.refuse(MixedUnits, span{piece.start + u.first.start, piece.start + u.first.end})
	case err == nil && u.uses > 0 && in.count() != u.uses:
		return Input{}, refusal
	}
	return in, err
}
