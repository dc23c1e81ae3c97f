package discord

import (
	"errors"
	"fmt"

	"github.com/gorilla/websocket"
)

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

// resumable reports whether a session can outlive this end of its connection.
func resumable(err error) bool {
	code := closeCode(err)
	return code != closeInvalidSequence && code != closeSessionTimedOut && !errors.Is(err, errInvalidSession)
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
