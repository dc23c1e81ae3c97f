package match

import "slices"

// A Change is the matches that one action writes, whole or not at all.
type Change []Match

// Last returns the match to show.
func (c Change) Last() Match { return c[len(c)-1] }

// ReplaceLast returns c with its last match replaced by a further change to it.
func (c Change) ReplaceLast(next ...Match) Change { return slices.Concat(c[:len(c)-1], next) }

// Was returns m as it was stored before its change: zero, if it is new.
func (m Match) Was() Match {
	if m.was == nil {
		return Match{}
	}
	return *m.was
}

// beginChange returns m ready to be changed: it remembers what is stored, for
// [Match.Was], unless an earlier step of the same change has done so.
func (m Match) beginChange() Match {
	if m.Was().Revision == m.Revision {
		return m
	}
	stored := m
	stored.was = nil // or every earlier revision would stay in memory
	m.was = &stored
	return m
}
