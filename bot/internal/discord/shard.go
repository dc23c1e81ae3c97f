package discord

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/gorilla/websocket"
)

const (
	// steadyAfter is how long a connection must last to reset the backoff.
	steadyAfter = time.Minute
	// maxResumes is how many resumes may be sent and fail in a row before identifying afresh.
	// A connection that fails before it sends one says nothing against the session.
	maxResumes = 3
	// resumeAddressTimeout is how long the session's own address is tried. That host may be
	// gone for good, so the resume then goes to the shard's first address.
	resumeAddressTimeout = time.Minute
	// maxImmediateResumes is how many times in a row Discord may ask for a reconnect and get it at once.
	maxImmediateResumes = 3
)

// A shard keeps one session open, and replaces it when it cannot be resumed.
type shard struct {
	*Gateway
	id, count int
	address   *url.URL
	endTurn   func() // set while it holds its turn to identify
}

func (s *shard) awaitIdentifyTurn(ctx context.Context) (err error) {
	s.endTurn, err = s.pacer.wait(ctx, s.id)
	return err
}

// supervise keeps the shard connected until ctx ends or Discord refuses it for
// good. The shard must hold its turn to identify.
func (s *shard) supervise(ctx context.Context) error {
	session := s.newSession(s.id, s.count)
	address := s.address
	var downSince time.Time
	failedResumes := 0
	for failures := 0; ; failures++ {
		cause := session.open(ctx, address)
		if s.endTurn != nil {
			s.endTurn()
			s.endTurn = nil
		}

		if cause == nil {
			failedResumes = 0
			opened := s.Clock.Now()
			cause = s.serve(ctx, session)
			downSince = s.Clock.Now()
			if downSince.Sub(opened) >= steadyAfter {
				failures = 0
			}
		} else if session.socket.hasLoggedIn() {
			failedResumes++
		}
		if fatal := fatalClose(cause); fatal != nil {
			return fatal
		}

		if err := s.pause(ctx, fmt.Errorf("%s: %w", address, cause), failures); err != nil {
			return err
		}

		address = session.resumeAddress(s.address)
		if address != nil && failedResumes < maxResumes && resumable(cause) && !session.mayBeDeadlocked {
			session.awaitClose(ctx)
			if s.Clock.Since(downSince) >= resumeAddressTimeout {
				address = s.address
			}
			continue
		}

		session = s.newSession(s.id, s.count)
		address = s.address
		failedResumes = 0
		if err := s.awaitIdentifyTurn(ctx); err != nil {
			return err
		}
	}
}

// pause backs off before the next connection, unless Discord has asked for one.
func (s *shard) pause(ctx context.Context, cause error, failures int) error {
	if errors.Is(cause, errReconnect) && failures < maxImmediateResumes {
		s.Log.Info("resuming, as Discord asked", "shard", s.id)
		return ctx.Err()
	}
	cause = s.redactError(cause) // the reason in a close frame may quote the login
	return s.backOff(ctx, fmt.Sprintf("shard %d is disconnected", s.id), cause, failures)
}

// serve shows the shard as up for as long as its socket lasts, and returns why that failed.
func (s *shard) serve(ctx context.Context, session *session) error {
	socket := session.socket
	s.setUp(s.id, func(ctx context.Context, since time.Time) bool {
		return socket.confirm(ctx, since, session.lastEvent.Load())
	})
	defer s.setUp(s.id, nil)
	s.Log.Info("connected", "shard", s.id, "shards", s.count)
	return session.wait(ctx)
}

// The gateway's close codes that the bot acts on.
const (
	closeBadToken          = 4004
	closeInvalidSequence   = 4007
	closeSessionTimedOut   = 4009
	closeInvalidShard      = 4010
	closeShardingRequired  = 4011
	closeInvalidVersion    = 4012
	closeInvalidIntents    = 4013
	closeDisallowedIntents = 4014
)

// resumable reports whether a session can be opened again after this end of its socket.
func resumable(err error) bool {
	if errors.Is(err, errInvalidSession) {
		return false
	}
	code := closeCode(err)
	return code != closeInvalidSequence && code != closeSessionTimedOut
}

func closeCode(err error) int {
	if e, ok := errors.AsType[*websocket.CloseError](err); ok {
		return e.Code
	}
	return 0
}

// fatalClose explains a close code after which reconnecting cannot help.
func fatalClose(err error) error {
	var why string
	switch closeCode(err) {
	case closeBadToken:
		return ErrBadToken
	case closeInvalidShard:
		why = "the shard is invalid: check SHARD_COUNT and SHARD_IDS"
	case closeShardingRequired:
		why = "the bot needs more shards: raise SHARD_COUNT, or unset it and restart"
	case closeInvalidVersion:
		why = "this version of its API is gone: upgrade Sente"
	case closeInvalidIntents, closeDisallowedIntents:
		why = "it does not allow the bot's intents: upgrade Sente"
	default:
		return nil
	}
	return fmt.Errorf("the gateway was closed by Discord with code %d; %s", closeCode(err), why)
}
