package words

// Homework has the phrases of exercises.
type Homework struct {
	OnePoint, Points string
	YourCode         string // the comment in a solution's place
	// In a notebook.
	AnswerComment, YourAnswer string

	// On a student's feedback page.
	FeedbackFor, OutOf, NotMarked, MarkedByHand, NoAnswer, Unread string
	Check, HiddenCheck, Passed, Failed, NotReached, Printed       string
	// What went wrong there, and where.
	DoesNotCompile, Refused, Panicked, TookTooLong, TookTooMuch, Exited string
	ChangedLesson, ReadSecret, InHidden, Unmarkable, AtLine, InCell     string
	ChangedArgument                                                     string
}
