package store

import (
	"context"
	"errors"
	"time"

	"github.com/sente-bot/sente/bot/internal/puzzle"
	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// A DailyPost is a server's standing order for the daily puzzle's invitation.
type DailyPost struct {
	Zone           puzzle.Zone // of its server, which whoever works with it must look up
	Guild, Channel snowflake.ID
	Hour           int    // in that zone
	Locale         string // of whoever set it
	State          PostState
	Due            time.Time
	Delivery
}

// A Delivery is the last invitation in a channel.
type Delivery struct {
	Day     int
	Claimed time.Time // since when it may have arrived unconfirmed; zero if that is settled
}

// A PostState says whether a daily post is made, and if not, why. It is stored.
type PostState string

// The states.
const (
	PostOn      PostState = "on"
	PostOff     PostState = "off"
	PostGone    PostState = "gone"    // the channel was deleted
	PostBarred  PostState = "barred"  // the bot may not post there
	PostRefused PostState = "refused" // for another reason that will not pass
)

func dailyPostColumns(p *DailyPost) columns {
	return columns{
		{"guild_id", &p.Guild}, {"channel_id", &p.Channel}, {"hour", &p.Hour}, {"locale", &p.Locale}, {"state", &p.State},
		{"day", &p.Day}, {"due_at", (*instant)(&p.Due)}, {"claimed_at", (*instant)(&p.Claimed)},
	}
}

// DailyPost returns a server's order, which is off if it never gave one.
func (s *Store) DailyPost(ctx context.Context, guild snowflake.ID) (DailyPost, error) {
	return selectRowOr(ctx, s.read, dailyPostColumns, DailyPost{Guild: guild, State: PostOff},
		`daily_posts WHERE guild_id = $1`, guild)
}

// LastDelivery returns a channel's last invitation, even if its server's order has moved
// elsewhere today. It is zero if none is known.
func (s *Store) LastDelivery(ctx context.Context, channel snowflake.ID) (Delivery, error) {
	fields := func(d *Delivery) values { return values{&d.Day, (*instant)(&d.Claimed)} }
	last, err := queryOne(ctx, s.read, fields, `SELECT day, claimed_at FROM daily_posts WHERE channel_id = $1`, channel)
	if !errors.Is(err, ErrNotFound) {
		return last, err
	}
	return queryOneOr(ctx, s.read, fields, Delivery{},
		`SELECT day, claimed_at FROM former_daily_channels WHERE channel_id = $1`, channel)
}

// SetDailyPost replaces a server's order.
func (s *Store) SetDailyPost(ctx context.Context, p DailyPost) error {
	rememberOldChannel := write(`INSERT INTO former_daily_channels (channel_id, day, claimed_at)
		SELECT channel_id, day, claimed_at FROM daily_posts WHERE guild_id = $1 AND channel_id <> $2
		ON CONFLICT (channel_id) DO UPDATE SET day = excluded.day, claimed_at = excluded.claimed_at`, p.Guild, p.Channel)
	replace := insert("daily_posts", dailyPostColumns(&p),
		`ON CONFLICT (guild_id)
		DO UPDATE SET channel_id = $2, hour = $3, locale = $4, state = $5, day = $6, due_at = $7, claimed_at = $8`)
	return s.run(ctx, rememberOldChannel, replace)
}

// SwapDailyPost records an order's progress. It fails with ErrConflict if the
// order has changed since it was read as old.
func (s *Store) SwapDailyPost(ctx context.Context, old, p DailyPost) error {
	return s.run(ctx, statement{
		query: `UPDATE daily_posts SET state = $4, day = $5, due_at = $6, claimed_at = $7
			WHERE guild_id = $1 AND channel_id = $2 AND due_at = $3 AND state = 'on'`,
		args: values{old.Guild, old.Channel, instant(old.Due), p.State, p.Day, instant(p.Due), instant(p.Claimed)},
		swap: true,
	})
}

// StopDailyPost turns a server's order off. Its last day is kept, so that turning
// it on again repeats nothing.
func (s *Store) StopDailyPost(ctx context.Context, guild snowflake.ID) error {
	_, err := s.exec(ctx, `UPDATE daily_posts SET state = 'off' WHERE guild_id = $1`, guild)
	return err
}

// LoseDailyChannel stops any order for a channel that was deleted.
func (s *Store) LoseDailyChannel(ctx context.Context, channel snowflake.ID) error {
	_, err := s.exec(ctx, `UPDATE daily_posts SET state = 'gone' WHERE channel_id = $1 AND state <> 'off'`, channel)
	return err
}

// DuePosts returns up to limit of a shard's orders whose time has come. Claimed
// ones are first, since they can be repeated safely only for a short while.
func (s *Store) DuePosts(ctx context.Context, shard Shard, now time.Time, limit int) ([]DailyPost, error) {
	return selectRows(ctx, s.read, dailyPostColumns, `daily_posts WHERE state = 'on' AND due_at <= $3 AND `+inShard+`
		ORDER BY claimed_at DESC, due_at LIMIT $4`, shard.ID, shard.Count, instant(now), limit)
}
