package bot

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	probeTimeout = 2 * time.Second
	// probeLife is how long a probe's finding is trusted, so that a flood of checks costs nothing.
	probeLife = time.Second
)

// A monitor counts what the bot does. Goroutines may share it.
type monitor struct {
	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	firstAnswer  prometheus.Histogram
	reconnects   prometheus.Counter

	probing sync.Mutex
	probed  time.Time
	finding string
}

// newMonitor returns a monitor with a registry of its own.
func newMonitor() *monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	metrics := promauto.With(registry)
	return &monitor{
		registry: registry,
		interactions: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "sente_interactions_total",
			Help: "Interactions handled, by command or button and by outcome.",
		}, []string{"kind", "outcome"}),
		firstAnswer: metrics.NewHistogram(prometheus.HistogramOpts{
			Name:    "sente_first_answer_seconds",
			Help:    "Time from receiving an interaction to Discord accepting its first answer.",
			Buckets: []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3},
		}),
		reconnects: metrics.NewCounter(prometheus.CounterOpts{
			Name: "sente_gateway_reconnects_total",
			Help: "Times that a shard came back up.",
		}),
	}
}

// Count records an interaction, by its command or button and by how it ended.
func (m *monitor) Count(kind, outcome string) { m.interactions.WithLabelValues(kind, outcome).Inc() }

// Answered records the time to an interaction's first answer.
func (m *monitor) Answered(after time.Duration) { m.firstAnswer.Observe(after.Seconds()) }

// Reconnected records that a shard came back up.
func (m *monitor) Reconnected() { m.reconnects.Inc() }

// metricsServer serves both endpoints. Call it once.
func (b *Bot) metricsServer() *http.Server {
	b.addGauges()

	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(b.monitor.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", b.serveHealth)
	return &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
}

// addGauges adds the metrics that are measured when they are asked for.
func (b *Bot) addGauges() {
	add := func(name, help string, measure func() float64) {
		b.monitor.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, measure))
	}
	add("sente_queue_depth", "Heavy jobs running or waiting.", func() float64 {
		return float64(b.Queue.Depth())
	})
	add("sente_interactions_in_flight", "Interactions being handled.", func() float64 {
		return float64(b.Responder.InFlight())
	})
	add("sente_live_games", "Games being played, in the whole database.", func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
		defer cancel()
		count, err := b.Store.LiveGames(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(count)
	})
}

func (b *Bot) serveHealth(w http.ResponseWriter, r *http.Request) {
	if trouble := b.trouble(r.Context()); trouble != "" {
		http.Error(w, trouble, http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// trouble names the first thing that is wrong, or is empty. Details belong in the log.
func (b *Bot) trouble(ctx context.Context) string {
	if trouble := b.probe(ctx); trouble != "" {
		return trouble
	}

	shards := b.Gateway.Shards()
	if len(shards) == 0 {
		return "gateway: starting"
	}
	for _, s := range shards {
		if !s.Up {
			return fmt.Sprintf("gateway: shard %d is disconnected", s.ID)
		}
	}
	return ""
}

// probe tries the database and Discord's API, and names the first that fails. Going by the
// bot's own traffic would miss a fault, or its end, whenever nobody is playing.
func (b *Bot) probe(ctx context.Context) string {
	m := b.monitor
	m.probing.Lock()
	defer m.probing.Unlock()
	if b.clock.Since(m.probed) < probeLife {
		return m.finding
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*probeTimeout)
	defer cancel()
	m.finding = ""
	if fault := b.Store.Probe(ctx); fault != "" {
		m.finding = "database: " + fault
	} else if !b.Client.Probe(ctx) {
		m.finding = "discord: requests are failing or being turned away"
	}
	m.probed = b.clock.Now()
	return m.finding
}
