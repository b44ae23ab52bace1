import "./dialog.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** Only its own buttons close it. */
  insistent?: boolean;
  onClose?(): void;
  children: ComponentChildren;
}

export function Dialog({ title, insistent = false, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  // Where a browser knows no `closedby`, Esc closes any dialog. An insistent one opens again.
  function open() {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-first]")?.focus();
  }
  useLayoutEffect(open, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      closedby={insistent ? "none" : "any"}
      onClose={insistent ? open : onClose}
      onKeyDown={ignoreHeldKey}
    >
      <header>
        <h2>{title}</h2>
        {!insistent && (
          <button type="button" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </header>
      {children}
    </dialog>
  );
}

/** A key that is still down from before must not press the dialog's first button. */
function ignoreHeldKey(event: KeyboardEvent): void {
  const isPress = event.key === "Enter" || event.key === " ";
  if (event.repeat && isPress && event.target instanceof HTMLButtonElement) event.preventDefault();
}
