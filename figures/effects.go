package figures

// CellEffects tells Lectern what each exported name does, so that it can work out which cells
// depend on which. Lectern's docs/cells.md explains the words, and a test there keeps the list complete.
const CellEffects = `
pure: Blue Orange Green Purple Gray Ink
	Backprop Bars Confusion Graph HeatMap Histogram Images Layers Lines Loss Network New Points Scatter
	Channels FeatureMaps Filters Model Trace TraceSteps
	Dashed Label Width Figure.Err Figure.SVG Sequence.Len Sequence.SVGFrames
keeps: Color Contour Field Frames Function Neuron Panels Pointwise Regions Figure.Clone Figure.WriterTo Sequence.Frame
shares: FromPlot
changes receiver: Figure.Arrow Figure.Axes Figure.Bins Figure.Boundary Figure.Captions Figure.ColorRange
	Figure.ColumnNames Figure.Columns Figure.Distances Figure.EqualScale Figure.HLine Figure.HideAxes Figure.Highlight
	Figure.Handle
	Figure.Levels Figure.Line Figure.LogX Figure.LogY Figure.Names Figure.Path Figure.Point Figure.Points
	Figure.RowNames Figure.SameAxes Figure.Segment Figure.Size Figure.Steps Figure.Text Figure.Title Figure.VLine
	Figure.XRange Figure.YRange Sequence.Size Sequence.Still
changes receiver, keeps: Figure.Adjust Figure.Function Figure.With Sequence.Add
writes: Figure.Save`
