// Package judge runs a learner's program on cases of a game, and finds a smallest input on
// which it is wrong. It is for the command line only: the bot never runs anybody's code.
package judge

import (
	"context"
	"errors"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A Case is a row of numbers, or the cards played so far.
type Case []int64

// A batch is the cases that one run of the program is given.
type batch []Case

// A Problem is a game, as an exercise in programming.
type Problem struct {
	samples []batch // the first few runs, which are easy and tell the forms of output apart
	batches []batch // the rest, from the smallest
	input   func(batch) string
	forms   []form
	solve   model
	// smaller yields legal cases that are simpler than one, the boldest first.
	smaller  func(Case) iter.Seq[Case]
	mistakes []mistake
}

// A model gives a case's result: rightly, or as some mistake would.
type model func(Case) result

// A result is all that a program might print about a case.
type result struct {
	firstWins bool
	totals    [2]int64
	margin    int64
}

// A Diagnosis names a mistake that has been proved.
type Diagnosis string

// The diagnoses.
const (
	Greedy   Diagnosis = "greedy"
	Tie      Diagnosis = "tie"
	Overflow Diagnosis = "overflow"
	Endless  Diagnosis = "endless"
	Crash    Diagnosis = "crash"
	Timeout  Diagnosis = "timeout"
)

// A Report is what came of testing a program.
type Report struct {
	Passed bool
	Cases  int    // how many were run
	Prints string // the form of output that the program was held to

	// Of a failure.
	Input, Want string
	Run
	Diagnosis Diagnosis
	NeverRan  bool // it gave no answer to any case
	TooFew    bool // it answered only some of the input's cases
}

// An UnknownOutput is the error for a program whose answers are in no form that is known.
type UnknownOutput struct{ Input, Output string }

func (e *UnknownOutput) Error() string { return "the program's output is in no known form" }

// A Judge tests one program.
type Judge struct {
	Problem Problem
	Program Program
	Workers int                   // how many runs go on at once
	Notify  func(done, total int) // of cases, as they pass

	seen []trial // every run so far, which is the evidence for a diagnosis
}

// A trial is one run of the program.
type trial struct {
	cases batch
	Run
}

// Test runs the program until it fails, or the cases are used up.
func (j *Judge) Test(ctx context.Context) (Report, error) {
	p := j.Problem
	if err := j.runAll(ctx, p.samples); err != nil {
		return Report{}, err
	}
	fitting, err := j.likeliestForms()
	if err != nil {
		return Report{}, err
	}

	total, checked := countCases(slices.Concat(p.samples, p.batches)), 0
	report := Report{Passed: true}
	for waiting := p.batches; ; {
		for _, t := range j.seen[checked:] {
			report.Cases += len(t.cases)
			rest := slices.DeleteFunc(slices.Clone(fitting), func(f form) bool { return !f.fits(t, p.solve) })
			if len(rest) == 0 {
				return j.explain(ctx, t, fitting, report.Cases)
			}
			fitting = rest
		}
		checked = len(j.seen)
		j.Notify(report.Cases, total)
		if len(waiting) == 0 {
			report.Prints = fitting[0].name
			return report, nil
		}

		wave := waiting[:min(len(waiting), 2*j.Workers)]
		waiting = waiting[len(wave):]
		if err := j.runAll(ctx, wave); err != nil {
			return Report{}, err
		}
	}
}

func countCases(batches []batch) (count int) {
	for _, b := range batches {
		count += len(b)
	}
	return count
}

// runAll adds to the evidence, in order, up to the first run that is cut off. Any after it would be slow too.
func (j *Judge) runAll(ctx context.Context, batches []batch) error {
	trials := make([]trial, len(batches))
	for wave := 0; wave < len(batches); wave += j.Workers {
		var group errgroup.Group
		end := min(wave+j.Workers, len(batches))
		for i := wave; i < end; i++ {
			group.Go(func() (err error) {
				trials[i].cases = batches[i]
				trials[i].Run, err = j.Program(ctx, j.Problem.input(batches[i]))
				return err
			})
		}
		if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
			return err
		}
		for _, t := range trials[wave:end] {
			j.seen = append(j.seen, t)
			if t.Ending == TimedOut {
				return nil
			}
		}
	}
	return nil
}

// likeliestForms returns the forms that the most samples fit. It takes a third of them to
// rule out chance, unless only one form of output was offered.
func (j *Judge) likeliestForms() (likeliest []form, err error) {
	best, answered := -1, 0
	for _, f := range j.Problem.forms {
		score := 0
		for _, t := range j.seen {
			score += f.score(t, j.Problem.solve)
		}
		if score > best {
			best, likeliest = score, nil
		}
		if score == best {
			likeliest = append(likeliest, f)
		}
	}

	for _, t := range j.seen {
		if t.Ending == Exited {
			answered += len(t.cases)
		}
	}
	isOnlyForm := !slices.ContainsFunc(j.Problem.forms, func(f form) bool { return f.name != likeliest[0].name })
	if best*3 < answered*rightAnswer && !isOnlyForm {
		t := j.seen[slices.IndexFunc(j.seen, func(t trial) bool { return t.Ending == Exited })]
		return nil, &UnknownOutput{Input: j.Problem.input(t.cases), Output: t.Output}
	}
	return likeliest, nil
}
