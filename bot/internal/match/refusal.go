package match

// A Refusal is an error that the player should see: the ID of its message.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrGone           Refusal = "refuse.gone"  // there is no such match, or not where it was asked for
	ErrMoved          Refusal = "refuse.moved" // its board has been posted again
	ErrBystander      Refusal = "refuse.bystander"
	ErrNotYourTurn    Refusal = "refuse.not_your_turn"
	ErrStaleBoard     Refusal = "refuse.stale_board"
	ErrOver           Refusal = "refuse.over"
	ErrIllegalMove    Refusal = "refuse.illegal_move"
	ErrNoHelp         Refusal = "refuse.no_help"
	ErrNothingToUndo  Refusal = "refuse.nothing_to_undo"
	ErrOwnChallenge   Refusal = "refuse.own_challenge"
	ErrNotChallenged  Refusal = "refuse.not_challenged"
	ErrChallengeGone  Refusal = "refuse.challenge_gone"
	ErrAlreadyOffered Refusal = "refuse.already_offered"
	ErrNoRematch      Refusal = "refuse.no_rematch"
	ErrShared         Refusal = "refuse.shared"
	ErrRatedCap       Refusal = "refuse.rated_cap"
)

// The refusals of a game for which a table or a player is not free.
const (
	ErrChannelBusy Refusal = "refuse.channel_busy" // every table is taken
	ErrSeated      Refusal = "refuse.seated"       // a player is at another table of the channel
	ErrTournament  Refusal = "refuse.tournament"   // a tournament has the channel's tables
	ErrBound       Refusal = "refuse.in_rated"     // the asker is in a rated match or a pairing
	ErrPlayerBound Refusal = "refuse.player_rated" // one of the two players is
	ErrOnTheClock  Refusal = "refuse.on_the_clock" // a player of a rated match or a pairing is in a timed game
)
