package discord

import (
	"errors"
	"time"
)

// NonceLife is how long Discord can be trusted to remember a nonce.
const NonceLife = 2 * time.Minute

// ErrTooLate means that a post may have arrived under a nonce that Discord has since
// forgotten, so another try could show it twice.
var ErrTooLate = errors.New("the post may have arrived, and it is too late to repeat it safely")

// A Once is a post that must not appear twice, through a crash or with two processes.
//
// A claim is the time since which the post may have arrived. It is stored before each try,
// and all tries under one claim have the same nonce.
type Once struct {
	Claimed time.Time // as it is stored; zero if no try can have arrived
	// Claim stores a claim by compare-and-swap, and so fails if another process is posting.
	Claim func(claimed time.Time) error
	// Send posts the message, with a nonce that is the same whenever the claim is.
	Send func(claimed time.Time) error
}

// A Try is what came of one try at a [Once].
type Try struct {
	Fate Fate
	Err  error // Discord's, unless the post was sent
	// Claimed is the claim to keep stored if the post was not sent.
	Claimed time.Time
}

// TryOnce makes one try at a post. It fails with [ErrTooLate], or with the claim's error,
// before it sends anything.
func (c *Client) TryOnce(post Once) (Try, error) {
	now := c.Clock.Now()
	claimed := post.Claimed
	if claimed.IsZero() {
		claimed = now
	}
	if now.Sub(claimed) >= NonceLife {
		return Try{}, ErrTooLate
	}
	if err := post.Claim(claimed); err != nil {
		return Try{}, err
	}

	err := post.Send(claimed)
	try := Try{Fate: FateOf(err), Err: err, Claimed: post.Claimed}
	if try.Fate == Unknown {
		try.Claimed = claimed
	}
	return try, nil
}
