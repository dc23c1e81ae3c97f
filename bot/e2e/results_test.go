package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/sente-bot/sente/bot/internal/standin"
)

// BenchmarkResults times a press of Results on an exercise with 5,000 attempts, against one with 500.
func BenchmarkResults(b *testing.B) {
	h := start(b)
	var posts []standin.Message
	for _, attempts := range []int{500, 5000} {
		post := h.assign(h.carol, homeworkRow).message()
		h.db().Do(fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			INSERT INTO exercise_attempts SELECT %d, 1609908092928100000 + i, i, 'solved', 1 + i %% 3, 1800000000000 + i, 1800000060000 + i * 7919 %% 9973, 'Pupil ' || i FROM n`,
			attempts, buttonID(post).Match))
		posts = append(posts, post)
	}

	var took [2]time.Duration
	for b.Loop() {
		for i, post := range posts {
			began := time.Now()
			results := h.press(h.carol, post, "Results")
			took[i] += time.Since(began)
			results.private("results.csv")
			h.clock.Advance(time.Second) // for the stand-in's rate limit
		}
	}
	b.ReportMetric(float64(took[1].Microseconds())/1000/float64(b.N), "ms")
	b.ReportMetric(float64(took[1])/float64(took[0]), "ratio")
}
