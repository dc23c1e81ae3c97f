package picture

// Disc fills a circle.
func (c Canvas) Disc(colour string, x, y, radius float64) {
	c.SetHexColor(colour)
	c.DrawCircle(x, y, radius)
	c.Fill()
}

// Diamond fills a square on its corner that looks as large as a disc of this radius.
func (c Canvas) Diamond(colour string, x, y, radius float64) {
	reach := radius * 1.25
	c.SetHexColor(colour)
	c.MoveTo(x, y-reach)
	c.LineTo(x+reach, y)
	c.LineTo(x, y+reach)
	c.LineTo(x-reach, y)
	c.Fill()
}

// Cross draws a ×.
func (c Canvas) Cross(colour string, x, y, reach float64) {
	c.stroke(colour, 2+reach/3, x-reach, y-reach, x+reach, y+reach)
	c.stroke(colour, 2+reach/3, x-reach, y+reach, x+reach, y-reach)
}

// Line joins two points.
func (c Canvas) Line(colour string, x1, y1, x2, y2 float64) { c.stroke(colour, 3, x1, y1, x2, y2) }

// Dashes joins two points with a thin broken line.
func (c Canvas) Dashes(colour string, x1, y1, x2, y2 float64) {
	c.SetDash(7, 8)
	c.stroke(colour, 2, x1, y1, x2, y2)
	c.SetDash()
}

func (c Canvas) stroke(colour string, width, x1, y1, x2, y2 float64) {
	c.SetHexColor(colour)
	c.SetLineWidth(width)
	c.DrawLine(x1, y1, x2, y2)
	c.Stroke()
}
