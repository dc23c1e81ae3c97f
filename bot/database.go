package bot

import (
	"context"
	"fmt"
	"time"

	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	pruneEvery = time.Hour
	// backupEvery is how often the day's backup is looked for, and so how soon a failed one is tried again.
	backupEvery = 10 * time.Minute
	// restoreGrace is how long a new database leaves alone the backups of the one that it replaces.
	restoreGrace = 24 * time.Hour
)

// dbMaintenance is a process's claim on its shards, its backups, and its progress in deleting old games.
type dbMaintenance struct {
	claim       *store.Claim
	backups     store.Backups
	backupsFrom time.Time // before which none is made or deleted
	keepDays    int
	pruned      time.Time    // when the last pass over the old games began
	cursor      store.Cursor // how far that pass has got, or zero once it has ended
}

// openDatabase claims this process's shards, and then opens the database.
func openDatabase(ctx context.Context, config Config, d Deps) (*store.Store, dbMaintenance, error) {
	claim, err := d.Claim(ctx, config.DatabaseURL, config.ShardIDs)
	if err != nil {
		return nil, dbMaintenance{}, err
	}

	backups := store.NewBackups(config.DatabaseURL, config.BackupDir)
	backup, err := backups.MakeBeforeMigration(ctx, d.Clock.Now())
	if err != nil {
		claim.Release()
		return nil, dbMaintenance{}, fmt.Errorf("the database is not upgraded, since its backup failed (see BACKUP_DIR): %w", err)
	}
	if backup != "" {
		config.Log.Info("backed up the database before its upgrade", "backup", backup)
	}
	db, err := store.Open(ctx, config.DatabaseURL)
	if err != nil {
		claim.Release()
		return nil, dbMaintenance{}, err
	}
	config.Log.Info("starting Sente", "version", Version())
	db.LogOpening(config.Log)

	maintenance := dbMaintenance{claim: claim, backups: backups, keepDays: config.KeepGamesDays}
	if db.IsNew() && backups.Exist() {
		config.Log.Warn("the database is new, but there are backups of an earlier one: " +
			"they are left alone for a day, for sente restore")
		maintenance.backupsFrom = d.Clock.Now().Add(restoreGrace)
	}
	return db, maintenance, nil
}

// CloseDatabase undoes [New], for a bot that is not run.
func (b *Bot) CloseDatabase() error {
	defer b.maintenance.claim.Release()
	return b.Store.Close()
}

// backUp is the job of the process that has shard 0.
func (b *Bot) backUp(ctx context.Context) error {
	if !b.HasShardZero || b.clock.Now().Before(b.maintenance.backupsFrom) {
		return nil
	}
	backup, err := b.maintenance.backups.MakeDaily(ctx, b.clock.Now())
	if backup != "" {
		b.log.Info("backed up the database", "backup", backup)
	}
	return err
}

// prune deletes one batch of old games. One batch in each sweep leaves the database
// free for moves for the rest of each second.
func (b *Bot) prune(ctx context.Context) (err error) {
	m := &b.maintenance
	now := b.clock.Now()

	betweenPasses := m.cursor == store.Cursor{}
	if betweenPasses {
		if now.Sub(m.pruned) < pruneEvery {
			return nil
		}
		m.pruned = now
	}

	m.cursor, err = b.Store.Prune(ctx, m.cursor, now, m.keepDays)
	return err
}
