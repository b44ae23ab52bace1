import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

/** A board marks the controls that carry the move on with `data-next`. */
const NEXT = '[data-next="true"]:enabled:not([aria-disabled="true"])';
const SPENT = ':disabled, [aria-disabled="true"]';

/**
 * A move takes away the control that made it. The focus then waits on the stage, and for someone
 * who plays by keyboard it goes on to the next control as soon as there is one.
 */
export function useLastingFocus(frame: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const stage = frame.current as HTMLElement;
    const listening = new AbortController();
    let isOnStage = false;
    let isLeading = false;

    function keep() {
      if (!isOnStage || document.querySelector("dialog[open]")) return;
      const focused = document.activeElement ?? document.body;
      const advised = stage.querySelector<HTMLElement>(`${NEXT}[data-advised="now"]`);
      const next =
        advised ?? (focused.matches(NEXT) ? null : stage.querySelector<HTMLElement>(NEXT));
      if (isLeading && next) next.focus({ preventScroll: true });
      else if (focused === document.body || focused.matches(SPENT))
        stage.focus({ preventScroll: true });
    }

    function note(event: Event) {
      const target = event.target as Element;
      if (target.closest("dialog")) return;
      isOnStage = stage.contains(target);
      // A click that no pointer made has a count of 0.
      if (event instanceof MouseEvent) isLeading = isOnStage && event.detail === 0;
    }

    const options = { capture: true, signal: listening.signal };
    addEventListener("focusin", note, options);
    addEventListener("click", note, options);
    addEventListener(
      "keydown",
      ({ key }) => {
        isLeading &&= key !== "Tab";
      },
      options,
    );
    const observer = new MutationObserver(keep);
    const attributeFilter = ["disabled", "aria-disabled", "data-next", "open"];
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
