package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	cardskind "github.com/sente-bot/sente/bot/internal/kind/cards"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/games/cards"
)

// solveCards is `sente solve cards`, with its flags.
type solveCards struct {
	cmd      *cobra.Command
	variant  variantFlags
	wording  wordFlags
	asJSON   bool
	played   string
	position string
	file     string
	as       readingFlags
}

func solveCardsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cards",
		Short: "Say who wins a position in the Game of 31",
		Args:  noArgs,
		Example: "  sente solve cards --played '5 2 A'\n  sente solve cards --position 114432\n" +
			"  sente solve cards --file games.txt\n  echo 3 4 3 4 3 | sente solve cards\n" +
			"  sente solve cards --endless --ranks 10 --limit 100",
	}
	s := &solveCards{cmd: cmd}
	s.variant.addTo(cmd)
	s.wording.addTo(cmd, "say why each card wins or loses")
	flags := cmd.Flags()
	flags.BoolVar(&s.asJSON, "json", false, "print the answer as JSON")
	flags.StringVar(&s.played, "played", "", "the cards played so far, such as '5 2 A'")
	flags.StringVar(&s.position, "position", "", "the cards left of each rank, ace first, such as 114432")
	flags.StringVar(&s.file, "file", "", "read one history a line from this file; - is standard input")
	s.as.addTo(cmd, "counted, lines, plain or no-winner")

	cmd.RunE = func(*cobra.Command, []string) error { return s.wording.run(cmd, s.answer) }
	return cmd
}

func (s *solveCards) answer(out io.Writer, p *locale.Printer) error {
	if s.asJSON && s.wording.explain {
		return refuseBoth(s.cmd, "json", "explain")
	}
	start, err := s.variant.start(s.cmd)
	if err != nil {
		return err
	}
	histories, err := s.readHistories(start, p)
	if err != nil {
		return err
	}

	// The table of the start covers every history, but a lone one needs only its own, which is smaller.
	root := start
	if len(histories) == 1 {
		root = histories[0].State
	}
	table, err := root.Table(s.cmd.Context())
	if err != nil {
		return err
	}

	if s.asJSON {
		for _, history := range histories {
			if err := printCardsJSON(out, table, history.State); err != nil {
				return err
			}
		}
		return nil
	}

	if len(histories) > 1 {
		return s.wording.printCases(out, p, cardskind.Cases(p, table, histories))
	}

	answer, err := table.Analyze(root)
	if err != nil {
		return err
	}
	return s.wording.printCards(out, p, cardskind.Text(p, root, histories[0].Played, answer), root, table)
}

// readHistories reads whichever of --played, --position and --file was given.
// With none, it reads any pipe, and if that is empty the question is about the start.
func (s *solveCards) readHistories(start cards.State, p *locale.Printer) ([]cards.History, error) {
	flags := s.cmd.Flags()
	var given []string
	for _, name := range []string{"played", "position", "file"} {
		if flags.Changed(name) {
			given = append(given, name)
		}
	}
	if len(given) > 1 {
		return nil, refuseBoth(s.cmd, given[0], given[1])
	}

	as, err := s.as.reading(s.cmd)
	if err != nil {
		return nil, err
	}
	if flags.Changed("file") {
		in, err := openInput(s.cmd, s.file, p.T("cli.paste_histories"))
		if err != nil {
			return nil, err
		}
		defer in.Close()
		return start.ReadHistoriesAs(in, as)
	}
	if given == nil && hasInput() {
		in := bufio.NewReader(s.cmd.InOrStdin())
		if _, err := in.Peek(1); !errors.Is(err, io.EOF) {
			return start.ReadHistoriesAs(in, as)
		}
	}

	if flags.Changed("position") {
		state, err := start.ReadCode(s.position)
		return []cards.History{{State: state}}, err
	}

	state, played, err := start.ReadHistory(s.played)
	return []cards.History{{Played: played, State: state}}, err
}

// cardsJSON is one line of what --json prints.
type cardsJSON struct {
	Winner   string `json:"winner"`
	ToMove   string `json:"to_move"`
	Total    int    `json:"total"`
	Position string `json:"position,omitempty"` // an endless deck has none
	Winning  []int  `json:"winning"`
}

func printCardsJSON(out io.Writer, table *cards.Table, state cards.State) error {
	answer, err := table.Verdict(state)
	if err != nil {
		return err
	}

	winning := make([]int, len(answer.Winning))
	for i, card := range answer.Winning {
		winning[i] = int(card)
	}
	return json.NewEncoder(out).Encode(cardsJSON{
		Winner:   answer.Winner.String(),
		ToMove:   state.ToMove().String(),
		Total:    state.Total(),
		Position: state.Code(),
		Winning:  winning,
	})
}

// variantFlags are the flags that choose a deck and a limit for the Game of 31.
type variantFlags struct {
	ranks   int
	deck    string
	copies  int
	limit   int
	endless bool
}

func (f *variantFlags) addTo(cmd *cobra.Command) {
	classic := cards.Classic()
	flags := cmd.Flags()
	flags.IntVar(&f.ranks, "ranks", classic.Ranks, "the highest card, from 1 (ace) to 13 (king)")
	flags.StringVar(&f.deck, "deck", "", "the ranks in play, instead of --ranks: such as '2 3 5', or with copies '2x4 3x2 Kx1'")
	flags.IntVar(&f.copies, "copies", classic.Copies, "how many of each card, from 1 to 9")
	flags.IntVar(&f.limit, "limit", 0, "the highest total allowed (default 31, or half the deck's total if that is less)")
	flags.BoolVar(&f.endless, "endless", false,
		"no card ever runs out, as in a counting game; the limit may then be up to 1000000")
}

// start returns the start of the game that the flags describe.
func (f *variantFlags) start(cmd *cobra.Command) (cards.State, error) {
	given := cmd.Flags().Changed
	start, err := cardskind.DeckOptions{
		Ranks:   cardskind.Given(f.ranks, given("ranks")),
		Deck:    cardskind.Given(f.deck, given("deck")),
		Copies:  cardskind.Given(f.copies, given("copies")),
		Limit:   cardskind.Given(f.limit, given("limit")),
		Endless: f.endless,
	}.Start()

	switch { // these two are worded for flags
	case errors.Is(err, cardskind.ErrRanksAndDeck):
		return start, refuseBoth(cmd, "ranks", "deck")
	case errors.Is(err, cardskind.ErrEndlessCopies):
		return start, refuse(cmd, "cli.endless_copies")
	default:
		return start, err
	}
}
