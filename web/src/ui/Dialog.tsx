import "./dialog.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** Only its own buttons close it. */
  insistent?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, insistent = false, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("[data-first]")?.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} closedby={insistent ? "none" : "any"} onClose={onClose}>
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
