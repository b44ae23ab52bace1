// One gesture does one thing, on every page. By a double tap's second half, or a held key's
// repeat, a different control can be there to take it.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 26;
const CONTROLS = "button, a, .attempt";
/** A control that is meant to be pressed again and again says so, or lies within one that does. */
const REPEATS = "[data-repeats]";

interface Press {
  time: number;
  x: number;
  y: number;
}

const isSecondTap = (first: Press, second: Press) =>
  second.time - first.time < DOUBLE_TAP_MS &&
  Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP_PX;

const pressOf = ({ timeStamp, clientX, clientY }: MouseEvent): Press => ({
  time: timeStamp,
  x: clientX,
  y: clientY,
});

const repeats = ({ target }: Event) => (target as Element).closest(REPEATS) !== null;

function swallow(event: Event): void {
  event.stopImmediatePropagation();
  event.preventDefault();
}

export function guardGestures(): void {
  let last: (Press & { repeats: boolean }) | null = null;
  let isTouch = false;
  let isSwallowed = false;

  function press(event: PointerEvent) {
    isTouch = event.pointerType !== "mouse";
    const isMeant = last?.repeats && repeats(event);
    isSwallowed = last !== null && !isMeant && isSecondTap(last, pressOf(event));
    if (isSwallowed) event.stopImmediatePropagation();
  }

  // A mouse's clicks are counted by the system. A finger's are not, on iOS, so they are timed.
  function click(event: MouseEvent) {
    if (event.detail === 0) return; // from a key, or a screen reader
    const isSecond = isTouch ? isSwallowed : event.detail > 1 && last !== null;
    if (isSecond && !(last?.repeats && repeats(event))) return swallow(event);
    const isControl = (event.target as Element).closest(CONTROLS) !== null;
    last = isControl ? { ...pressOf(event), repeats: repeats(event) } : null;
  }

  function type(event: KeyboardEvent) {
    const isPress = event.key === "Enter" || event.key === " ";
    const isTyping = event.key === " " && event.target instanceof HTMLInputElement;
    if (event.repeat && isPress && !isTyping && !repeats(event)) swallow(event);
  }

  addEventListener("pointerdown", press, true);
  addEventListener("click", click, true);
  addEventListener("keydown", type, true);
}
