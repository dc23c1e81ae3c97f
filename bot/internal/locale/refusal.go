package locale

// A Refusal is an error that the user should see, in their own language.
type Refusal struct {
	ID   string
	Args []Args
}

// Refuse returns the refusal that a message words.
func Refuse(id string, args ...Args) error { return &Refusal{ID: id, Args: args} }

func (r *Refusal) Error() string { return r.ID }
