package kernel

// A product describes c = start + a·b.
type product struct {
	c, b Matrix
	// a[i][k] is a[i*aStride+k*aStep], so it may be a matrix or its transpose.
	a              []float64
	aStride, aStep int
	depth          int  // the number of ks
	transposedB    bool // b holds the transpose of the right factor
	// start is as wide as c, and with a stride of 0 repeats one row. No data means zeros.
	start Matrix

	descends   bool // compute c = keep·c − rate·a·b instead
	keep, rate float64
}

// Affine sets z to x·w + bias. The bias may be nil.
func (k *Worker) Affine(z, x, w Matrix, bias []float64) {
	mustFit(z.Rows == x.Rows && x.Cols == w.Rows && w.Cols == z.Cols && (bias == nil || len(bias) == z.Cols))
	p := k.begin(&z, &w, x.Data, x.Stride, 1, x.Cols)
	p.start.Data = bias
	k.multiply()
}

// MulTransposed sets c to a·bᵀ.
func (k *Worker) MulTransposed(c, a, b Matrix) {
	mustFit(c.Rows == a.Rows && a.Cols == b.Cols && b.Rows == c.Cols)
	k.begin(&c, &b, a.Data, a.Stride, 1, a.Cols).transposedB = true
	k.multiply()
}

// Gradient sets dW to xᵀ·delta.
func (k *Worker) Gradient(dW, x, delta Matrix) {
	k.beginGradient(&dW, &x, &delta)
	k.multiply()
}

// AddGradient adds xᵀ·delta to dW. Since it goes on with the same chains, a
// gradient summed in parts has the bits of one summed at once.
func (k *Worker) AddGradient(dW, x, delta Matrix) {
	k.beginGradient(&dW, &x, &delta).start = dW
	k.multiply()
}

// DescendGradient sets w to keep·w − rate·xᵀ·delta. It gives the bits of
// Gradient, Scale and Descend without ever storing the gradient.
func (k *Worker) DescendGradient(w, x, delta Matrix, keep, rate float64) {
	p := k.beginGradient(&w, &x, &delta)
	p.descends, p.keep, p.rate = true, keep, rate
	k.multiply()
}

var one = []float64{1}

// Ones returns a column of ones that takes no memory and must not be written
// to. It is the input of a bias, seen as a weight.
func Ones(rows int) Matrix { return Matrix{Rows: rows, Cols: 1, Stride: 0, Data: one} }

func (k *Worker) beginGradient(dW, x, delta *Matrix) *product {
	mustFit(dW.Rows == x.Cols && x.Rows == delta.Rows && delta.Cols == dW.Cols)
	return k.begin(dW, delta, x.Data, 1, x.Stride, x.Rows)
}

func (k *Worker) begin(c, b *Matrix, a []float64, aStride, aStep, depth int) *product {
	// The routines check nothing, so make sure here that every last number exists.
	_, _, _ = c.Row(c.Rows-1), b.Row(b.Rows-1), a[(c.Rows-1)*aStride+(depth-1)*aStep]
	p := &k.job
	p.c, p.b, p.a, p.aStride, p.aStep, p.depth = *c, *b, a, aStride, aStep, depth
	p.start.Data, p.start.Stride, p.transposedB, p.descends = nil, 0, false, false
	return p
}

func mustFit(ok bool) {
	if !ok {
		panic("kernel: shapes do not match")
	}
}

// keepRows narrows the product to the rows of c from lo up to hi.
func (p *product) keepRows(lo, hi int) {
	p.c, p.a = p.c.RowRange(lo, hi), p.a[lo*p.aStride:]
	if p.start.Data != nil {
		p.start.Data = p.start.Data[lo*p.start.Stride:]
	}
}

// keepCols narrows the product to the columns of c from lo up to hi.
func (p *product) keepCols(lo, hi int) {
	p.c = p.c.ColRange(lo, hi)
	if p.transposedB {
		p.b = p.b.RowRange(lo, hi)
	} else {
		p.b = p.b.ColRange(lo, hi)
	}
	if p.start.Data != nil {
		p.start.Data = p.start.Data[lo:]
	}
}
