// These tests run the whole bot against a stand-in for Discord on loopback. Each
// name below is a file that ends in _test.go.
//
// What the others are built on:
//
//   - harness: one bot, its users, and a clock that only the test moves
//   - congestion: the same with a channel's rate limit and latency
//   - evening, crowd: a tournament's lobby and rounds; many players at once
//   - main, process: the real program, built once, and killed at random moments
//
// What users do:
//
//   - play, deck, endless, challenge, rated, tables: games, and who may sit where
//   - slow: games of a day a move, and their pings
//   - tournament: lobbies, rounds, latecomers, ties and titles
//   - coach, review, explore: hints, the golden transcripts, reviews and the analysis board
//   - learn: the courses
//   - solve, reading, cases: questions, input that can be read in two ways, and the answers
//   - lives, puzzles, invitation: the daily puzzle, runs, and the daily post
//   - ladder: rated puzzles
//   - exercise, exercise_faults: a position set for a channel, a full class and a crash
//   - peeking, fresh: what the solver refuses, and fresh decks
//   - lists, settings, privacy, export: a server's lists, settings and zone, and a person's data
//   - help: clickable commands, and the link to the privacy policy
//   - look, tiles: how boards are drawn
//   - anywhere: user installs, DMs and servers that have no bot member
//   - nim: a third game, as an example of adding one
//
// What goes wrong:
//
//   - clocks, wire: whose time may run out, and a Discord that has gone quiet
//   - boards, replies: edits and replies that are late, lost or refused
//   - tournament_faults, tournament_process: a full room, failed posts and crashes
//   - machine, machine_contest: random actions and faults, checked against invariants
//   - faults, guards, heavy: a faulty Discord, panics, floods and large jobs
//   - shards: several processes
//   - safety, fairness, erasure, restore: the safe defaults
//
// Operators and releases:
//
//   - check, operator, try: the subcommands, second copies and pruning
//   - backups, backups_linux: automatic backups, and a disk with no room for them
//   - deploy: the systemd unit, and the manual's recipes for it and for Docker
//   - release, upgrade: what earlier releases stored and posted
//   - manual: the manual's commands, sessions, pastes and links
//
// The benchmarks are in load, baseline, memory, deal and results.
package e2e
