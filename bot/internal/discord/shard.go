package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

const (
	// steadyAfter is how long a connection must last to reset the backoff.
	steadyAfter = time.Minute
	// maxResumes is how many resumes may fail in a row before identifying afresh.
	maxResumes = 3
	// maxImmediateResumes is how many disconnects in a row it takes for even op 7 to back off.
	maxImmediateResumes = 3
)

// A shard supervises one gateway connection.
type shard struct {
	*Gateway
	id, count int
	url       string
	endTurn   func() // set while it holds its turn to identify
}

func (s *shard) awaitIdentifyTurn(ctx context.Context) (err error) {
	s.endTurn, err = s.pacer.wait(ctx, s.id)
	return err
}

// supervise keeps the shard connected until ctx ends or Discord refuses it for
// good. It is called with the turn to identify.
func (s *shard) supervise(ctx context.Context) error {
	var resume session
	for failures, resumes := 0, 0; ; failures++ {
		conn := newConnection(s, resume)
		err := conn.open(ctx)
		if s.endTurn != nil {
			s.endTurn()
			s.endTurn = nil
		}
		if resumes++; err == nil {
			since := s.Clock.Now()
			s.setConnection(s.id, conn)
			s.Log.Info("connected", "shard", s.id, "shards", s.count)
			err, resumes = conn.wait(ctx), 0
			s.setConnection(s.id, nil)
			if s.Clock.Since(since) >= steadyAfter {
				failures = 0
			}
		}
		keep := ctx.Err() == nil && resumes < maxResumes && resumable(err)
		if resume = conn.close(!keep); !keep || resume.ID == "" {
			resume, resumes = session{}, 0
		}
		if fatal := fatalClose(err); fatal != nil {
			return fatal
		}
		if resume.ID != "" && errors.Is(err, errReconnect) && failures < maxImmediateResumes {
			s.Log.Info("resuming, as Discord asked", "shard", s.id)
			continue
		}
		if err := s.backOff(ctx, fmt.Sprintf("shard %d is disconnected", s.id), err, failures); err != nil {
			return err
		}
		if resume.ID == "" {
			if err := s.awaitIdentifyTurn(ctx); err != nil {
				return err
			}
		}
	}
}

// resumable reports whether a session can outlive this end of its connection.
func resumable(err error) bool {
	const invalidSequence, sessionTimedOut = 4007, 4009
	code := closeCode(err)
	return code != invalidSequence && code != sessionTimedOut && !errors.Is(err, errInvalidSession)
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
	case 4004:
		return ErrBadToken
	case 4010:
		why = "the shard is invalid: check SHARD_COUNT and SHARD_IDS"
	case 4011:
		why = "the bot needs more shards: raise SHARD_COUNT, or unset it and restart"
	case 4012:
		why = "this version of its API is gone: upgrade Sente"
	case 4013, 4014:
		why = "it does not allow the bot's intents: upgrade Sente"
	default:
		return nil
	}
	return fmt.Errorf("the gateway was closed by Discord with code %d; %s", closeCode(err), why)
}

// receive handles an event, and reports whether it completes a handshake.
func (s *shard) receive(e *discordgo.Event) (ready bool) {
	switch e.Type {
	case "INTERACTION_CREATE":
		s.dispatcher.dispatch(e)
	case "READY":
		data := decode[struct {
			Application, User struct{ ID snowflake.ID }
			Guilds            []wireGuild
		}](e)
		roster := &Roster{Shard: s.id, ShardCount: s.count}
		for _, guild := range data.Guilds {
			roster.Guilds = append(roster.Guilds, guild.ID)
		}
		s.queueChange(GuildChange{Roster: roster})
		app := cmp.Or(data.Application.ID, data.User.ID)
		if s.id == 0 && len(s.app) == 0 {
			s.app <- app
		}
		if s.config.Ready != nil {
			s.config.Ready(app)
		}
		return true
	case "RESUMED":
		return true
	default:
		if change, ok := guildChange(e); ok {
			s.queueChange(change)
		}
	}
	return false
}

// decode returns as much of an event as fits a T.
func decode[T any](e *discordgo.Event) (data T) {
	_ = json.Unmarshal(e.RawData, &data)
	return data
}
