package judge

import (
	"context"
	"iter"
	"slices"
)

// maxShrinks bounds the runs that are spent on making a failure smaller.
const maxShrinks = 120

// A mistake is a way to get the game wrong, as models that each give what it would print.
type mistake struct {
	diagnosis Diagnosis
	models    []model
	// onlyIn, if set, says in which cases it can show. The models then need only explain the
	// smallest failure, since programs that make it differ in what else they print.
	onlyIn func(Case) bool
}

// explain shrinks a failure, and diagnoses it.
func (j *Judge) explain(ctx context.Context, failure trial, forms []form, cases int) (Report, error) {
	neverRan := !slices.ContainsFunc(j.seen, func(t trial) bool { return t.Ending == Exited })
	failure, err := j.shrink(ctx, failure, forms)
	if err != nil {
		return Report{}, err
	}

	f := forms[0]
	report := Report{
		Cases: cases, Prints: f.name, Input: j.Problem.input(failure.cases), Want: f.wanted(failure.cases, j.Problem.solve),
		Run: failure.Run, NeverRan: neverRan,
		TooFew: failure.Ending == Exited && len(failure.cases) > 1 && len(f.answers(failure)) < len(failure.cases),
	}
	switch failure.Ending {
	case Crashed:
		report.Diagnosis = Crash
	case TimedOut:
		report.Diagnosis = Timeout
	case Exited:
		report.Diagnosis, err = j.diagnose(ctx, failure, f)
	}
	return report, err
}

// shrink keeps whatever simpler input fails in the same way, in every form that the program may mean.
func (j *Judge) shrink(ctx context.Context, failure trial, forms []form) (trial, error) {
	tried := map[string]bool{}
	for shrunk := true; shrunk; {
		shrunk = false
		for cases := range j.simpler(failure) {
			input := j.Problem.input(cases)
			if tried[input] || len(tried) == maxShrinks {
				continue
			}
			tried[input] = true
			if err := j.runAll(ctx, []batch{cases}); err != nil {
				return failure, err
			}
			t := j.seen[len(j.seen)-1]
			if t.Ending == failure.Ending &&
				!slices.ContainsFunc(forms, func(f form) bool { return f.fits(t, j.Problem.solve) }) {
				failure, shrunk = t, true
				break
			}
		}
	}
	return failure, nil
}

// simpler yields each case alone, then fewer cases, since one may spoil the next, and then simpler ones.
// A slow case is left as it is: near the limit, chance would decide.
func (j *Judge) simpler(failure trial) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		cases := failure.cases
		var fewer []batch
		if len(cases) > 1 {
			for _, c := range cases {
				fewer = append(fewer, batch{c})
			}
		}
		if len(cases) > 2 && failure.Ending != TimedOut {
			fewer = append(fewer, cases[:len(cases)/2], cases[len(cases)/2:])
			for i := range cases {
				fewer = append(fewer, slices.Delete(slices.Clone(cases), i, i+1))
			}
		}
		if slices.ContainsFunc(fewer, func(b batch) bool { return !yield(b) }) || failure.Ending == TimedOut {
			return
		}

		for i, c := range cases {
			for simpler := range j.Problem.smaller(c) {
				if !yield(slices.Replace(slices.Clone(cases), i, i+1, simpler)) {
					return
				}
			}
		}
	}
}

// diagnose returns the mistake that explains what the program has printed, if there is one.
func (j *Judge) diagnose(ctx context.Context, failure trial, f form) (Diagnosis, error) {
	for _, m := range j.Problem.mistakes {
		for _, model := range m.models {
			if !f.fits(failure, model) || !j.isBorneOut(m, model, f) {
				continue
			}
			// A winner is one bit, and may agree by chance. So try more cases in which the mistake would show.
			const confirmations = 12
			telling := slices.DeleteFunc(slices.Clone(j.Problem.batches), func(b batch) bool {
				return len(b[0]) > shortRow || f.wanted(b, model) == f.wanted(b, j.Problem.solve)
			})
			if err := j.runAll(ctx, telling[:min(len(telling), confirmations)]); err != nil {
				return "", err
			}
			if j.isBorneOut(m, model, f) {
				return m.diagnosis, nil
			}
		}
	}
	return "", nil
}

func (j *Judge) isBorneOut(m mistake, model model, f form) bool {
	return !slices.ContainsFunc(j.seen, func(t trial) bool {
		if m.onlyIn != nil {
			return t.Ending == Exited && !slices.ContainsFunc(t.cases, m.onlyIn) && !f.fits(t, j.Problem.solve)
		}
		return t.Ending == Exited && !f.fits(t, model)
	})
}
