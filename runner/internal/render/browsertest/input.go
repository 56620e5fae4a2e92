package browsertest

import (
	"fmt"
	"math"
	"slices"
)

// Keys for Press and Chord, in WebDriver's codes.
const (
	Backspace  = "\uE003"
	TabKey     = "\uE004"
	Enter      = "\uE006"
	Shift      = "\uE008"
	Control    = "\uE009"
	Alt        = "\uE00A"
	Escape     = "\uE00C"
	PageUp     = "\uE00E"
	PageDown   = "\uE00F"
	End        = "\uE010"
	Home       = "\uE011"
	ArrowLeft  = "\uE012"
	ArrowUp    = "\uE013"
	ArrowRight = "\uE014"
	ArrowDown  = "\uE015"
	Delete     = "\uE017"
)

// Press presses and releases each key in turn. A newline is Enter.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	actions := []object{}
	for _, key := range keys {
		value := string(key)
		if key == '\n' {
			value = Enter
		}
		actions = append(actions, object{"type": "keyDown", "value": value}, object{"type": "keyUp", "value": value})
	}
	tab.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

// Chord holds keys down together, as in Chord(Control, "k").
func (tab *Tab) Chord(keys ...string) {
	tab.t.Helper()
	actions := []object{}
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": key})
	}
	for _, key := range slices.Backward(keys) {
		actions = append(actions, object{"type": "keyUp", "value": key})
	}
	tab.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

// A Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

// A Box is an element's rectangle in the window.
type Box struct{ X, Y, Width, Height float64 }

// At returns the point at fractions of the box's width and height, so At(0.5, 0.5) is its middle.
func (b Box) At(across, down float64) Point { return Point{b.X + across*b.Width, b.Y + down*b.Height} }

// Box waits for the first element that matches a CSS selector, brings it into view, and returns its rectangle.
func (tab *Tab) Box(selector string) Box {
	tab.t.Helper()
	tab.WaitFor(fmt.Sprintf(`document.querySelector(%q)?.getClientRects().length`, selector))
	return Eval[Box](tab, fmt.Sprintf(`(element => {
		// WebKit gives a rectangle in the element's own pixels, which CSS may have zoomed.
		let zoom = 1;
		for (let e = element; e && %[2]t; e = e.parentElement) zoom *= getComputedStyle(e).zoom;
		const rectangle = () => {
			const {x, y, width, height} = element.getBoundingClientRect();
			return new DOMRect((x + scrollX) * zoom - scrollX, (y + scrollY) * zoom - scrollY, width * zoom, height * zoom);
		};
		const box = rectangle();
		const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		if (box.top < 0 || box.bottom > innerHeight || !element.contains(onTop)) {
			element.scrollIntoView({block: "center", inline: "nearest", behavior: "instant"});
		}
		return rectangle();
	})(document.querySelector(%[1]q))`, selector, tab.Browser == WebKit))
}

// Click clicks the first element that matches a CSS selector, once it is shown and nothing covers it.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.check(retry(tab.Patience, func() error {
		middle := tab.Box(selector).At(0.5, 0.5)
		element, err := tab.element(selector)
		if err != nil {
			return err
		}
		err = tab.session.call(element+"/click", object{}, nil)
		// WebKit's driver misses a zoomed element, so there the mouse is moved to it.
		isOnTop := fmt.Sprintf(`!!document.elementFromPoint(%v, %v)?.closest(%q)`, middle.X, middle.Y, selector)
		if err != nil && tab.Browser == WebKit && Eval[bool](tab, isOnTop) {
			tab.Drag(middle)
			return nil
		}
		return err
	}))
}

// element returns the path under which an element takes commands.
func (tab *Tab) element(selector string) (string, error) {
	const key = "element-6066-11e4-a52e-4f735466cecf" // fixed by the standard
	var found map[string]string
	err := tab.session.call("/element", object{"using": "css selector", "value": selector}, &found)
	return "/element/" + found[key], err
}

// Drag presses the mouse's button at the first point, moves through the others, and lets go. One point is a click.
func (tab *Tab) Drag(path ...Point) {
	tab.t.Helper()
	tab.stroke("mouse", path)
}

// Touch is like Drag with a finger: a tap, or a swipe.
func (tab *Tab) Touch(path ...Point) {
	tab.t.Helper()
	tab.skipInWebKit("touch")
	tab.stroke("touch", path)
}

func (tab *Tab) stroke(pointer string, path []Point) {
	tab.t.Helper()
	actions := []object{}
	for i, point := range path {
		actions = append(actions, object{"type": "pointerMove", "x": math.Round(point.X), "y": math.Round(point.Y)})
		if i == 0 {
			actions = append(actions, object{"type": "pointerDown", "button": 0})
		}
	}
	actions = append(actions, object{"type": "pointerUp", "button": 0})
	tab.perform(object{
		"type": "pointer", "id": pointer, "parameters": object{"pointerType": pointer}, "actions": actions,
	})
}

func (tab *Tab) perform(source object) {
	tab.t.Helper()
	tab.call("/actions", object{"actions": []object{source}}, nil)
}

// Clipboard returns the clipboard's text, by pasting it into a field of its own, which takes the focus.
func (tab *Tab) Clipboard() string {
	tab.t.Helper()
	tab.Do(`window.pasteField = document.createElement("textarea");
		(document.querySelector("dialog[open]") ?? document.body).append(pasteField);
		pasteField.focus({preventScroll: true})`)
	tab.Chord(Control, "v")
	tab.WaitFor(`pasteField.value`)
	return Eval[string](tab, `pasteField.remove(), pasteField.value`)
}
