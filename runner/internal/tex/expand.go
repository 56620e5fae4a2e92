package tex

// Expand returns source without the course's macros, for a typesetter that does not know them.
func (r *Renderer) Expand(source string) string {
	for name := range r.macros {
		if Index(source, name) >= 0 {
			if expanded, err := r.expand(source); err == nil { // drawing it reports the error
				return expanded
			}
		}
	}
	return source
}
