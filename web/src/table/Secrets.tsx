// Secrets on a screen that several people share.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { knownTable, rememberTable } from "../app/storage";
import type { GameArt, Seat } from "../board/game";
import { Dialog } from "../ui/Dialog";
import type { VisibleEvent } from "../wire";

interface Props {
  name: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A cover that keeps its contents off the page until their owner asks for them. */
export function LookAway({ name, onClose, children }: Props) {
  const [shown, setShown] = useState(false);
  return (
    <Dialog title={`For ${name} alone`} onClose={onClose} insistent>
      <div class="dialog-body secret">{shown ? children : <p>Everyone else, look away!</p>}</div>
      <div class="dialog-actions">
        <button
          type="button"
          class="button primary"
          data-first
          onClick={() => (shown ? onClose() : setShown(true))}
        >
          {shown ? "Hide it" : "Show me"}
        </button>
      </div>
    </Dialog>
  );
}

interface NextSecretProps {
  id: string;
  log: VisibleEvent[];
  seats: Seat[];
  art: GameArt<unknown, unknown>;
}

/** The oldest secret that has not been looked at. It waits through a reload too. */
export function NextSecret({ id, log, seats, art }: NextSecretProps) {
  const [seen, setSeen] = useState(knownTable(id).secretsSeen ?? -1);
  const event = log.slice(seen + 1).find(({ secret }) => secret);
  if (!event) return null;
  const close = () => {
    rememberTable(id, { secretsSeen: event.step });
    setSeen(event.step);
  };
  return (
    <LookAway key={event.step} name={seats[event.seen_by ?? -1]?.name ?? ""} onClose={close}>
      {art.Secret && <art.Secret cue={event.cue} />}
      <p>{event.secret}</p>
    </LookAway>
  );
}
