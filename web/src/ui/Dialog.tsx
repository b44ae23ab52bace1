import "./dialog.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** Only its own buttons close it. */
  insistent?: boolean;
  /** It holds what someone has typed, so a tap beside it does not close it. */
  isForm?: boolean;
  class?: string;
  onClose?(): void;
  children: ComponentChildren;
}

export function Dialog({
  title,
  insistent = false,
  isForm,
  class: look,
  onClose,
  children,
}: Props) {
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
      closedby={insistent ? "none" : isForm ? "closerequest" : "any"}
      class={look}
      onClose={insistent ? open : onClose}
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
