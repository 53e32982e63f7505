// Turns fingers into a mouse: a tap is a click, holding still is a right click, and two fingers are the wheel.

const holdTime = 550; // ms
const doubleTapTime = 400; // ms
const slack = 12; // pixels that a finger may wander and still be in the same place
const pinchStep = 1.2; // the change of distance that counts as one notch
const [left, right] = [0, 2];

const fingers = new Map();
let touch = null; // {kind: undecided, drag, wheel or done; start, target, timer, middle}
let lastTap = null;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const isOnContents = (event) => event.composedPath()[0].matches(".qt-window-contents"); // and not on a title bar

function send(type, { clientX, clientY }, button, buttons) {
  const { pointerId } = touch.start;
  const details = { clientX, clientY, button, buttons, pointerId, pointerType: "mouse", bubbles: true };
  touch.target.dispatchEvent(new PointerEvent(type, details));
}

function click(place, button) {
  send("pointermove", place, -1, 0);
  send("pointerdown", place, button, button === left ? 1 : 2);
  send("pointerup", place, button, 0);
}

function middle() {
  const [a, b] = fingers.values();
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, span: distance(a, b) };
}

function turnWheel() {
  const [was, now] = [touch.middle, middle()];
  const turn = (details) => touch.target.dispatchEvent(new WheelEvent("wheel", { ...now, ...details, bubbles: true }));
  const pinches = Math.max(now.span / was.span, was.span / now.span) > pinchStep;
  if (pinches) turn({ deltaY: now.span > was.span ? -120 : 120, ctrlKey: true });
  else turn({ deltaX: was.clientX - now.clientX, deltaY: was.clientY - now.clientY });
  touch.middle = { ...now, span: pinches ? now.span : was.span };
}

const handlers = {
  pointerdown(event) {
    fingers.set(event.pointerId, event);
    if (fingers.size === 1) {
      const hold = () => {
        if (touch.kind !== "undecided") return;
        touch.kind = "done";
        click(touch.start, right);
      };
      clearTimeout(touch?.timer);
      touch = { kind: "undecided", start: event, target: event.composedPath()[0], timer: setTimeout(hold, holdTime) };
    } else if (touch.kind === "undecided") {
      Object.assign(touch, { kind: "wheel", middle: middle() });
    }
  },
  pointermove(event) {
    fingers.set(event.pointerId, event);
    if (touch.kind === "undecided" && distance(event, touch.start) > slack) {
      touch.kind = "drag";
      send("pointerdown", touch.start, left, 1);
    }
    if (touch.kind === "wheel") turnWheel();
    else if (touch.kind === "drag" && event.pointerId === touch.start.pointerId) send("pointermove", event, -1, 1);
  },
  pointerup(event) {
    if (touch.kind === "drag") {
      send("pointerup", fingers.get(touch.start.pointerId), left, 0);
    } else if (touch.kind === "undecided" && event.type === "pointerup") {
      const again = lastTap && event.timeStamp - lastTap.timeStamp < doubleTapTime && distance(event, lastTap) < slack;
      click(again ? lastTap : event, left); // a double click must be in one place
      lastTap = event;
    }
    touch.kind = "done";
    fingers.delete(event.pointerId);
  },
};
handlers.pointercancel = handlers.pointerup;

export function followTouch(screen) {
  const follow = (event) => {
    if (event.pointerType !== "touch") return;
    const begins = event.type === "pointerdown" && isOnContents(event);
    if (!begins && !fingers.has(event.pointerId)) return;
    event.preventDefault();
    event.stopPropagation();
    handlers[event.type](event);
  };
  for (const type of Object.keys(handlers)) screen.addEventListener(type, follow, true);
  // The browser's own answer to a tap would move the focus out of Qt's field.
  const silence = (event) => isOnContents(event) && event.preventDefault();
  screen.addEventListener("touchstart", silence, { passive: false });
}
