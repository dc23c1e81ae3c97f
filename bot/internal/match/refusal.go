package match

// A Refusal is an error that the player should see: the ID of its message.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrGone           Refusal = "refuse.gone"
	ErrMoved          Refusal = "refuse.moved"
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
	ErrChannelBusy    Refusal = "refuse.channel_busy"
	ErrSeated         Refusal = "refuse.seated"
	ErrTournament     Refusal = "refuse.tournament"
	ErrBound          Refusal = "refuse.in_rated"
	ErrPlayerBound    Refusal = "refuse.player_rated"
	ErrOnTheClock     Refusal = "refuse.on_the_clock"
	ErrRatedCap       Refusal = "refuse.rated_cap"
)
