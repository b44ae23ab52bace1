// In a slow game: what has happened since this player last moved, or last looked.

import { useEffect, useState } from "preact/hooks";
import { knownTable, rememberTable } from "../app/storage";
import { Dialog } from "../ui/Dialog";
import type { Update } from "../wire";
import { Log } from "./Log";
import type { History } from "./Status";

export function SinceYouLeft({
  id,
  update,
  log,
  ...rest
}: History & { id: string; update: Update }) {
  function firstMissed(): number {
    const afterOwn =
      1 + log.findLastIndex(({ by, text }) => text.length && update.held.includes(by));
    return Math.max(afterOwn, knownTable(id).stepsShown ?? 0);
  }
  const [missed, setMissed] = useState<[from: number, to: number] | null>(() => [
    firstMissed(),
    log.length,
  ]);
  const events = missed ? log.slice(...missed).filter(({ text }) => text.length) : [];
  const hasNews = events.some(({ player, turn }) => turn > 0 && !update.held.includes(player));

  useEffect(() => {
    if (!(hasNews || document.hidden)) rememberTable(id, { stepsShown: log.length });
    const comeBack = () => document.hidden || setMissed([firstMissed(), log.length]);
    addEventListener("visibilitychange", comeBack);
    return () => removeEventListener("visibilitychange", comeBack);
  }, [log, hasNews]);

  if (!hasNews) return null;
  const onClose = () => setMissed(null);
  return (
    <Dialog title="Since you left" onClose={onClose}>
      <Log {...rest} log={events} onEarlier={undefined} />
      <div class="dialog-actions">
        <button type="button" class="button primary" data-first onClick={onClose}>
          To the board
        </button>
      </div>
    </Dialog>
  );
}
