import type { ComponentChildren } from "preact";
import { Dialog } from "./Dialog";
import { Problem, useAction } from "./useAction";

interface Props {
  title: string;
  action: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** Before something that cannot be taken back. */
export function Confirm({ title, action, onConfirm, onClose, children }: Props) {
  const { run, isBusy, problem } = useAction();
  return (
    <Dialog {...{ title, onClose }}>
      <p class="dialog-body">{children}</p>
      <div class="dialog-actions">
        <Problem text={problem} />
        <button type="button" class="button" data-first onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          class="button danger"
          aria-disabled={isBusy}
          onClick={() => run(() => onConfirm().then(onClose))}
        >
          {action}
        </button>
      </div>
    </Dialog>
  );
}
